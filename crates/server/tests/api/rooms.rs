//! Rooms, over real sockets.

use crate::site::*;
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_rules::content::level::Level;
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Replay;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::units::Ms;
use chefdash_server::limits::{AWAY_HOST_MS, AWAY_SEAT_MS};
use futures_util::{SinkExt, StreamExt};
use std::time::Duration;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// This only ends a test that would otherwise hang. No test should come near it.
const TEST_TIMEOUT: Duration = Duration::from_secs(60);

struct TestRoom {
    site: Site,
    port: u16,
    code: String,
}

struct Player {
    socket: WebSocketStream<MaybeTlsStream<tokio::net::TcpStream>>,
    seat: u32,
    key: String,
}

impl TestRoom {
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

    async fn connect(&self, code: &str, address: &str) -> Player {
        let url = format!("ws://127.0.0.1:{}/api/v1/rooms/{code}/socket", self.port);
        let request =
            ClientRequestBuilder::new(url.parse().unwrap()).with_header("x-forwarded-for", address);
        Player {
            socket: tokio_tungstenite::connect_async(request).await.unwrap().0,
            seat: 0,
            key: String::new(),
        }
    }

    async fn send_hello_to(&self, code: &str, address: &str, hello: Hello) -> Player {
        let mut player = self.connect(code, address).await;
        player.send(ToRoom::Hello(hello)).await;
        player
    }

    async fn send_hello(&self, hello: Hello) -> Player {
        self.send_hello_to(&self.code, "192.0.2.1", hello).await
    }

    async fn enter(&self, hello: Hello) -> Player {
        let mut player = self.send_hello(hello).await;
        match player.receive(Some).await {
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

    /// Waits until the leader has this many orders. It moves the clock on, because standings are
    /// sent only as time passes.
    async fn until_leader_has(&self, orders: u32, listener: &mut Player) {
        let leader = |message| {
            if let FromRoom::Standings { rows, .. } = message {
                Some(rows.first().map(|&Standing(_, orders, _)| orders))
            } else {
                None
            }
        };
        loop {
            self.site.wait(ROUND_BEAT_MS);
            if listener.receive(leader).await == Some(orders) {
                return;
            }
        }
    }

    async fn has_running_rooms(&self) -> bool {
        let request = axum::http::Request::get("/metrics")
            .header("host", "localhost")
            .extension(chefdash_server::Peer([127, 0, 0, 1].into()))
            .body(Default::default())
            .unwrap();
        let text = self.site.send(request).await.text;
        text.lines()
            .find(|line| line.starts_with("chefdash_rooms "))
            .unwrap()
            != "chefdash_rooms 0"
    }
}

impl Player {
    async fn send(&mut self, message: ToRoom) {
        self.socket
            .send(json!(message).to_string().into())
            .await
            .unwrap();
    }

    /// Waits for the next message for which `pick` returns something.
    async fn receive<T>(&mut self, pick: impl Fn(FromRoom) -> Option<T>) -> T {
        let find = async {
            loop {
                if let Message::Text(text) = self.socket.next().await.unwrap().unwrap()
                    && let Some(found) = pick(serde_json::from_str(&text).unwrap())
                {
                    return found;
                }
            }
        };
        tokio::time::timeout(TEST_TIMEOUT, find).await.unwrap()
    }

    async fn refusal(&mut self) -> &'static str {
        self.receive(|message| match message {
            FromRoom::Refused(refusal) => Some(refusal.error.name()),
            _ => None,
        })
        .await
    }

    async fn view(&mut self, holds: impl Fn(&View) -> bool) -> View {
        self.receive(|message| match message {
            FromRoom::Room(view) if holds(&view) => Some(view),
            _ => None,
        })
        .await
    }

    async fn choices(&mut self) -> Choices {
        self.receive(|message| match message {
            FromRoom::Choices(choices) => Some(choices),
            _ => None,
        })
        .await
    }

    async fn kitchen(&mut self) -> Replay {
        self.receive(|message| match message {
            FromRoom::Kitchen { replay, .. } => Replay::from_code(&replay).ok(),
            _ => None,
        })
        .await
    }

    async fn tap(&mut self, from: usize, taps: &[Tap]) {
        self.send(ToRoom::Taps {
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

/// The code of a level with all the recipes that it may have, each named in so many `letters` and
/// `languages`.
fn japanese_level(id: u32, letters: usize, languages: u8) -> String {
    let tags = (0..languages).map(|index| format!("j{}", char::from(b'a' + index)));
    let name = Text(tags.map(|tag| (tag, "鮭".repeat(letters))).collect());
    let mut level = chefdash_rules::modes::campaign::stage(1).level.rules();
    level.recipes[0].name = Some(name.clone());
    level.recipes = vec![level.recipes[0].clone(); chefdash_formats::pack::MAX_RECIPES];
    level_code(Stage::new("class", Level { id, name, ..level }))
}

on_both! {
    async fn a_client_that_cheats_or_floods_is_refused_by_name_and_the_room_goes_on(site: Site) {
        let room = TestRoom::open(site).await;
        let (mut host, mut cheat) = (room.join("Ana").await, room.join("Bo").await);
        cheat.send(ToRoom::Start).await;
        assert_eq!(cheat.refusal().await, "not_host");
        host.send(ToRoom::Start).await;
        let (honest, taps) = (taps_for(&host.kitchen().await, 3), taps_for(&cheat.kitchen().await, 1));
        room.site.wait(COUNTDOWN_MS + 5000);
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
        room.until_leader_has(3, &mut host).await;
        room.site.wait(LATEST_TAP_MS);
        cheat.tap(taps.len(), &[Tap(Ms(4000), 0)]).await;
        assert_eq!(cheat.refusal().await, "too_late");
        for _ in 0..2000 {
            cheat.socket.feed(json!(ToRoom::Cheer(0)).to_string().into()).await.unwrap();
        }
        cheat.socket.flush().await.unwrap();
        assert_eq!(cheat.refusal().await, "flooding");
        room.site.wait(60_000);
        let results = host.view(|view| view.step == Step::Podium).await.results;
        assert_eq!(Vec::from_iter(results.iter().map(|placing| (&*placing.chef.name, placing.orders))), [("Ana", 3), ("Bo", 1)]);
    }

    async fn honest_taps_count_after_the_servers_clock_is_set_back(site: Site) {
        let room = TestRoom::open(site).await;
        let (mut host, _client) = (room.join("Ana").await, room.join("Bo").await);
        host.send(ToRoom::Start).await;
        let taps = taps_for(&host.kitchen().await, 3);
        room.site.wait(COUNTDOWN_MS + i64::from(taps.last().unwrap().0.0));
        room.until_leader_has(0, &mut host).await;
        // This refusal shows that the room has read the clock since it was moved on.
        host.send(ToRoom::Watch(99)).await;
        assert_eq!(host.refusal().await, "unknown_round");
        room.site.wait(-HOUR);
        host.tap(0, &taps).await;
        host.send(ToRoom::Watch(99)).await;
        assert_eq!(host.refusal().await, "unknown_round");
        assert_eq!(host.kitchen().await.inputs.len(), taps.len());
    }

    async fn a_hello_may_lack_a_version_or_have_unknown_fields_but_a_newer_one_is_refused_by_name(site: Site) {
        let room = TestRoom::open(site).await;
        let send = async |hello: Value| {
            let mut player = room.connect(&room.code, "192.0.2.1").await;
            player.socket.send(json!({"hello": hello}).to_string().into()).await.unwrap();
            player
        };
        for hello in [json!({}), json!({"version": VERSION, "theme": "dark"})] {
            assert!(matches!(send(hello).await.receive(Some).await, FromRoom::Seated { .. }));
        }
        let unreadable = json!({"version": VERSION + 1, "assists": {"from_the_future": true}});
        assert_eq!(send(unreadable).await.refusal().await, "newer_room");
    }

    async fn a_room_that_a_newer_node_stored_is_refused_by_name(site: Site) {
        let room = TestRoom::open(site).await;
        room.site.sql(r#"UPDATE rooms SET state = '{"version": 99}'"#).await;
        assert_eq!(room.send_hello(Hello::default()).await.refusal().await, "newer_room");
    }

    async fn forty_from_one_address_get_in_and_the_next_is_told_that_it_is_full(site: Site) {
        let room = TestRoom::open(site).await;
        let mut class = futures_util::future::join_all((0..MAX_PLAYERS).map(|_| room.enter(Hello::default()))).await;
        class[0].view(|view| view.seats.len() == MAX_PLAYERS).await;
        assert_eq!(room.send_hello(Hello::default()).await.refusal().await, "full");
    }

    async fn two_sams_are_told_apart_and_a_full_width_code_gets_in(site: Site) {
        let room = TestRoom::open(site).await;
        let mut first = room.join("Sam").await;
        let hello = Hello { name: Some("sam".into()), ..Hello::default() };
        let mut second = room.send_hello_to(&url_encoded(&full_width(&room.code)), "192.0.2.1", hello).await;
        let names = |view: View| Vec::from_iter(view.seats.into_iter().map(|seat| seat.name));
        assert_eq!(names(second.view(|_| true).await), ["Sam", "sam (2)"]);
        first.send(ToRoom::Leave).await;
        assert_eq!(names(second.view(|view| view.seats.len() == 1).await), ["sam (2)"]);
    }

    async fn a_host_cannot_show_the_room_a_level_with_a_rude_or_disguised_name(site: Site) {
        let room = TestRoom::open(site).await;
        let mut host = room.join("Ana").await;
        let usual = host.choices().await;
        for (name, error) in [("Idiot", "rude_text"), ("a\u{202e}b", "bad_text")] {
            let stage = crate::gallery::stage_named(name);
            host.send(ToRoom::Choose(Choices { levels: vec![level_code(stage)], ..usual.clone() })).await;
            assert_eq!(host.refusal().await, error);
        }
    }

    async fn guessing_codes_is_slowed_for_the_guesser_alone(site: Site) {
        let room = TestRoom::open(site).await;
        let mut guesses = 0;
        while room.send_hello_to("ZZZZZZ", "192.0.2.66", Hello::default()).await.refusal().await == "unknown_room" {
            guesses += 1;
            assert!(guesses < 600);
        }
        assert!(guesses >= 200);
        let mut client = room.send_hello_to(&room.code.to_lowercase(), "192.0.2.1", Hello::default()).await;
        assert_eq!(client.view(|_| true).await.seats.len(), 1);
    }

    async fn a_code_can_be_checked_without_a_seat_and_that_counts_as_a_guess(site: Site) {
        let room = TestRoom::open(site).await;
        let check = async |code: &str| room.site.stranger().get(&format!("rooms/{code}")).await;
        assert_eq!(check(&room.code.to_lowercase()).await.status, 204);
        check("ZZZZZZ").await.refused(404, "unknown_room");
        let guesser = room.site.stranger();
        let mut guesses = 0;
        while guesser.get("rooms/ZZZZZZ").await.status == 404 {
            guesses += 1;
            assert!(guesses < 600);
        }
        assert!(guesses >= 190);
    }

    async fn the_largest_levels_that_fit_reach_everyone_and_larger_ones_are_refused_on_an_open_socket(site: Site) {
        let room = TestRoom::open(site).await;
        let (mut host, mut client) = (room.join("Ana").await, room.join("Bo").await);
        let usual = host.choices().await;
        client.choices().await;
        let codes = |letters| Vec::from_iter((1..=MAX_LEVELS as u32).map(|id| japanese_level(id, letters, 1)));
        let levels = (1..=60).rev().map(codes).find(|levels| levels_fit(levels)).unwrap();
        assert!(levels.concat().len() > 120_000);
        host.send(ToRoom::Choose(Choices { levels: levels.clone(), ..usual.clone() })).await;
        assert_eq!(client.choices().await.levels, levels);

        let oversized = japanese_level(1, 60, 10);
        assert!(level_of(&oversized).is_some());
        host.send(ToRoom::Choose(Choices { levels: vec![oversized], ..usual })).await;
        assert_eq!(host.refusal().await, "bad_levels");
        host.send(ToRoom::Start).await;
        assert_eq!(level_code(host.kitchen().await.stage), levels[0]);
    }

    async fn a_key_gets_the_seat_and_the_round_back_and_replaces_the_old_socket(site: Site) {
        let room = TestRoom::open(site).await;
        let (mut host, mut client) = (room.join("Ana").await, room.join("Bo").await);
        host.send(ToRoom::Start).await;
        let taps = taps_for(&client.kitchen().await, 1);
        room.site.wait(COUNTDOWN_MS + 2000);
        client.tap(0, &taps).await;
        room.until_leader_has(1, &mut host).await;
        let mut again = room.enter(Hello { key: Some(client.key.clone()), ..Hello::default() }).await;
        assert_eq!((again.seat, again.kitchen().await.inputs.len()), (client.seat, taps.len()));
        assert_eq!(client.refusal().await, "replaced");
        assert_eq!(room.send_hello(Hello { key: Some("made up".into()), ..Hello::default() }).await.refusal().await, "unknown_seat");
    }

    async fn the_host_locks_removes_and_turns_off_names_and_assists(site: Site) {
        let room = TestRoom::open(site).await;
        let mut host = room.join("Ana").await;
        let usual = host.choices().await;
        host.send(ToRoom::Start).await;
        assert_eq!(host.refusal().await, "needs_players");
        let assists = Assists { clock_pct: Assists::NO_CLOCK, ..Assists::default() };
        let mut client = room.enter(Hello { name: Some("<b>Bo</b>".into()), assists, ..Hello::default() }).await;
        let seat = client.view(|_| true).await.seats.remove(1);
        assert_eq!((&*seat.name, seat.assisted), ("<b>Bo</b>", true));
        host.send(ToRoom::Choose(Choices { levels: vec!["nonsense".into()], ..usual.clone() })).await;
        assert_eq!(host.refusal().await, "bad_levels");
        host.send(ToRoom::Choose(Choices { assists: false, typed_names: false, locked: true, ..usual })).await;
        let seat = client.view(|_| true).await.seats.remove(1);
        assert!(!seat.name.contains("Bo<") && !seat.assisted);
        assert_eq!(room.send_hello(Hello::default()).await.refusal().await, "locked");
        host.send(ToRoom::Start).await;
        assert_eq!(client.kitchen().await.options.assists, Assists::default());
        host.send(ToRoom::Remove(client.seat)).await;
        assert_eq!(client.refusal().await, "removed");
        assert_eq!(room.send_hello(Hello { key: Some(client.key), ..Hello::default() }).await.refusal().await, "unknown_seat");
    }

    async fn a_host_who_is_gone_hands_over_and_an_empty_room_goes_away(site: Site) {
        let room = TestRoom::open(site).await;
        let (host, mut client) = (room.join("Ana").await, room.join("Bo").await);
        drop(host);
        client.view(|view| view.seats[0].away).await;
        room.site.wait(AWAY_HOST_MS);
        let seat = client.seat;
        client.view(|view| view.host == Some(seat)).await;
        client.send(ToRoom::Remove(1)).await;
        client.view(|view| view.seats.len() == 1).await;
        client.send(ToRoom::Leave).await;
        room.site.wait(AWAY_SEAT_MS);
        let closing = async {
            while room.has_running_rooms().await {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(TEST_TIMEOUT, closing).await.unwrap();
        assert_eq!(room.send_hello(Hello::default()).await.refusal().await, "unknown_room");

        let unused = text(&room.site.stranger().post("rooms", json!({})).await.ok()["code"]);
        room.site.wait(AWAY_SEAT_MS + 1);
        room.site.server.sweep().await.unwrap();
        assert_eq!(room.send_hello_to(&unused, "192.0.2.1", Hello::default()).await.refusal().await, "unknown_room");
    }

    async fn strangers_who_ask_within_ten_seconds_meet_and_play_against_a_ghost(site: Site) {
        let ana = site.join("Ana").await;
        for level in chefdash_server::limits::QUICK_LEVELS {
            ana.play(&format!("campaign/{level}"), chefdash_rules::modes::campaign::stage(level), 2, 400).await;
        }
        let ask = async || text(&site.stranger().post("rooms/quick", json!({})).await.ok()["code"]);
        let room = TestRoom { code: ask().await, ..TestRoom::open(site.clone()).await };
        site.wait(5000);
        assert_eq!(ask().await, room.code);
        let (mut first, _second) = (room.join("Bo").await, room.join("Cy").await);
        site.wait(5000);
        assert_ne!(ask().await, room.code);
        let seats = first.view(|view| view.step == Step::Round).await.seats;
        assert_eq!(Vec::from_iter(seats.iter().map(|view| view.origin)), [Origin::Person, Origin::Person, Origin::Ghost, Origin::Simulated]);
        assert!(seats[0].name != "Bo" && seats[2].name == "Ana");
    }

    async fn a_node_that_is_stopping_opens_no_room_and_lets_a_round_end(site: Site) {
        let room = TestRoom::open(site).await;
        let (mut host, _client) = (room.join("Ana").await, room.join("Bo").await);
        host.send(ToRoom::Start).await;
        host.kitchen().await;
        let mut draining = std::pin::pin!(room.site.server.drain());
        assert!(tokio::time::timeout(Duration::from_millis(1200), &mut draining).await.is_err());
        room.site.stranger().post("rooms", json!({})).await.refused(503, "unavailable");
        room.site.wait(60_000);
        host.view(|seat| seat.step == Step::Podium).await;
        tokio::time::timeout(TEST_TIMEOUT, draining).await.unwrap();
    }
}
