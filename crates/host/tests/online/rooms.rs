//! A room outlives its node.

use crate::nginx::Nginx;
use crate::node::{Client, Node, until};
use crate::postgres::{Postgres, free_port};
use chefdash_app::play::PlayMessage;
use chefdash_app::together::{RoomClient, RoomClientEffect, RoomClientInput};
use chefdash_formats::room::*;
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::{Round, Tile};
use std::net::TcpStream;
use std::time::Instant;
use tungstenite::WebSocket;

/// Each player serves this many orders, half of them after the room's node has been killed.
const ORDERS: u32 = 4;

/// The app's `RoomClient`, on a real socket.
struct Player {
    client: RoomClient,
    /// The port for the first socket, and the port for every later one.
    ports: [u16; 2],
    code: String,
    socket: Option<WebSocket<TcpStream>>,
    started: Instant,
    seat: u32,
    view: View,
    round: Option<Round>,
    /// The player stops tapping at this many orders.
    goal: u32,
}

impl Player {
    fn new(ports: [u16; 2], code: &str) -> Self {
        let client = RoomClient::new(Hello::default(), 0.0);
        Self {
            client,
            ports,
            code: code.into(),
            socket: None,
            started: Instant::now(),
            seat: 0,
            view: View::default(),
            round: None,
            goal: ORDERS / 2,
        }
    }

    fn tell(&mut self, input: RoomClientInput) {
        for effect in self
            .client
            .update(self.started.elapsed().as_secs_f64() * 1000.0, input)
        {
            match effect {
                RoomClientEffect::Connect => {
                    let port = self.ports[usize::from(self.seat > 0)];
                    let url = format!("ws://127.0.0.1:{port}/api/v1/rooms/{}/socket", self.code);
                    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
                    self.socket = tungstenite::client(url, stream)
                        .ok()
                        .map(|(socket, _)| socket);
                    if let Some(socket) = &self.socket {
                        socket.get_ref().set_nonblocking(true).unwrap();
                    }
                    self.tell(if self.socket.is_some() {
                        RoomClientInput::Opened
                    } else {
                        RoomClientInput::Closed
                    });
                }
                RoomClientEffect::Disconnect => self.socket = None,
                RoomClientEffect::Send(message) => {
                    if let Some(socket) = &mut self.socket {
                        // A failure shows at the next read.
                        _ = socket.send(serde_json::json!(message).to_string().into());
                    }
                }
                RoomClientEffect::Show(FromRoom::Seated { seat, .. }) => self.seat = seat,
                RoomClientEffect::Show(FromRoom::Room(view)) => self.view = view,
                RoomClientEffect::Show(FromRoom::Standings { rows, .. })
                    if rows.iter().any(|&Standing(seat, orders, _)| {
                        (seat, orders) == (self.seat, ORDERS)
                    }) =>
                {
                    let round = self.view.round;
                    self.tell(RoomClientInput::Say(ToRoom::Done { round }));
                }
                RoomClientEffect::TapsUndone | RoomClientEffect::TurnedAway(_) => {
                    panic!("seat {} has lost taps, or its place", self.seat)
                }
                _ => {}
            }
        }
        self.round = self
            .client
            .session()
            .map(|session| session.round.clone())
            .or(self.round.take());
    }

    /// Reads what has come, and taps if a tap is due.
    fn step(&mut self) {
        while let Some(read) = self.socket.as_mut().map(WebSocket::read) {
            match read {
                Ok(tungstenite::Message::Text(text)) => {
                    self.tell(RoomClientInput::Heard(serde_json::from_str(&text).unwrap()))
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(cause))
                    if cause.kind() == std::io::ErrorKind::WouldBlock =>
                {
                    break;
                }
                Err(_) => self.tell(RoomClientInput::Closed),
            }
        }
        self.tell(RoomClientInput::Kitchen(PlayMessage::Tick));
        let is_due = |round: &&Round| {
            round.score().orders() < self.goal && round.now().0 >= round.score().taps * 400
        };
        if let Some(place) = self
            .round
            .as_ref()
            .filter(is_due)
            .and_then(|round| Some(round.place_of(Tile::Fresh(round.next_layer()?))))
        {
            self.tell(RoomClientInput::Kitchen(PlayMessage::Touch(place)));
        }
    }

    fn orders(&self) -> u32 {
        self.round
            .as_ref()
            .map_or(0, |round| round.score().orders())
    }
}

fn play_until(players: &mut [Player], holds: impl Fn(&Player) -> bool) {
    until(|| {
        for player in players.iter_mut() {
            player.step();
        }
        players.iter().all(&holds)
    });
}

#[test]
fn players_on_two_nodes_meet_in_one_room_and_finish_its_round_when_its_node_is_killed() {
    let postgres = Postgres::start();
    let (database, ports, front) = (
        postgres.database("game"),
        [free_port(), free_port()],
        free_port(),
    );
    let [owner, _other] = ports.map(|port| Node::on(&database, port));
    let (_nginx, site) = (
        Nginx::start(front, ports),
        Client::of(&format!("http://127.0.0.1:{front}/")),
    );
    until(|| site.status("readyz") == Some(200));
    let opened = site.api("POST", "rooms", &serde_json::Value::Null);
    // The first to arrive gives the room to their node. The next has to be forwarded there.
    let mut players = [ports[0], ports[1], front]
        .map(|first| Player::new([first, front], opened["code"].as_str().unwrap()));
    play_until(&mut players[..1], |player| player.seat > 0);
    play_until(&mut players, |player| player.view.seats.len() == 3);

    // The players end the round themselves, long before its clock can.
    let level = Level {
        time_s: 120,
        ..Level::clone(&campaign::stage(1).level)
    };
    let levels = vec![level_code(Stage::new("long", level))];
    players[0].tell(RoomClientInput::Say(ToRoom::Choose(Choices {
        knockout: false,
        cup: false,
        levels,
        assists: true,
        locked: false,
        typed_names: true,
        podium_only: false,
    })));
    players[0].tell(RoomClientInput::Say(ToRoom::Start));
    play_until(&mut players, |player| player.orders() == player.goal);
    drop(owner);
    for player in &mut players {
        player.goal = ORDERS;
    }
    play_until(&mut players, |player| player.view.step == Step::Podium);

    for player in &players {
        assert_eq!(player.round.as_ref().unwrap().stage().level.time_s, 120);
        assert_eq!(player.view.results, players[0].view.results);
        let placing = player
            .view
            .results
            .iter()
            .find(|placing| placing.chef.seat == player.seat)
            .unwrap();
        assert_eq!((placing.orders, player.orders()), (ORDERS, ORDERS));
    }
}
