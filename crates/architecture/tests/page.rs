//! The page has few statics, and its first load uses only the texts that come with it.

use chefdash_architecture::source_files;

const MOST_STATICS: usize = 5;
/// The items of `chefdash_texts` that are in lower case but are not areas of texts.
const FUNCTIONS: [&str; 2] = ["language_code", "language_for"];

#[test]
fn the_page_has_few_statics() {
    let mut statics = Vec::new();
    for file in ["web", "sound", "app"].into_iter().flat_map(source_files) {
        for rest in file.code.split("thread_local!").skip(1) {
            let block = rest.split("\n}").next().unwrap_or(rest);
            let declarations = block
                .lines()
                .filter(|line| line.trim_start().starts_with("static "));
            statics.extend(declarations.map(String::from));
        }
    }
    assert!((1..=MOST_STATICS).contains(&statics.len()), "{statics:#?}");
}

/// Whether a module's code can run before the menus have been downloaded. `widgets::names` is left
/// out because it has names for everything, but is asked only about what is on screen.
fn runs_first(module: &[String]) -> bool {
    match Vec::from_iter(module.iter().map(String::as_str))[..] {
        ["screens", screen, ..] => screen == "home",
        ["kitchen", "extras", ..]
        | ["widgets", "menu" | "names", ..]
        | ["shell", "confirm_end" | "frame_to_tab"] => false,
        _ => true,
    }
}

#[test]
fn the_first_load_uses_only_the_texts_that_come_with_it() {
    let mut areas = Vec::new();
    for file in source_files("web")
        .iter()
        .filter(|file| runs_first(&file.module))
    {
        for rest in file.code.split("chefdash_texts::").skip(1) {
            let end = if rest.starts_with('{') { '}' } else { ':' };
            let names = rest
                .split([end, ';', '('])
                .next()
                .unwrap_or_default()
                .split([',', '{']);
            let is_area =
                |name: &&str| name.starts_with(char::is_lowercase) && !FUNCTIONS.contains(name);
            areas.extend(names.map(str::trim).filter(is_area).map(String::from));
        }
    }
    assert!(areas.len() > 15);
    areas.retain(|area| !chefdash_texts::FIRST_AREAS.contains(&area.as_str()));
    assert_eq!(areas, [""; 0]);
}
