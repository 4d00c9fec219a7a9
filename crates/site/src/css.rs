//! Rewrites a style sheet, as short as possible, for the oldest browsers that the game runs in.

use anyhow::{Result, anyhow};
use lightningcss::stylesheet::{MinifyOptions, ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::targets::{Browsers, Targets};

/// The versions that the README states, and that `page/boot.js` tests for and names.
fn oldest_browsers() -> Targets {
    // Lightning CSS packs a version into one number, with a byte each for major, minor and patch.
    let version = |major: u32, minor: u32| Some(major << 16 | minor << 8);
    Targets::from(Browsers {
        chrome: version(108, 0),
        firefox: version(121, 0),
        safari: version(16, 4),
        ios_saf: version(16, 4),
        ..Browsers::default()
    })
}

/// Minifies `source`, flattens its nesting and adds prefixes. Error messages call it `name`.
pub(crate) fn lower(name: &str, source: &str) -> Result<String> {
    let targets = oldest_browsers();
    let reading = ParserOptions {
        filename: name.into(),
        ..ParserOptions::default()
    };
    let mut sheet = StyleSheet::parse(source, reading).map_err(|error| anyhow!("{error}"))?;
    sheet.minify(MinifyOptions {
        targets,
        ..MinifyOptions::default()
    })?;
    let printed = sheet.to_css(PrinterOptions {
        minify: true,
        targets,
        ..PrinterOptions::default()
    })?;
    Ok(printed.code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nesting_is_flattened() {
        let source = "/* why */ .a { top: 0; & .b { top: 1px } @media print { top: 2px } }";
        assert_eq!(
            lower("a.css", source).unwrap(),
            ".a{top:0}.a .b{top:1px}@media print{.a{top:2px}}"
        );
    }

    #[test]
    fn a_property_gets_the_prefix_that_an_old_browser_needs() {
        let css = lower("a.css", ".a { mask: url(a.svg) }").unwrap();
        assert!(css.contains("-webkit-mask:url(a.svg)"), "{css}");
    }

    #[test]
    fn a_mistake_stops_the_build_and_names_its_file() {
        let error = lower("map/map.css", ".a..b { top: 0 }").unwrap_err();
        assert!(error.to_string().contains("map/map.css"), "{error}");
    }
}
