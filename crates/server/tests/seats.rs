//! Coming back to a room after leaving it or losing the seat.

use chefdash_formats::room::*;
use chefdash_formats::wire::ErrorCode;
use chefdash_server::limits::{AWAY_HOST_MS, AWAY_SEAT_MS};
use chefdash_server::rooms::Room;

/// A room, with what it last told its players.
struct Party {
    room: Room,
    now: i64,
    view: View,
    choices: Option<Choices>,
    last_key: String,
}

impl Party {
    /// Returns a room with its founder in seat 1 and a client in seat 2, and their keys.
    fn locked() -> (Self, [String; 2]) {
        let mut party = Self {
            room: Room::new(0),
            now: 0,
            view: View::default(),
            choices: None,
            last_key: String::new(),
        };
        let keys = [(); 2].map(|()| {
            party.enter(Hello::default()).unwrap();
            party.last_key.clone()
        });
        party.lock(1, true);
        (party, keys)
    }

    fn lock(&mut self, host: u32, locked: bool) {
        let choices = self.choices.clone().unwrap();
        self.say(host, ToRoom::Choose(Choices { locked, ..choices }));
    }

    fn listen(&mut self) {
        for (_, message) in self.room.take_messages() {
            match message {
                FromRoom::Room(view) => self.view = view,
                FromRoom::Choices(choices) => self.choices = Some(choices),
                FromRoom::Seated { key, .. } => self.last_key = key,
                _ => {}
            }
        }
    }

    fn enter(&mut self, hello: Hello) -> Result<u32, ErrorCode> {
        let seat = self.room.hello(self.now, hello);
        self.listen();
        seat.map_err(|refusal| refusal.error)
    }

    fn come_back(&mut self, former_key: &str) -> Result<u32, ErrorCode> {
        self.enter(Hello {
            former_key: Some(former_key.into()),
            ..Hello::default()
        })
    }

    fn say(&mut self, seat: u32, message: ToRoom) {
        self.room.handle(self.now, seat, message);
        self.listen();
    }

    fn stay_away(&mut self, seat: u32, ms: i64) {
        self.room.mark_away(self.now, seat);
        self.now += ms;
        self.room.tick(self.now);
        self.listen();
    }

    fn seats(&self) -> Vec<u32> {
        self.view.seats.iter().map(|seat| seat.seat).collect()
    }
}

#[test]
fn the_founder_takes_a_locked_room_back_however_they_lost_their_seat() {
    let ways: [fn(&mut Party); 3] = [
        |party| party.say(1, ToRoom::Leave),
        |party| party.stay_away(1, AWAY_SEAT_MS),
        |party| {
            party.stay_away(1, AWAY_HOST_MS);
            party.say(2, ToRoom::Remove(1));
        },
    ];
    for lose_seat in ways {
        let (mut party, [founder, _]) = Party::locked();
        lose_seat(&mut party);
        assert_eq!((party.view.host, party.seats()), (Some(2), vec![2]));
        party.room = Room::restore(&party.room.store().unwrap(), party.now).unwrap();
        assert_eq!(party.come_back(&founder), Ok(3));
        assert_eq!((party.view.host, party.seats()), (Some(3), vec![2, 3]));
    }
}

#[test]
fn only_the_founders_latest_key_opens_a_locked_room() {
    let (mut party, [first_key, client]) = Party::locked();
    party.say(1, ToRoom::Leave);
    party.come_back(&first_key).unwrap();
    let second_key = party.last_key.clone();
    party.say(2, ToRoom::Leave);
    for key in [&first_key, &client, "made up", ""] {
        assert_eq!(party.come_back(key), Err(ErrorCode::Locked));
    }
    party.say(3, ToRoom::Leave);
    assert_eq!(party.come_back(&second_key), Ok(4));
}

#[test]
fn a_player_whose_leaving_was_never_heard_is_not_listed_twice() {
    let (mut party, [_, client]) = Party::locked();
    party.stay_away(2, 1000);
    assert_eq!(party.come_back(&client), Ok(2));
    assert_eq!(party.seats(), [1, 2]);
}

#[test]
fn a_founder_who_comes_back_to_a_full_room_hosts_it_and_watches() {
    let (mut party, [founder, _]) = Party::locked();
    party.say(1, ToRoom::Leave);
    party.lock(2, false);
    while party.enter(Hello::default()).is_ok() {}
    let seat = party.come_back(&founder).unwrap();
    let players = party.view.seats.iter().filter(|seat| seat.playing);
    assert_eq!(
        (party.view.host, players.count()),
        (Some(seat), MAX_PLAYERS)
    );
}
