//! Rooms, over real sockets.

use crate::site::*;
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_rules::round::Replay;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::units::Ms;
use chefdash_server::limits::{AWAY_HOST_MS, AWAY_SEAT_MS};
use futures_util::{SinkExt, StreamExt};
use std::time::Duration;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// Only there to end a test that would otherwise hang.
const GIVE_UP: Duration = Duration::from_secs(60);

struct Party {
    site: Site,
    port: u16,
    code: String,
}

struct Player {
    socket: WebSocketStream<MaybeTlsStream<tokio::net::TcpStream>>,
    seat: u32,
    key: String,
}

impl Party {
    async fn open(site: Site) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let routes = site
            .server
            .router()
            .layer(axum::Extension(chefdash_server::Peer(PROXY.into())));
        let (listener, never) = (listener.into_std().unwrap(), std::future::pending());
        tokio::spawn(chefdash_server::serve(listener, routes, never));
        let code = text(&site.stranger().post("rooms", json!({})).await.ok()["code"]);
        Self { site, port, code }
    }

    async fn knock(&self, code: &str, address: &str, hello: Hello) -> Player {
        let url = format!("ws://127.0.0.1:{}/api/v1/rooms/{code}/socket", self.port);
        let request =
            ClientRequestBuilder::new(url.parse().unwrap()).with_header("x-forwarded-for", address);
        let mut player = Player {
            socket: tokio_tungstenite::connect_async(request).await.unwrap().0,
            seat: 0,
            key: String::new(),
        };
        player.say(ToRoom::Hello(hello)).await;
        player
    }

    async fn ask_in(&self, hello: Hello) -> Player {
        self.knock(&self.code, "192.0.2.1", hello).await
    }

    async fn enter(&self, hello: Hello) -> Player {
        let mut player = self.ask_in(hello).await;
        match player.hear(Some).await {
            FromRoom::Seated { seat, key, .. } => Player {
                seat,
                key,
                ..player
            },
            other => panic!("{other:?}"),
        }
    }

    async fn join(&self, name: &str) -> Player {
        self.enter(Hello {
            name: Some(name.into()),
            ..Hello::default()
        })
        .await
    }

    /// Standings are sent only as the clock moves.
    async fn until_leader_has(&self, orders: u32, listener: &mut Player) {
        let leader = |own| {
            if let FromRoom::Standings { rows, .. } = own {
                Some(rows.first().map(|own| own.1))
            } else {
                None
            }
        };
        loop {
            self.site.wait(ROUND_BEAT_MS);
            if listener.hear(leader).await == Some(orders) {
                return;
            }
        }
    }

    async fn rooms_running(&self) -> bool {
        let request = axum::http::Request::get("/metrics")
            .header("host", "localhost")
            .extension(chefdash_server::Peer([127, 0, 0, 1].into()))
            .body(Default::default())
            .unwrap();
        let text = self.site.send(request).await.text;
        text.lines()
            .find(|own| own.starts_with("chefdash_rooms "))
            .unwrap()
            != "chefdash_rooms 0"
    }
}

impl Player {
    async fn say(&mut self, message: ToRoom) {
        self.socket
            .send(json!(message).to_string().into())
            .await
            .unwrap();
    }

    /// The first message from now on that `pick` takes.
    async fn hear<T>(&mut self, pick: impl Fn(FromRoom) -> Option<T>) -> T {
        let find = async {
            loop {
                if let Message::Text(text) = self.socket.next().await.unwrap().unwrap()
                    && let Some(found) = pick(serde_json::from_str(&text).unwrap())
                {
                    return found;
                }
            }
        };
        tokio::time::timeout(GIVE_UP, find).await.unwrap()
    }

    async fn refusal(&mut self) -> String {
        self.hear(|own| {
            if let FromRoom::Refused(own) = own {
                Some(own.error)
            } else {
                None
            }
        })
        .await
    }

    async fn view(&mut self, holds: impl Fn(&View) -> bool) -> View {
        self.hear(|own| {
            if let FromRoom::Room(own) = own {
                Some(own).filter(&holds)
            } else {
                None
            }
        })
        .await
    }

    async fn choices(&mut self) -> Choices {
        self.hear(|own| {
            if let FromRoom::Choices(own) = own {
                Some(own)
            } else {
                None
            }
        })
        .await
    }

    async fn kitchen(&mut self) -> Replay {
        self.hear(|own| {
            if let FromRoom::Kitchen { replay, .. } = own {
                Replay::from_code(&replay).ok()
            } else {
                None
            }
        })
        .await
    }

    async fn tap(&mut self, from: usize, taps: &[Tap]) {
        self.say(ToRoom::Taps {
            round: 1,
            from,
            taps: taps.into(),
        })
        .await;
    }
}

fn taps_for(kitchen: &Replay, orders: u32) -> Vec<Tap> {
    let round = cook(kitchen.stage.clone(), kitchen.options, orders, 100);
    round.replay().inputs.iter().filter_map(Tap::of).collect()
}

on_both! {
    async fn a_client_that_cheats_or_floods_is_refused_by_name_and_the_room_goes_on(site: Site) {
        let party = Party::open(site).await;
        let (mut host, mut cheat) = (party.join("Ana").await, party.join("Bo").await);
        cheat.say(ToRoom::Start).await;
        assert_eq!(cheat.refusal().await, "not_host");
        host.say(ToRoom::Start).await;
        let (honest, taps) = (taps_for(&host.kitchen().await, 3), taps_for(&cheat.kitchen().await, 1));
        party.site.wait(COUNTDOWN_MS + 5000);
        cheat.tap(0, &taps).await;
        for (from, tap, error) in [
            (taps.len(), Tap(Ms(6000), 0), "from_the_future"),
            (0, Tap(Ms(1), 0), "rewritten_past"),
            (taps.len(), Tap(Ms(1), 0), "rewritten_past"),
            (taps.len(), Tap(Ms(4000), 99), "bad_tap"),
        ] {
            cheat.tap(from, &[tap]).await;
            assert_eq!(cheat.refusal().await, error);
            assert_eq!(cheat.kitchen().await.inputs.len(), taps.len());
        }
        cheat.socket.send("{\"score\": 99}".into()).await.unwrap();
        assert_eq!(cheat.refusal().await, "bad_message");
        host.tap(0, &honest).await;
        party.until_leader_has(3, &mut host).await;
        party.site.wait(LATEST_TAP_MS);
        cheat.tap(taps.len(), &[Tap(Ms(4000), 0)]).await;
        assert_eq!(cheat.refusal().await, "too_late");
        for _ in 0..2000 {
            cheat.socket.feed(json!(ToRoom::Cheer(0)).to_string().into()).await.unwrap();
        }
        cheat.socket.flush().await.unwrap();
        assert_eq!(cheat.refusal().await, "flooding");
        party.site.wait(60_000);
        let results = host.view(|own| own.step == Step::Podium).await.results;
        assert_eq!(Vec::from_iter(results.iter().map(|own| (&*own.chef.name, own.orders))), [("Ana", 3), ("Bo", 1)]);
    }

    async fn honest_taps_count_after_the_servers_clock_is_set_back(site: Site) {
        let party = Party::open(site).await;
        let (mut host, _guest) = (party.join("Ana").await, party.join("Bo").await);
        host.say(ToRoom::Start).await;
        let taps = taps_for(&host.kitchen().await, 3);
        party.site.wait(COUNTDOWN_MS + i64::from(taps.last().unwrap().0.0));
        party.until_leader_has(0, &mut host).await;
        // This refusal shows that the room has read the clock since it was moved on.
        host.say(ToRoom::Watch(99)).await;
        assert_eq!(host.refusal().await, "unknown_round");
        party.site.wait(-HOUR);
        host.tap(0, &taps).await;
        host.say(ToRoom::Watch(99)).await;
        assert_eq!(host.refusal().await, "unknown_round");
        assert_eq!(host.kitchen().await.inputs.len(), taps.len());
    }

    async fn forty_from_one_address_get_in_and_the_next_is_told_that_it_is_full(site: Site) {
        let party = Party::open(site).await;
        let mut class = futures_util::future::join_all((0..MAX_PLAYERS).map(|_| party.enter(Hello::default()))).await;
        class[0].view(|own| own.seats.len() == MAX_PLAYERS).await;
        assert_eq!(party.ask_in(Hello::default()).await.refusal().await, "full");
    }

    async fn guessing_codes_is_slowed_for_the_guesser_alone(site: Site) {
        let party = Party::open(site).await;
        let mut guesses = 0;
        while party.knock("ZZZZZZ", "192.0.2.66", Hello::default()).await.refusal().await == "unknown_room" {
            guesses += 1;
            assert!(guesses < 600);
        }
        assert!(guesses >= 200);
        let mut guest = party.knock(&party.code.to_lowercase(), "192.0.2.1", Hello::default()).await;
        assert_eq!(guest.view(|_| true).await.seats.len(), 1);
    }

    async fn a_key_gets_the_seat_and_the_round_back_and_replaces_the_old_socket(site: Site) {
        let party = Party::open(site).await;
        let (mut host, mut guest) = (party.join("Ana").await, party.join("Bo").await);
        host.say(ToRoom::Start).await;
        let taps = taps_for(&guest.kitchen().await, 1);
        party.site.wait(COUNTDOWN_MS + 2000);
        guest.tap(0, &taps).await;
        party.until_leader_has(1, &mut host).await;
        let mut again = party.enter(Hello { key: Some(guest.key.clone()), ..Hello::default() }).await;
        assert_eq!((again.seat, again.kitchen().await.inputs.len()), (guest.seat, taps.len()));
        assert_eq!(guest.refusal().await, "replaced");
        assert_eq!(party.ask_in(Hello { key: Some("made up".into()), ..Hello::default() }).await.refusal().await, "unknown_seat");
    }

    async fn the_host_locks_removes_and_turns_off_names_and_assists(site: Site) {
        let party = Party::open(site).await;
        let mut host = party.join("Ana").await;
        let usual = host.choices().await;
        host.say(ToRoom::Start).await;
        assert_eq!(host.refusal().await, "needs_players");
        let assists = Assists { clock_pct: Assists::NO_CLOCK, ..Assists::default() };
        let mut guest = party.enter(Hello { name: Some("<b>Bo</b>".into()), assists, ..Hello::default() }).await;
        let seat = guest.view(|_| true).await.seats.remove(1);
        assert_eq!((&*seat.name, seat.assisted), ("<b>Bo</b>", true));
        host.say(ToRoom::Choose(Choices { levels: vec!["nonsense".into()], ..usual.clone() })).await;
        assert_eq!(host.refusal().await, "bad_levels");
        host.say(ToRoom::Choose(Choices { assists: false, typed_names: false, locked: true, ..usual })).await;
        let seat = guest.view(|_| true).await.seats.remove(1);
        assert!(!seat.name.contains("Bo<") && !seat.assisted);
        assert_eq!(party.ask_in(Hello::default()).await.refusal().await, "locked");
        host.say(ToRoom::Start).await;
        assert_eq!(guest.kitchen().await.options.assists, Assists::default());
        host.say(ToRoom::Remove(guest.seat)).await;
        assert_eq!(guest.refusal().await, "removed");
        assert_eq!(party.ask_in(Hello { key: Some(guest.key), ..Hello::default() }).await.refusal().await, "unknown_seat");
    }

    async fn a_host_who_is_gone_hands_over_and_an_empty_room_goes_away(site: Site) {
        let party = Party::open(site).await;
        let (host, mut guest) = (party.join("Ana").await, party.join("Bo").await);
        drop(host);
        guest.view(|own| own.seats[0].away).await;
        party.site.wait(AWAY_HOST_MS);
        let seat = guest.seat;
        guest.view(|own| own.host == Some(seat)).await;
        guest.say(ToRoom::Remove(1)).await;
        assert_eq!(guest.refusal().await, "not_host");
        guest.say(ToRoom::Leave).await;
        party.site.wait(AWAY_SEAT_MS);
        let goes = async {
            while party.rooms_running().await {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(GIVE_UP, goes).await.unwrap();
        assert_eq!(party.ask_in(Hello::default()).await.refusal().await, "unknown_room");

        let unused = text(&party.site.stranger().post("rooms", json!({})).await.ok()["code"]);
        party.site.wait(AWAY_SEAT_MS + 1);
        party.site.server.sweep().await.unwrap();
        assert_eq!(party.knock(&unused, "192.0.2.1", Hello::default()).await.refusal().await, "unknown_room");
    }

    async fn strangers_who_ask_within_ten_seconds_meet_and_play_against_a_ghost(site: Site) {
        let ana = site.join("Ana").await;
        for level in chefdash_server::limits::QUICK_LEVELS {
            ana.play(&format!("campaign/{level}"), chefdash_rules::modes::campaign::stage(level), 2, 400).await;
        }
        let ask = async || text(&site.stranger().post("rooms/quick", json!({})).await.ok()["code"]);
        let party = Party { code: ask().await, ..Party::open(site.clone()).await };
        site.wait(5000);
        assert_eq!(ask().await, party.code);
        let (mut first, _second) = (party.join("Bo").await, party.join("Cy").await);
        site.wait(5000);
        assert_ne!(ask().await, party.code);
        let seats = first.view(|own| own.step == Step::Round).await.seats;
        assert_eq!(Vec::from_iter(seats.iter().map(|own| own.origin)), [Origin::Person, Origin::Person, Origin::Ghost, Origin::Simulated]);
        assert!(seats[0].name != "Bo" && seats[2].name == "Ana");
    }

    async fn a_node_that_is_stopping_opens_no_room_and_lets_a_round_end(site: Site) {
        let party = Party::open(site).await;
        let (mut host, _guest) = (party.join("Ana").await, party.join("Bo").await);
        host.say(ToRoom::Start).await;
        host.kitchen().await;
        let mut draining = std::pin::pin!(party.site.server.drain());
        assert!(tokio::time::timeout(Duration::from_millis(1200), &mut draining).await.is_err());
        party.site.stranger().post("rooms", json!({})).await.refused(503, "unavailable");
        party.site.wait(60_000);
        host.view(|own| own.step == Step::Podium).await;
        tokio::time::timeout(GIVE_UP, draining).await.unwrap();
    }
}
