//! Tests that edits and rounds survive a tab that closes before it has written them.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command, DatabaseFailure, Storage, copy_first_round};
use chefdash_formats::save::Claim;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Input, Round};

const EDITS: &str = "chefdash.edits";
const FIRST_ROUND: &str = "chefdash.first-round";

fn draft(json: &str) -> Command {
    Command::KeepDraft("d1".into(), json.to_owned().into())
}

fn edits() -> [Command; 7] {
    [
        draft("A"),
        Command::Settings(Box::new(|settings| settings.muted = !settings.muted)),
        Command::Rename(" Ana ".into()),
        draft("AB"),
        Command::Settings(Box::new(|settings| settings.music_pct = 5)),
        Command::SetAvatar(3),
        Command::BindPad(Some([7; 16])),
    ]
}

fn close_with(browser: &Browser, tab: &mut Tab, queued: &[Command]) {
    for command in queued {
        tab.pending.note(&browser.storage, command);
    }
    tab.pending.leave_edits(&browser.storage);
}

fn assert_edited(browser: &Browser) {
    let saved = browser.tab().saved;
    assert_eq!(
        (saved.progress.name(), saved.progress.avatar),
        (Some("Ana"), 3)
    );
    assert_eq!((saved.settings.muted, saved.settings.music_pct), (true, 5));
    assert_eq!(
        (&**saved.library.drafts[0].json, saved.notes.pad),
        ("AB", Some([7; 16]))
    );
    assert_eq!(browser.storage.get(EDITS), None);
}

#[test]
fn edits_are_kept_however_many_of_them_were_written() {
    for written in 0..=edits().len() {
        let browser = Browser::default();
        let mut tab = browser.tab();
        close_with(&browser, &mut tab, &edits());
        for command in edits().into_iter().take(written) {
            poll(tab.store.run(command, browser.moment(TODAY)));
        }
        assert_edited(&browser);
    }
}

#[test]
fn edits_that_storage_refused_are_kept_too() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    browser.fail(Some(DatabaseFailure::Full));
    for edit in edits() {
        tab.run(edit);
    }
    close_with(&browser, &mut tab, &[]);
    browser.tab();
    browser.fail(None);
    assert_edited(&browser);
}

#[test]
fn two_tabs_that_close_together_keep_each_others_edits() {
    let (browser, edits) = (Browser::default(), edits());
    let (mut first, mut second) = (browser.tab(), browser.tab());
    close_with(&browser, &mut first, &edits[..5]);
    close_with(&browser, &mut second, &edits[5..]);
    assert_edited(&browser);
}

#[test]
fn a_closed_tabs_edit_does_not_undo_a_later_one() {
    let browser = Browser::default();
    let (mut closed, mut open) = (browser.tab(), browser.tab());
    close_with(&browser, &mut closed, &edits());
    open.run(draft("An hour's work"));
    assert_eq!(
        *browser.tab().saved.library.drafts[0].json,
        "An hour's work"
    );
}

#[test]
fn a_hidden_tab_takes_its_edits_back_once_they_are_written() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    close_with(&browser, &mut tab, &[draft("A")]);
    assert!(browser.storage.get(EDITS).is_some());
    tab.run(draft("A"));
    assert_eq!(browser.storage.get(EDITS), None);
}

/// Plays level 1 before there is a store, and returns the commands that are waiting for one.
fn play_without_a_store(browser: &Browser) -> (Round, [Command; 2]) {
    let (claim, mut round) = (Claim::first(9), Round::new(campaign::stage(1), plain()));
    slip(&mut round);
    round.input(round.now(), Input::Pause);
    serve(&mut round, 2);
    let keep = Command::Keep {
        claim,
        round: round.clone().into(),
        bank: true,
    };
    copy_first_round(&browser.storage, &mut None, &keep);
    (
        round,
        [Command::Begin(claim, campaign::stage(1), plain()), keep],
    )
}

#[test]
fn a_first_round_that_never_reached_the_store_is_current_and_pays_once() {
    let browser = Browser::default();
    let (round, _) = play_without_a_store(&browser);
    let copy = browser.storage.get(FIRST_ROUND).unwrap();
    let mut tab = browser.tab();
    assert_eq!(browser.storage.get(FIRST_ROUND), None);
    assert!(
        matches!(tab.run(Command::Resume(1)), Answer::Resumed(_, resumed) if *resumed == round)
    );
    tab.run(Command::EndCurrent);
    browser.storage.set(FIRST_ROUND, &copy);
    assert_eq!(browser.tab().wallet(), 225);
}

#[test]
fn a_first_round_whose_store_arrives_pays_once() {
    let browser = Browser::default();
    let (_, queued) = play_without_a_store(&browser);
    let mut tab = browser.tab();
    for command in queued {
        assert!(!matches!(tab.run(command), Answer::Refused));
    }
    tab.run(Command::EndCurrent);
    assert_eq!((tab.wallet(), tab.saved.progress.totals.rounds), (225, 1));
}
