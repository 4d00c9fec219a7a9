//! A room and the app's own clients, joined by a simulated network on a simulated clock.

use chefdash_app::play::PlayMessage;
use chefdash_app::together::{RoomClient, RoomClientEffect, RoomClientInput};
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Replay, Tile};
use chefdash_server::rooms::{Recipient, Room};
use std::collections::VecDeque;
use std::ops::Range;

const EPOCH: i64 = 1_799_150_400_000;
const STEP: i64 = 10;

/// What a device sends towards the room.
enum Sent {
    Connect,
    Message(ToRoom),
    Disconnect,
}

/// Something that is travelling over the simulated network.
struct InFlight<T> {
    arrival: i64,
    /// The number of the socket that it is on.
    socket: u32,
    content: T,
}

/// The socket that the room holds for a device, and the device's seat.
#[derive(Clone, Copy)]
struct Seated {
    socket: u32,
    seat: u32,
}

struct Device {
    client: RoomClient,
    /// How far the device's clock is ahead of the simulation's.
    skew: f64,
    /// The milliseconds between two of its taps.
    pace: i64,
    up: VecDeque<InFlight<Sent>>,
    down: VecDeque<InFlight<RoomClientInput>>,
    socket: u32,
    seated: Option<Seated>,
    /// Nothing gets through during this time, and the socket that was open is dead for good.
    cut: Range<i64>,
    dead_socket: Option<u32>,
    view: View,
    cooked: Option<Replay>,
    /// How often the device has had to take taps back.
    undone: usize,
    /// The times at which the player was told their place.
    places: Vec<i64>,
}

impl Device {
    fn seat(&self) -> u32 {
        self.seated.unwrap().seat
    }

    fn is_host(&self) -> bool {
        self.view.host == Some(self.seat())
    }
}

struct World {
    room: Room,
    devices: Vec<Device>,
    now: i64,
    random: fastrand::Rng,
    /// The delay of the network in each direction, in milliseconds.
    delay: Range<i64>,
}

impl World {
    fn new(room: Room, players: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let device = |index: usize| {
            let skew = random.f64() * 1e6;
            let (up, down, view, places) = Default::default();
            let client = RoomClient::new(Hello::default(), skew);
            Device {
                client,
                skew,
                pace: 250 + 70 * index as i64,
                up,
                down,
                socket: 0,
                seated: None,
                cut: 0..0,
                dead_socket: None,
                view,
                cooked: None,
                undone: 0,
                places,
            }
        };
        Self {
            room,
            devices: (0..players).map(device).collect(),
            now: 0,
            random,
            delay: 150..451,
        }
    }

    fn arrival(&mut self) -> i64 {
        self.now + self.random.i64(self.delay.clone())
    }

    fn tell(&mut self, index: usize, input: RoomClientInput) {
        let (arrival, device) = (self.arrival(), &mut self.devices[index]);
        for effect in device.client.update(self.now as f64 + device.skew, input) {
            let sent = match effect {
                RoomClientEffect::Connect => Sent::Connect,
                RoomClientEffect::Disconnect => Sent::Disconnect,
                RoomClientEffect::Send(message) => Sent::Message(message),
                other => {
                    match other {
                        RoomClientEffect::Show(FromRoom::Room(view)) => device.view = view,
                        RoomClientEffect::TapsUndone => device.undone += 1,
                        RoomClientEffect::Place(..) => device.places.push(self.now),
                        RoomClientEffect::TurnedAway(error) => panic!("{error:?}"),
                        _ => {}
                    }
                    continue;
                }
            };
            let disconnects = matches!(sent, Sent::Disconnect);
            device.up.push_back(InFlight {
                arrival,
                socket: device.socket,
                content: sent,
            });
            device.socket += u32::from(disconnects);
        }
        device.cooked = device
            .client
            .session()
            .map(|session| session.round.replay().clone())
            .or(device.cooked.take());
    }

    fn step(&mut self) {
        self.now += STEP;
        for index in 0..self.devices.len() {
            self.deliver_to_room(index);
            self.deliver_to_device(index);
            self.tell(index, RoomClientInput::Kitchen(PlayMessage::Tick));
            self.tap_if_due(index);
        }
        self.room.tick(EPOCH + self.now);
        for (recipient, message) in self.room.take_messages() {
            for index in 0..self.devices.len() {
                let (arrival, device) = (self.arrival(), &mut self.devices[index]);
                if let Some(Seated { socket, seat }) = device.seated
                    && recipient.includes(seat)
                {
                    let content = RoomClientInput::Heard(message.clone());
                    device.down.push_back(InFlight {
                        arrival,
                        socket,
                        content,
                    });
                }
            }
        }
    }

    fn deliver_to_room(&mut self, index: usize) {
        let (now, server_now) = (self.now, EPOCH + self.now);
        let (arrival, device) = (self.arrival(), &mut self.devices[index]);
        if device.cut.contains(&now) {
            device.dead_socket = Some(device.socket);
        }
        while let Some(InFlight {
            socket, content, ..
        }) = device.up.pop_front_if(|next| next.arrival <= now)
        {
            match (
                content,
                device.seated.filter(|seated| seated.socket == socket),
            ) {
                _ if device.dead_socket >= Some(socket) => {}
                (Sent::Connect, _) => {
                    let content = RoomClientInput::Opened;
                    device.down.push_back(InFlight {
                        arrival,
                        socket,
                        content,
                    });
                }
                (Sent::Message(ToRoom::Hello(hello)), _) => {
                    let seat = self.room.hello(server_now, hello).unwrap();
                    device.seated = Some(Seated { socket, seat });
                }
                (Sent::Message(message), Some(seated)) => {
                    self.room.handle(server_now, seated.seat, message)
                }
                (Sent::Disconnect, Some(seated)) => self.room.mark_away(server_now, seated.seat),
                _ => {}
            }
        }
    }

    fn deliver_to_device(&mut self, index: usize) {
        let now = self.now;
        while let Some(arrived) = self.devices[index]
            .down
            .pop_front_if(|next| next.arrival <= now)
        {
            let device = &self.devices[index];
            if arrived.socket == device.socket && device.dead_socket < Some(arrived.socket) {
                self.tell(index, arrived.content);
            }
        }
    }

    fn tap_if_due(&mut self, index: usize) {
        let device = &self.devices[index];
        if self.now % device.pace == 0
            && let Some(session) = device.client.session()
            && let Some(layer) = session.round.next_layer()
        {
            let place = session.round.place_of(Tile::Fresh(layer));
            self.tell(index, RoomClientInput::Kitchen(PlayMessage::Touch(place)));
        }
    }

    fn run(&mut self, ms: i64) {
        for _ in 0..ms / STEP {
            self.step();
        }
    }

    fn host_says(&mut self, message: ToRoom) {
        let host = self.devices.iter().position(Device::is_host);
        self.tell(host.unwrap(), RoomClientInput::Say(message));
    }

    /// Asserts that everyone has the same results, and that the server has each round exactly as
    /// its player made it.
    fn assert_all_agree(&mut self) -> Vec<Placing> {
        let results = self.devices[0].view.results.clone();
        for device in &self.devices {
            let (seat, cooked) = (device.seat(), device.cooked.as_ref().unwrap());
            assert_eq!(
                (device.view.step, &device.view.results, device.undone),
                (Step::Podium, &results, 0)
            );
            self.room
                .handle(EPOCH + self.now, seat, ToRoom::Watch(seat));
            let Some((_, FromRoom::Replay(code))) = self.room.take_messages().pop() else {
                panic!("no replay")
            };
            assert_eq!(Replay::from_code(&code).unwrap().inputs, cooked.inputs);
            let orders = results
                .iter()
                .find(|placing| placing.chef.seat == seat)
                .unwrap()
                .orders;
            assert!(orders > 0 && orders == cooked.play().score().orders());
        }
        results
    }
}

fn gathered(players: usize, seed: u64) -> World {
    let mut world = World::new(Room::new(EPOCH), players, seed);
    world.run(3000);
    world
}

#[test]
fn under_delay_jitter_and_a_five_second_cut_no_tap_is_lost() {
    // The cut comes at every stage: over the start, in mid-round, and over the end.
    for seed in 0..24 {
        let mut world = gathered(3, seed);
        world.host_says(ToRoom::Start);
        let from = world.now + 500 + 1500 * seed as i64;
        world.devices[seed as usize % 3].cut = from..from + 5000;
        world.run(60_000);
        world.assert_all_agree();
    }
}

#[test]
fn at_the_longest_delay_no_tap_is_lost_wherever_the_cut_ends_among_the_attempts_to_reconnect() {
    for lasts in (2500..=5000).step_by(100) {
        for from in [6000, 6300, 6600, 6900] {
            let mut world = gathered(2, 0);
            world.delay = 450..451;
            world.host_says(ToRoom::Start);
            world.devices[0].cut = world.now + from..world.now + from + lasts;
            world.run(20_000);
            let device = &world.devices[0];
            assert!(device.client.is_connected());
            assert_eq!(device.undone, 0, "{lasts} ms from {from}");
        }
    }
}

#[test]
fn after_a_cut_that_is_too_long_the_player_is_told_and_cooks_on_from_the_server_s_round() {
    let mut world = gathered(2, 1);
    world.host_says(ToRoom::Start);
    world.devices[1].cut = world.now + 6000..world.now + 19_000;
    world.run(60_000);
    assert_eq!(std::mem::take(&mut world.devices[1].undone), 1);
    world.assert_all_agree();
}

#[test]
fn a_room_restored_from_its_start_gets_its_round_back_from_the_players() {
    let mut world = gathered(3, 2);
    world.host_says(ToRoom::Start);
    world.run(1000);
    let stored = world.room.store().unwrap();
    world.run(20_000);
    for device in &mut world.devices {
        device.cut = world.now..world.now + 5000;
    }
    world.run(5000);
    world.room = Room::restore(&stored, EPOCH + world.now).unwrap();
    world.run(40_000);
    world.assert_all_agree();
}

#[test]
fn a_knockout_drops_the_slowest_until_one_is_left() {
    let mut world = gathered(5, 3);
    let levels = vec![level_code(campaign::stage(2))];
    world.host_says(ToRoom::Choose(Choices {
        knockout: true,
        cup: false,
        levels,
        assists: true,
        locked: false,
        typed_names: true,
        podium_only: false,
    }));
    world.host_says(ToRoom::Start);
    world.run(140_000);
    let results = world.assert_all_agree();
    assert_eq!(world.devices[0].view.round, 4);
    assert_eq!(
        Vec::from_iter(results.iter().map(|placing| placing.out)),
        [false, true, true, true, true]
    );
    assert_eq!(results[0].chef.seat, world.devices[0].seat());
}

#[test]
fn a_quick_match_fills_up_with_a_ghost_and_simulated_players_who_are_marked() {
    use chefdash_rules::sim::{SimulatedPlayer, play};
    let stage = campaign::stage(2);
    let earlier = play(
        &stage,
        chefdash_rules::round::Options::seeded(9),
        SimulatedPlayer::Typical,
        1,
    );
    let ghost = chefdash_formats::wire::Ghost {
        name: "Ana".into(),
        replay: earlier.replay().code(),
    };
    let mut world = World::new(Room::quick(stage, Some(ghost), EPOCH + 10_000), 1, 4);
    world.run(70_000);
    let results = world.assert_all_agree();
    let count = |origin| {
        results
            .iter()
            .filter(|placing| placing.chef.origin == origin)
            .count()
    };
    assert_eq!(
        [Origin::Person, Origin::Ghost, Origin::Simulated].map(count),
        [1, 1, 2]
    );
    assert!(
        results
            .iter()
            .any(|placing| placing.chef.name == "Ana" && placing.orders == earlier.score().orders())
    );
}

#[test]
fn a_phone_that_slept_in_the_lobby_comes_into_the_race() {
    let mut world = gathered(3, 6);
    let sleeper = world
        .devices
        .iter()
        .position(|device| !device.is_host())
        .unwrap();
    world
        .room
        .mark_away(EPOCH + world.now, world.devices[sleeper].seat());
    world.devices[sleeper].cut = world.now..world.now + 30_000;
    world.run(20_000);
    world.host_says(ToRoom::Start);
    world.run(60_000);
    assert_eq!(world.assert_all_agree().len(), 3);
}

#[test]
fn a_hello_whose_answer_was_lost_costs_no_second_seat() {
    let mut room = Room::new(EPOCH);
    let hello = |knock: &str| Hello {
        knock: knock.into(),
        ..Hello::default()
    };
    assert_eq!(
        ["a", "b", "a", "", ""].map(|knock| room.hello(EPOCH, hello(knock)).unwrap()),
        [1, 2, 1, 3, 4]
    );
}

#[test]
fn a_leader_who_leaves_a_knockout_puts_nobody_out_and_can_still_be_watched() {
    let mut world = gathered(3, 7);
    let levels = vec![level_code(campaign::stage(2))];
    world.host_says(ToRoom::Choose(Choices {
        knockout: true,
        cup: false,
        levels,
        assists: true,
        locked: false,
        typed_names: true,
        podium_only: false,
    }));
    world.host_says(ToRoom::Start);
    world.run(22_000);
    let leader = world.devices.remove(0).seat();
    world.room.handle(EPOCH + world.now, leader, ToRoom::Leave);
    world.run(60_000);
    assert_eq!(
        (
            world.assert_all_agree()[2].chef.seat,
            world.devices[0].view.round
        ),
        (leader, 2)
    );
    world
        .room
        .handle(EPOCH + world.now, 1, ToRoom::Watch(leader));
    assert!(matches!(
        world.room.take_messages()[..],
        [(_, FromRoom::Replay(_))]
    ));
}

#[test]
fn a_player_who_left_in_mid_round_is_not_in_an_instant_rematch() {
    let mut world = gathered(3, 7);
    world.host_says(ToRoom::Start);
    world.run(5000);
    let now = EPOCH + world.now;
    world.room.handle(now, 3, ToRoom::Leave);
    for seat in [1, 2] {
        world.room.handle(now, seat, ToRoom::Done { round: 1 });
    }
    world.room.tick(now + 100);
    world.room.handle(now + 100, 1, ToRoom::Start);
    let messages = world.room.take_messages().into_iter();
    let cooks = messages.filter_map(|(recipient, message)| match message {
        FromRoom::Kitchen { round: 2, .. } => Some(recipient),
        _ => None,
    });
    assert_eq!(Vec::from_iter(cooks), [1, 2].map(Recipient::Seat));
}

#[test]
fn a_change_of_place_is_told_at_most_every_five_seconds() {
    let mut world = gathered(6, 5);
    for device in &mut world.devices {
        device.pace = 300;
    }
    world.host_says(ToRoom::Start);
    world.run(45_000);
    for device in &world.devices {
        assert!(
            !device.places.is_empty()
                && device
                    .places
                    .windows(2)
                    .all(|pair| pair[1] - pair[0] >= 5000)
        );
    }
}
