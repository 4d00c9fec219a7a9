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
    let comes_later = matches!(
        Vec::from_iter(module.iter().map(String::as_str))[..],
        ["screens", ..]
            | ["kitchen", "extras", ..]
            | ["widgets", "menu" | "names", ..]
            | ["shell", "confirm_end" | "dock" | "frame_to_tab"]
    );
    !comes_later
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

/// The modules that turn something other than a number for the player into a string.
const OTHER_USES_OF_TO_STRING: [&str; 3] = ["", "ui/element", "widgets/pad"];
/// Page hooks, the values of inputs, stored values and ids are not grouped. One of these signs in a
/// statement shows that it writes such a value.
const SIGNS_OF_PLAIN_VALUES: [&str; 4] = ["\"data-", "set_value(", "keep_in_tab(", "Subject::"];

#[test]
fn numbers_are_formatted_in_one_place() {
    let mut strays = Vec::new();
    for file in source_files("web") {
        let module = file.module.join("/");
        let code = file.code.split("#[cfg(test)]\nmod ").next().unwrap();
        if module != "ui/words" && code.contains("intl::number") {
            strays.push(format!("{module}: intl::number"));
        }
        for (place, _) in code.match_indices(".to_string()") {
            let before = &code[..place];
            let statement = before.rsplit([';', '{']).next().unwrap();
            let last = |signs: &[&str]| signs.iter().filter_map(|sign| statement.rfind(sign)).max();
            let is_for_programs = last(&SIGNS_OF_PLAIN_VALUES) > last(&[".text(", ".set_text("]);
            if !is_for_programs && !OTHER_USES_OF_TO_STRING.contains(&module.as_str()) {
                strays.push(format!(
                    "{module}: {}",
                    before.lines().last().unwrap().trim()
                ));
            }
        }
    }
    assert_eq!(strays, [""; 0], "use words::number");
}
