//! A style sheet that comes in a later download changes only the screens of that download.
//!
//! Otherwise a screen would look one way before the download, and another way after it.

use std::fs;
use std::path::{Path, PathBuf};

/// The source files of each later download, by the start of their paths.
const DOWNLOADS: [&[&str]; 2] = [
    &["screens/editor/"],
    &[
        "screens/online/",
        "screens/together/",
        "widgets/menu/sharing/invitation.rs",
    ],
];

/// Every file under `src` with this extension: its path from there, and its text.
fn sources(extension: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut found) = (Vec::<PathBuf>::from([root.clone()]), Vec::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| found == extension) {
                let name = path
                    .strip_prefix(&root)
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/");
                found.push((name, fs::read_to_string(&path).unwrap()));
            }
        }
    }
    found
}

/// The selectors that are not nested in another rule.
fn outer_selectors(css: &str) -> Vec<String> {
    let after_comments = css
        .split("/*")
        .map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest));
    let (mut open_blocks, mut text, mut selectors) =
        (Vec::<String>::new(), String::new(), Vec::new());
    let mut brackets = 0;
    for letter in after_comments.flat_map(str::chars) {
        match letter {
            '(' => brackets += 1,
            ')' => brackets -= 1,
            _ => {}
        }
        match letter {
            '{' | ',' if brackets == 0 => {
                let head = std::mem::take(&mut text).trim().to_owned();
                let is_outer = open_blocks.iter().all(|block| block.starts_with("@media"));
                if is_outer && !head.starts_with('@') {
                    selectors.push(head.clone());
                }
                if letter == '{' {
                    open_blocks.push(head);
                }
            }
            '}' => {
                open_blocks.pop();
                text.clear();
            }
            ';' => text.clear(),
            _ => text.push(letter),
        }
    }
    selectors
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-'
}

/// The classes in a selector, or in the `tag.class.class` that makes an element.
fn classes(selector: &str) -> impl Iterator<Item = &str> {
    let after_dots = selector.split('.').skip(1);
    after_dots.filter_map(|rest| rest.split(|letter| !is_in_name(letter)).next())
}

/// Whether this code gives some element the class.
fn gives_class(code: &str, class: &str) -> bool {
    let is_element = |text: &&str| {
        text.chars()
            .all(|letter| is_in_name(letter) || letter == '.')
    };
    let mut elements = code.split('"').filter(is_element);
    code.contains(&format!(".class(\"{class}\")"))
        || elements.any(|element| classes(element).any(|found| found == class))
}

#[test]
fn each_rule_of_a_later_download_needs_a_class_that_only_its_screens_have() {
    let (code, sheets) = (sources("rs"), sources("css"));
    let (mut checked, mut leaks) = (0, Vec::new());
    for download in DOWNLOADS {
        let is_inside = |path: &str| download.iter().any(|start| path.starts_with(start));
        let is_private = |class: &str| {
            code.iter()
                .all(|(path, code)| is_inside(path) || !gives_class(code, class))
        };
        for (path, css) in sheets.iter().filter(|(path, _)| is_inside(path)) {
            // A selector that starts with an attribute goes by that, and not by its classes.
            for selector in outer_selectors(css)
                .iter()
                .filter(|selector| !selector.starts_with('['))
            {
                checked += 1;
                if !classes(selector).any(is_private) {
                    leaks.push(format!("{path}: {selector}"));
                }
            }
        }
    }
    assert!(checked > 30);
    assert_eq!(leaks, [""; 0]);
}
