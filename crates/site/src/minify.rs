//! Takes comments and white space out of markup.

/// Each run of white space becomes one space, because it may separate two words.
pub(crate) fn html(source: &str) -> String {
    let bare = without(source, "<!--", "-->");
    let words: Vec<&str> = bare.split_ascii_whitespace().collect();
    words.join(" ").replace("\" />", "\"/>")
}

/// Space between tags means nothing in SVG, except inside `<text>`.
pub(crate) fn svg(source: &str) -> String {
    let mut out = String::new();
    let mut in_text = false;
    for piece in html(&without(source, "<?xml", "?>")).split_inclusive('>') {
        let tight = piece.strip_prefix(" <").filter(|_| !in_text);
        out.push_str(if tight.is_some() { &piece[1..] } else { piece });
        if piece.contains("<text") && !piece.ends_with("/>") {
            in_text = true;
        } else if piece.ends_with("</text>") {
            in_text = false;
        }
    }
    out
}

fn without(source: &str, open: &str, close: &str) -> String {
    let mut out = String::new();
    let mut rest = source;
    while let Some((before, inside)) = rest.split_once(open) {
        out.push_str(before);
        rest = inside.split_once(close).map_or("", |(_, after)| after);
    }
    out + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn svg_keeps_only_the_space_in_its_text() {
        let source = "<?xml version=\"1.0\"?>\n<svg>\n <!-- a > b -->\n <path d=\"M0 0\n  h1\" />\n \
                      <text><tspan>a</tspan> <tspan>b</tspan></text>\n</svg>\n";
        assert_eq!(
            svg(source),
            "<svg><path d=\"M0 0 h1\"/><text><tspan>a</tspan> <tspan>b</tspan></text></svg>"
        );
    }

    #[test]
    fn html_keeps_words_apart() {
        assert_eq!(
            html("<b>a</b>\n  <b>b\u{a0}</b>"),
            "<b>a</b> <b>b\u{a0}</b>"
        );
    }
}
