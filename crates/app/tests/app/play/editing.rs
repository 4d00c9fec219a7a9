//! The editor as a part of the app: saving, other tabs' edits, and the forecast.

use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::editor::{Editor, EditorMessage, FORECAST_ROUNDS};
use chefdash_app::request::{Reply, Request};
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_app::{Effect, Loaded, Message};
use chefdash_formats::draft;
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;

fn named(name: &str) -> Pack {
    Pack::starter(Text::english(name), Text::english("Level"))
}

/// Opens the browser's one draft, making it if there is none.
fn editing(browser: &Browser) -> Page {
    let mut page = Page::open(browser);
    if page.app.saved().library.drafts.is_empty() {
        page.send(Message::Command(Command::NewDraft(named("First").into())));
    }
    let editor = Editor::open(&page.app.saved().library.drafts[0]).unwrap();
    page.send(Message::Visited(Route::Editor(editor.id.clone())));
    page.send(Message::OpenEditor(Loaded::new(editor)));
    page
}

fn rename(page: &mut Page, name: &str) {
    let draft = named(name);
    page.send(Message::Editor(EditorMessage::Edit { field: None, draft }));
}

fn stored(browser: &Browser) -> Pack {
    draft::read(&browser.tab().saved.library.drafts[0].json).unwrap()
}

/// Ends each wait that the app asks for, and returns how many there were.
fn end_waits(page: &mut Page) -> u32 {
    let mut waits = 0;
    while let Some(effect) = page.other_effects.pop() {
        if let Effect::Request(id, Request::Timer(_) | Request::SpareTime) = effect {
            waits += 1;
            page.send(Message::Reply(id, Reply::TimeUp));
        }
    }
    waits
}

#[test]
fn every_edit_undo_and_redo_is_saved() {
    let browser = Browser::default();
    let mut page = editing(&browser);
    rename(&mut page, "Second");
    assert_eq!(stored(&browser), named("Second"));
    page.send(Message::Editor(EditorMessage::Undo));
    assert_eq!(stored(&browser), named("First"));
    page.send(Message::Editor(EditorMessage::Redo));
    assert_eq!(stored(&browser), named("Second"));
}

#[test]
fn another_tabs_edit_arrives_as_a_step_that_can_be_undone() {
    let browser = Browser::default();
    let (mut here, mut there) = (editing(&browser), editing(&browser));
    rename(&mut there, "Theirs");
    here.send(Message::Command(Command::Reread));
    assert_eq!(*here.app.editor().unwrap().undo.draft(), named("Theirs"));
    here.send(Message::Editor(EditorMessage::Undo));
    assert_eq!(stored(&browser), named("First"));
}

#[test]
fn a_forecast_plays_one_round_for_each_wait_and_stops_when_the_editor_is_left() {
    let mut page = editing(&Browser::default());
    let forecast = || Message::Editor(EditorMessage::Forecast(named("A").levels.remove(0).into()));
    page.send(forecast());
    assert_eq!(end_waits(&mut page), FORECAST_ROUNDS);
    let [_, _, expert] = page.app.editor().unwrap().chances.unwrap();
    assert_eq!(expert, [100; 3]);

    page.send(forecast());
    page.send(Message::Visited(Route::Kitchen));
    assert_eq!(end_waits(&mut page), 1);
}
