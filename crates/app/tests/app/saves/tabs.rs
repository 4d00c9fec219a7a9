use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::store::Command;
use chefdash_rules::modes::campaign;
use serde_json::{Value, json};

#[test]
fn declining_a_killed_tabs_round_ends_it_where_it_stood() {
    let browser = Browser::default();
    let mut killed = Page::open(&browser);
    killed.start(campaign::stage(1));
    killed.serve(2);
    killed.wait(1000);

    let mut page = Page::open(&browser);
    page.send(PlayMessage::EndCurrent);
    assert_eq!(page.results().score().orders(), 2);
    let reloaded = Page::open(&browser);
    assert_eq!(reloaded.tab.wallet(), 225);
    assert!(reloaded.app.saved().current_round.is_none());
}

#[test]
fn a_reset_in_one_tab_stops_the_round_in_another() {
    let browser = Browser::default();
    let mut page = Page::open(&browser);
    page.start(campaign::stage(1));
    page.serve(1);
    Page::open(&browser).command(Command::Reset);
    page.wait(1000);
    assert!(page.app.session().is_none());
    assert_eq!(page.tab.wallet(), 150);
}

#[test]
fn a_hat_a_trophy_and_a_language_from_a_later_release_are_kept_through_play() {
    let browser = Browser::default();
    let record = |key| serde_json::from_str::<Value>(&browser.text(key).unwrap()).unwrap();
    Page::past_level_1(&browser).command(Command::Settings(Box::new(|settings| {
        settings.language = Some("tlh".into());
    })));
    let career = browser.text("career").unwrap();
    let later = career
        .replace(r#""owned":["#, r#""owned":["outfit-beret""#)
        .replace(r#""value":[]"#, r#""value":["outfit-beret"]"#)
        .replace(r#""value":0"#, r#""value":40"#)
        .replace(r#""trophies":["#, r#""trophies":["moon-chef","#)
        .replace(",]", "]");
    browser.put("career", &later);

    let mut page = Page::open(&browser);
    page.command(Command::Settings(Box::new(|settings| {
        settings.muted = true
    })));
    page.play(campaign::stage(1), 1);
    assert!(page.app.saved().trouble.is_none());
    assert_eq!(page.progress().totals.rounds, 2);
    let (career, settings) = (record("career"), record("settings"));
    assert_eq!(career["wearing"]["value"], json!(["outfit-beret"]));
    assert_eq!(career["avatar"]["value"], 40);
    assert!(
        career["trophies"]
            .as_array()
            .unwrap()
            .contains(&json!("moon-chef"))
    );
    assert_eq!(settings["language"], "tlh");
    assert_eq!(settings["muted"], true);
}
