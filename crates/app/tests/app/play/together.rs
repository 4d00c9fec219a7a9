//! Two chefs on one device.

use crate::browser::*;
use crate::page::Page;
use chefdash_app::play::{Exit, PlayMessage, SessionState};
use chefdash_app::route::Route;
use chefdash_app::together::{Pair, PairStep};
use chefdash_app::{Loaded, Message};
use chefdash_formats::matches;
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::together::{Kind, Match};
use chefdash_rules::round::Tile;

/// A page with a match on it.
struct Table {
    page: Page,
}

impl Table {
    fn new(kind: Kind) -> Self {
        let game = Match::new(kind, campaign::stage(1), 5, Default::default());
        let mut page = Page::open(&Browser::default());
        page.send(Message::OpenMatch(Loaded::new(Pair::play(game, 0.0))));
        Self { page }
    }

    fn pair(&self) -> &Pair {
        self.page.app.pair().unwrap()
    }

    fn send(&mut self, chef: usize, message: PlayMessage) {
        self.page.send(Message::Chef(chef, message));
    }

    /// Each of `chefs` taps their next layer every 200 ms, for `ms` or until the match is over.
    fn cook(&mut self, chefs: &[usize], ms: u32) {
        for _ in 0..ms / 200 {
            self.page.now += 200.0;
            self.send(0, PlayMessage::Tick);
            for &chef in chefs {
                let round = &self.pair().sessions[chef].round;
                let next = round.next_layer().filter(|&layer| round.has_tile(layer));
                if let Some(place) = next.map(|layer| round.place_of(Tile::Fresh(layer))) {
                    self.send(chef, PlayMessage::Touch(place));
                }
            }
        }
    }
}

#[test]
fn a_match_ends_when_its_screen_goes_and_keys_then_reach_the_solo_round() {
    let Table { mut page } = Table::new(Kind::Duel);
    page.send(Message::Visited(Route::Home));
    assert!(page.app.pair().is_none());
    page.start(campaign::stage(1));
    page.send(Message::Chef(0, PlayMessage::Pause));
    assert!(page.session().state == SessionState::Paused);
}

#[test]
fn co_op_earns_stars_of_its_own_and_no_coins() {
    let mut table = Table::new(Kind::Coop);
    let wallet = table.page.tab.wallet();
    table.cook(&[0, 1], 60_000);
    let progress = table.page.tab.saved.progress.clone();
    assert_eq!(table.pair().step, PairStep::Over);
    assert_eq!(
        [
            progress.stars_for_two("campaign", 1),
            progress.stars("campaign", 1)
        ],
        [3, 0]
    );
    assert_eq!(
        [
            progress.is_open_for_two("campaign", 2),
            progress.is_open("campaign", 2)
        ],
        [true, false]
    );
    assert_eq!(table.page.tab.wallet(), wallet);
}

#[test]
fn a_kept_duel_is_watched_to_the_same_end_and_not_kept_again() {
    let mut table = Table::new(Kind::Duel);
    table.cook(&[1], 120_000);
    let (played, kept) = (
        table.pair().game.clone(),
        table.page.tab.saved.notes.matches.clone(),
    );
    assert_eq!((played.wins(1), kept.len()), (2, 1));
    let watched = Pair::watch(matches::read(&kept[0]).unwrap(), table.page.now);
    table.page.send(Message::OpenMatch(Loaded::new(watched)));
    table.cook(&[0], 120_000);
    assert!(table.pair().game == played);
    assert_eq!(table.page.tab.saved.notes.matches, kept);
}

#[test]
fn a_pause_or_a_night_s_sleep_stops_both_clocks_and_takes_no_taps() {
    for sleeps in [false, true] {
        let mut table = Table::new(Kind::Duel);
        table.cook(&[0, 1], 6000);
        let before = table.pair().game.clone();
        if sleeps {
            table.page.now += 8.0 * 3_600_000.0
        } else {
            table.send(1, PlayMessage::Pause)
        }
        table.cook(&[0, 1], 5000);
        assert!(table.pair().step == PairStep::Paused && table.pair().game == before);
        table.send(0, PlayMessage::Resume);
        table.cook(&[], 4000);
        assert_eq!(table.pair().game.now().0, before.now().0 + 1000);
        table.send(0, PlayMessage::Leave(Exit::Results));
        assert_eq!(table.page.tab.saved.notes.matches.len(), 1);
    }
}
