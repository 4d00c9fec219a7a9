//! Gathers the style sheets, art, fonts and level packs of a release.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{Files, css, minify};

/// The order in which the folders' styles apply, after the theme's.
const LAYERS: [&str; 5] = ["ui/", "widgets/", "kitchen/", "screens/", "shell/"];
/// The sheet that a folder's styles go in. The first match counts, and the rest go in `game.css`.
const SHEETS: [(&str, &str); 9] = [
    ("ui/fields.css", "menus.css"),
    ("kitchen/extras/", "menus.css"),
    ("shell/", "menus.css"),
    ("screens/editor/", "editor.css"),
    ("screens/online/", "online.css"),
    ("screens/together/", "online.css"),
    ("screens/", "menus.css"),
    ("widgets/menu/lists/", "lists.css"),
    ("widgets/menu/", "menus.css"),
];

/// Everything in a release that is not compiled.
pub(crate) fn gather(web: &Path, rules: &Path) -> Result<Files> {
    let mut files = style_sheets(&read_tree(&web.join("src"))?)?;
    for folder in ["art", "fonts"] {
        for (path, mut bytes) in read_tree(&web.join(folder))? {
            if path.ends_with(".svg") {
                bytes = minify::svg(&text(&path, &bytes)?).into_bytes();
            }
            files.insert(format!("{folder}/{path}"), bytes);
        }
    }
    for folder in ["tour", "showcase"] {
        for (path, bytes) in read_tree(&rules.join(folder))? {
            if path.ends_with(".json") {
                files.insert(format!("{folder}/{path}"), bytes);
            }
        }
    }
    Ok(files)
}

fn style_sheets(sources: &Files) -> Result<Files> {
    let mut sheets = Files::from([("game.css".to_owned(), Vec::new())]);
    let mut paths = Vec::from_iter(sources.keys().filter(|path| path.ends_with(".css")));
    // The theme is in no layer, and `None` sorts first.
    paths.sort_by_key(|path| LAYERS.iter().position(|layer| path.starts_with(layer)));
    for path in paths {
        let listed = SHEETS.iter().find(|(folder, _)| path.starts_with(folder));
        let sheet = listed.map_or("game.css", |(_, sheet)| *sheet);
        // A sheet's URLs are already relative to the release's folder.
        let source = text(path, &sources[path])?.replace("{{assets}}", "");
        let css = css::lower(path, &source)?;
        sheets.entry(sheet.into()).or_default().extend(css.bytes());
    }
    Ok(sheets)
}

/// Reads a source file as a browser would, so that a checkout with CRLF line ends gives the same hashes.
pub(crate) fn text(name: &str, bytes: &[u8]) -> Result<String> {
    let text = str::from_utf8(bytes).with_context(|| format!("{name} is not UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// Reads every file under `folder` except hidden ones. A missing folder has no files.
pub(crate) fn read_tree(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    if !folder.exists() {
        return Ok(files);
    }
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    for entry in fs::read_dir(folder).with_context(|| cannot_read(folder))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            let inner = read_tree(&path)?.into_iter();
            files.extend(inner.map(|(rest, bytes)| (format!("{name}/{rest}"), bytes)));
        } else {
            let bytes = fs::read(&path).with_context(|| cannot_read(&path))?;
            files.insert(name.into_owned(), bytes);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theme_comes_first_and_each_download_has_its_own_sheet() {
        let sources = [
            ("theme/tokens.css", "\u{feff}t {\r\n top: 0 }"),
            ("ui/controls.css", "u { top: 0 }"),
            ("screens/map/map.css", "m { x: url({{assets}}art/m.svg) }"),
            ("kitchen/grid.css", "k { top: 0 }"),
            ("kitchen/grid.rs", "fn main() {}"),
            ("screens/editor/form.css", "e { top: 0 }"),
        ];
        let sheets = style_sheets(&sources.map(|(p, s)| (p.into(), s.into())).into()).unwrap();
        assert_eq!(sheets["game.css"], b"t{top:0}u{top:0}k{top:0}");
        assert_eq!(sheets["menus.css"], b"m{x:url(art/m.svg)}");
        assert_eq!(sheets["editor.css"], b"e{top:0}");
    }
}
