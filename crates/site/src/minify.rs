//! Takes comments and white space out of CSS and markup, and nothing else, so that syntax newer
//! than this file passes through unharmed.

/// A space after one of these means nothing.
const OPENS: &[char] = &['{', '}', ';', ',', ':', '(', '>'];
/// Nor does a space before one of these. A colon is not here: `a :hover` is not `a:hover`.
const CLOSES: &[char] = &['{', '}', ';', ',', ')', '>', '!'];

pub(crate) fn css(source: &str) -> String {
    let mut out = String::new();
    let mut rest = source;
    let mut gap = "";
    let mut after_opener = true;
    while let Some(next) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
            // A comment parts two tokens without being a space between them.
            if gap.is_empty() {
                gap = "/**/";
            }
        } else if next.is_ascii_whitespace() {
            rest = &rest[1..];
            gap = " ";
        } else {
            if !after_opener && !CLOSES.contains(&next) {
                out.push_str(gap);
            }
            if next == '}' && after_opener && out.ends_with(';') {
                out.pop();
            }
            let (token, after) = rest.split_at(token_length(rest, next));
            out.push_str(token);
            (rest, gap, after_opener) = (after, "", OPENS.contains(&next));
        }
    }
    out
}

/// Strings, bare URLs and escapes are copied whole.
fn token_length(css: &str, first: char) -> usize {
    let bare_url = css
        .strip_prefix("url(")
        .is_some_and(|url| !url.trim_start().starts_with(['"', '\'']));
    let closer = match first {
        '"' | '\'' => first,
        '\\' => return css.chars().take(2).map(char::len_utf8).sum(),
        _ if bare_url => ')',
        _ => return first.len_utf8(),
    };
    let mut chars = css.char_indices().skip(1);
    while let Some((at, next)) = chars.next() {
        if next == '\\' {
            chars.next();
        } else if next == closer {
            return at + 1;
        }
    }
    css.len()
}

/// Keeps one space of each run, as it may part two words.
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
    fn css_loses_comments_and_idle_space() {
        let source =
            "/* why */\n.a > .b,\n.c {\n  color: red !important; /* x */\n  & .d { top: 0; }\n}\n";
        assert_eq!(css(source), ".a>.b,.c{color:red!important;& .d{top:0}}");
    }

    #[test]
    fn css_keeps_every_space_that_means_something() {
        for meaningful in [
            "a :hover{}",
            "a{& :is(b) c{}}",
            "a{width:calc(1px + (2px - 3px) * 4)}",
            "@container card (width < 3em) and (height < 2em){}",
            "a{content:\"é , /* b */ \\\" ; }\"}",
            "a{background:url(art/*/a.svg) red}",
            ".a/**/.b{}",
            ".a\\: b{x:\\;}",
        ] {
            assert_eq!(css(meaningful), meaningful);
        }
    }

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
