//! One screen's style sheet cannot restyle another screen.
//!
//! A screen is a folder of `src/screens`. Each rule in its style sheets must be anchored: its selector
//! must require a class, a `data-` attribute or a `data-screen` name that only that folder's code
//! gives to an element. Styles that several screens share belong in `widgets`, `ui` or `theme`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Every file under `src` with this extension, as its path from there and its text.
fn sources(extension: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut found) = (Vec::<PathBuf>::from([root.clone()]), Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| found == extension) {
                let name = path.strip_prefix(&root).unwrap().to_string_lossy();
                found.push((name.replace('\\', "/"), fs::read_to_string(&path).unwrap()));
            }
        }
    }
    found
}

/// The name of the screen's folder that a file is in, if it is in one.
fn screen_of(path: &str) -> Option<&str> {
    Some(path.strip_prefix("screens/")?.split_once('/')?.0)
}

/// Splits a list of selectors at the commas that are outside all brackets.
fn split_list(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    list.split(is_separator).map(str::trim).collect()
}

/// The selectors that are not nested in another rule. A nested rule shares its parent's anchor.
fn outer_selectors(css: &str) -> Vec<String> {
    let without_comments = css
        .split("/*")
        .map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest));
    let is_condition = |head: &String| head.starts_with('@') && !head.starts_with("@keyframes");
    let (mut open_blocks, mut head, mut selectors) = (Vec::new(), String::new(), Vec::new());
    for letter in without_comments.flat_map(str::chars) {
        match letter {
            '{' => {
                let head = std::mem::take(&mut head).trim().to_owned();
                if open_blocks.iter().all(is_condition) && !head.starts_with('@') {
                    selectors.extend(split_list(&head).into_iter().map(String::from));
                }
                open_blocks.push(head);
            }
            '}' => {
                open_blocks.pop();
                head.clear();
            }
            ';' => head.clear(),
            _ => head.push(letter),
        }
    }
    selectors
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-'
}

fn leading_name(text: &str) -> &str {
    text.split(|letter| !is_in_name(letter)).next().unwrap()
}

/// The classes in a selector, or in the `tag.class.class` that makes an element, each with its dot.
fn classes(selector: &str) -> impl Iterator<Item = String> {
    let after_dots = selector.split('.').skip(1);
    after_dots.map(|rest| format!(".{}", leading_name(rest)))
}

/// The name that follows each occurrence of `before`.
fn names_after<'a>(text: &'a str, before: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(before).skip(1).map(leading_name)
}

/// The classes (`.name`), attributes (`data-name`) and screen names (`name`) that this code uses.
fn anchors_given_by(code: &str) -> BTreeSet<String> {
    // rustfmt may break a call before its first argument.
    let code = Vec::from_iter(code.lines().map(str::trim)).concat();
    let is_element = |text: &&str| {
        text.chars()
            .all(|letter| is_in_name(letter) || letter == '.')
    };
    let elements = code.split('"').filter(is_element);
    let mut anchors = BTreeSet::from_iter(elements.flat_map(classes));
    anchors.extend(names_after(&code, "class(\"").map(|name| format!(".{name}")));
    anchors.extend(names_after(&code, "\"data-").map(|name| format!("data-{name}")));
    for call in ["screen(\"", "\"data-screen\", \""] {
        anchors.extend(names_after(&code, call).map(String::from));
    }
    anchors
}

/// Whether `selector` can match only on a page that has one of the anchors that `is_private` accepts.
fn is_anchored(selector: &str, is_private: &dyn Fn(&str) -> bool) -> bool {
    let Some((before, rest)) = selector.split_once('(') else {
        return classes(selector).any(|class| is_private(&class))
            || names_after(selector, "[data-screen=\"").any(is_private)
            || names_after(selector, "[").any(is_private);
    };
    let mut depth = 1;
    let (inside, after) = rest
        .split_once(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        })
        .unwrap();
    let is_required = [":is", ":where", ":has"]
        .iter()
        .any(|name| before.ends_with(name));
    let mut choices = split_list(inside).into_iter();
    is_anchored(before, is_private)
        || is_anchored(after, is_private)
        || is_required && choices.all(|choice| is_anchored(choice, is_private))
}

#[test]
fn each_rule_of_a_screen_needs_a_class_or_a_name_that_only_that_screen_has() {
    let code = sources("rs");
    let mut givers = BTreeMap::<String, BTreeSet<Option<&str>>>::new();
    for (path, code) in &code {
        for anchor in anchors_given_by(code) {
            givers.entry(anchor).or_default().insert(screen_of(path));
        }
    }
    let (mut checked, mut leaks) = (0, Vec::new());
    for (path, css) in sources("css") {
        let Some(screen) = screen_of(&path) else {
            continue;
        };
        let is_private = |anchor: &str| givers.get(anchor) == Some(&[Some(screen)].into());
        for selector in outer_selectors(&css) {
            checked += 1;
            if !is_anchored(&selector, &is_private) {
                leaks.push(format!("{path}: {selector}"));
            }
        }
    }
    assert!(checked > 150, "only {checked} rules were found");
    assert!(leaks.is_empty(), "not anchored:\n{}", leaks.join("\n"));
}

#[test]
fn the_sheet_that_all_screens_share_only_draws_the_backdrop() {
    let mut sheets = sources("css");
    sheets.retain(|(path, _)| path.starts_with("screens/") && screen_of(path).is_none());
    let selectors = Vec::from_iter(sheets.iter().flat_map(|(_, css)| outer_selectors(css)));
    assert!(!selectors.is_empty());
    for selector in selectors {
        assert!(selector.ends_with(" body::before"), "{selector}");
    }
}

/// An animation's name is global, so a later sheet would replace another's animation of that name.
#[test]
fn no_two_sheets_define_an_animation_of_the_same_name() {
    let mut defined_in = BTreeMap::new();
    for (path, css) in sources("css") {
        for name in names_after(&css, "@keyframes ") {
            let earlier = defined_in.insert(name.to_owned(), path.clone());
            assert_eq!(earlier, None, "{path} defines {name} again");
        }
    }
    assert!(defined_in.len() > 10);
}

#[test]
fn a_selector_is_anchored_only_if_it_cannot_match_without_the_anchor() {
    let css = r#"
        .mine .btn, .btn { top: 0; & .nested { top: 0 } }
        @media print { [data-screen="mine"] h1, [data-screen="other"] h1 { top: 0 } }
        .btn:not(.mine), :is(.mine, .btn) a, :is(.mine, a.mine) a, body:has(.mine) { top: 0 }
        @keyframes spin { from { top: 0 } }
    "#;
    let mut leaks = outer_selectors(css);
    leaks.retain(|selector| !is_anchored(selector, &|name| [".mine", "mine"].contains(&name)));
    let expected = [
        ".btn",
        r#"[data-screen="other"] h1"#,
        ".btn:not(.mine)",
        ":is(.mine, .btn) a",
    ];
    assert_eq!(leaks, expected);
}
