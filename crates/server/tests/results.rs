//! Tests that a room's results are fair: who wins, who drops out, and who shares a place.

use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Input, Replay};
use chefdash_rules::units::Ms;
use chefdash_server::rooms::{Recipient, Room};
use std::collections::BTreeMap;

const HOST: u32 = 1;

/// A room, and the latest things that it has told its players.
struct Party {
    room: Room,
    now: i64,
    view: View,
    kitchens: BTreeMap<u32, Replay>,
    standings: Option<FromRoom>,
    refusal: Option<ErrorCode>,
}

fn choices(kind: MatchKind) -> Choices {
    let mut choices = Choices {
        knockout: false,
        cup: false,
        levels: (1..=3).map(campaign::stage).map(level_code).collect(),
        assists: true,
        locked: false,
        typed_names: true,
        podium_only: false,
    };
    choices.set_match_kind(kind);
    choices
}

impl Party {
    /// Starts a match on three levels. The seats are numbered from 1.
    fn start(kind: MatchKind, players: u32) -> Self {
        let mut party = Self {
            room: Room::new(0),
            now: 0,
            view: View::default(),
            kitchens: BTreeMap::new(),
            standings: None,
            refusal: None,
        };
        for _ in 0..players {
            party.room.hello(0, Hello::default()).unwrap();
        }
        party.say(HOST, ToRoom::Choose(choices(kind)));
        party.say(HOST, ToRoom::Start);
        party
    }

    fn say(&mut self, seat: u32, message: ToRoom) {
        self.room.handle(self.now, seat, message);
        self.listen();
    }

    fn wait(&mut self, ms: i64) {
        self.now += ms;
        self.room.tick(self.now);
        self.listen();
    }

    fn listen(&mut self) {
        for (recipient, message) in self.room.take_messages() {
            match (recipient, message) {
                (_, FromRoom::Room(view)) => self.view = view,
                (_, FromRoom::Refused(refusal)) => self.refusal = Some(refusal.error),
                (_, standings @ FromRoom::Standings { .. }) => self.standings = Some(standings),
                (Recipient::Seat(seat), FromRoom::Kitchen { replay, .. }) => {
                    self.kitchens
                        .insert(seat, Replay::from_code(&replay).unwrap());
                }
                _ => {}
            }
        }
    }

    /// Has seat 1 serve `orders[0]` orders, seat 2 `orders[1]`, and so on. Equal orders are served
    /// at equal times.
    fn serve(&mut self, orders: &[u32]) {
        self.wait(COUNTDOWN_MS + 10_000);
        for (seat, kitchen) in self.kitchens.clone() {
            let mut round = kitchen.play_until(Ms(0));
            for second in 1..=orders[seat as usize - 1] {
                round.advance(Ms(1000 * second));
                while let Some(layer) = round.next_layer() {
                    round.input(round.now(), Input::Tap(layer));
                }
            }
            let taps = round.replay().inputs.iter().filter_map(Tap::of).collect();
            self.say(
                seat,
                ToRoom::Taps {
                    round: self.view.round,
                    from: 0,
                    taps,
                },
            );
        }
        self.wait(1000);
        assert_eq!(self.refusal, None);
    }

    fn end_round(&mut self) {
        for seat in std::mem::take(&mut self.kitchens).into_keys() {
            self.say(
                seat,
                ToRoom::Done {
                    round: self.view.round,
                },
            );
        }
        self.wait(100);
    }

    /// Waits for any break to end, and plays a whole round.
    fn play(&mut self, orders: &[u32]) {
        self.end_break();
        self.serve(orders);
        self.end_round();
    }

    fn end_break(&mut self) {
        if self.view.step == Step::Break {
            self.wait(self.view.starts.unwrap() - self.now);
        }
    }

    /// The seat and the place of each row of the results.
    fn places(&self) -> Vec<(u32, u32)> {
        self.column(|placing| (placing.chef.seat, placing.place))
    }

    fn column<T>(&self, read: impl Fn(&Placing) -> T) -> Vec<T> {
        self.view.results.iter().map(read).collect()
    }
}

#[test]
fn equals_share_a_place_in_a_race() {
    let mut party = Party::start(MatchKind::Race, 4);
    party.play(&[0, 2, 2, 3]);
    assert_eq!(party.places(), [(4, 1), (2, 2), (3, 2), (1, 4)]);
}

#[test]
fn a_knockout_in_which_nobody_serves_drops_nobody_and_ends_in_a_shared_win() {
    let mut party = Party::start(MatchKind::Knockout, 3);
    party.play(&[0, 0, 0]);
    assert_eq!(party.view.step, Step::Podium);
    assert_eq!(
        party.column(|placing| (placing.place, placing.out)),
        [(1, false); 3]
    );
}

#[test]
fn the_final_list_of_a_knockout_ranks_by_heat_and_says_which_heat_each_figure_is_from() {
    let mut party = Party::start(MatchKind::Knockout, 5);
    party.play(&[9, 8, 7, 6, 6]);
    party.play(&[3, 4, 2]);
    party.play(&[2, 1]);
    assert_eq!(party.view.step, Step::Podium);
    assert_eq!(party.places(), [(1, 1), (2, 2), (3, 3), (4, 4), (5, 4)]);
    assert_eq!(
        party.column(|placing| (placing.round_in_match, placing.orders)),
        [(3, 2), (3, 1), (2, 2), (1, 6), (1, 6)]
    );
}

#[test]
fn a_leader_who_leaves_before_the_final_is_not_crowned() {
    let mut party = Party::start(MatchKind::Knockout, 3);
    party.play(&[2, 3, 1]);
    party.say(2, ToRoom::Leave);
    assert_eq!(party.places(), [(1, 1), (2, 2), (3, 3)]);
    party.end_break();
    assert_eq!(party.view.step, Step::Podium);
    assert_eq!(party.places(), [(1, 1), (2, 2), (3, 3)]);
    assert_eq!(party.column(|placing| placing.out), [false, true, true]);
}

#[test]
fn someone_who_leaves_during_a_break_is_ranked_below_everyone_in_the_later_heats() {
    let mut party = Party::start(MatchKind::Knockout, 4);
    party.play(&[3, 2, 4, 1]);
    party.say(3, ToRoom::Leave);
    party.play(&[1, 2]);
    assert_eq!(party.places(), [(2, 1), (1, 2), (3, 3), (4, 4)]);
}

#[test]
fn when_all_but_one_leave_during_a_heat_that_one_wins() {
    let mut party = Party::start(MatchKind::Knockout, 3);
    party.serve(&[0, 3, 2]);
    for seat in [2, 3] {
        party.say(seat, ToRoom::Leave);
    }
    party.end_round();
    assert_eq!((party.view.step, party.places()[0]), (Step::Podium, (1, 1)));
    assert_eq!(party.column(|placing| placing.out), [false, true, true]);
}

#[test]
fn the_standings_of_a_heat_say_who_is_tied_and_who_would_drop() {
    let mut party = Party::start(MatchKind::Knockout, 6);
    let ends = party.view.starts.map(|starts| starts + 20_000);
    assert_eq!((party.view.round_in_match, party.view.ends), (1, ends));
    party.serve(&[5, 4, 4, 3, 2, 1]);
    let Some(FromRoom::Standings { tied, safe, .. }) = party.standings else {
        panic!("there are no standings");
    };
    assert_eq!(safe, Some(4));
    let places = (0..6).map(|row| place_of_row(row, &tied));
    assert_eq!(Vec::from_iter(places), [1, 2, 2, 4, 5, 6]);
}

#[test]
fn a_cup_plays_each_level_once_and_adds_up_the_points() {
    let points = |party: &Party| {
        party.column(|placing| {
            let Points { total, gained } = placing.points.unwrap();
            (placing.chef.seat, total, gained)
        })
    };
    let mut party = Party::start(MatchKind::Cup, 3);
    party.play(&[3, 2, 0]);
    assert_eq!((party.view.step, party.view.level), (Step::Break, 1));
    assert_eq!(points(&party), [(1, 3, 3), (2, 2, 2), (3, 0, 0)]);
    party.play(&[1, 2, 2]);
    assert_eq!(points(&party), [(2, 5, 3), (1, 4, 1), (3, 3, 3)]);
    party.play(&[2, 1, 3]);
    assert_eq!((party.view.step, party.view.level), (Step::Podium, 0));
    assert_eq!(
        party.column(|placing| (placing.place, placing.points.unwrap().total)),
        [(1, 6); 3]
    );

    party.say(HOST, ToRoom::Start);
    party.play(&[1, 0, 0]);
    assert_eq!(
        points(&party)[0],
        (1, 3, 3),
        "a rematch starts from no points"
    );
}

#[test]
fn a_cups_leader_who_leaves_is_not_crowned_and_the_points_outlive_the_node() {
    let mut party = Party::start(MatchKind::Cup, 3);
    party.play(&[1, 2, 3]);
    party.play(&[1, 2, 3]);
    party.say(3, ToRoom::Leave);
    party.room = Room::restore(&party.room.store().unwrap(), party.now).unwrap();
    party.play(&[0, 1]);
    assert_eq!(party.places(), [(2, 1), (1, 2), (3, 3)]);
    assert_eq!(
        party.column(|placing| placing.points.unwrap().total),
        [6, 2, 6]
    );
}

#[test]
fn a_match_cannot_be_both_a_knockout_and_a_cup() {
    let mut party = Party::start(MatchKind::Race, 2);
    party.play(&[1, 0]);
    party.say(
        HOST,
        ToRoom::Choose(Choices {
            knockout: true,
            ..choices(MatchKind::Cup)
        }),
    );
    assert_eq!(party.refusal, Some(ErrorCode::BadMessage));
}
