//! A room as a part of the app: its socket and its timer are effects, and it ends with its screen.

use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::request::{HttpResponse, Reply, Request, RequestId};
use chefdash_app::route::Route;
use chefdash_app::together::{RoomEffect, RoomMessage, RoomVisit};
use chefdash_app::{Effect, Loaded, Message};
use chefdash_formats::ReplayFile;
use chefdash_formats::room::{
    Choices, FromRoom, Hello, MAX_BYTES, MAX_LEVELS, MAX_LEVELS_BYTES, ToRoom,
};
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Options, Replay};

/// The latest timer and socket that the app has asked for, and what it has done with sockets.
#[derive(Default)]
struct Asked {
    timer: Option<RequestId>,
    socket: Option<(RequestId, String)>,
    sent: Vec<ToRoom>,
    closed: Vec<RequestId>,
    http: Option<RequestId>,
    were_levels_refused: bool,
}

fn take_asked(page: &mut Page) -> Asked {
    let mut asked = Asked::default();
    for effect in page.other_effects.drain(..) {
        match effect {
            Effect::Request(id, Request::Timer(_)) => asked.timer = Some(id),
            Effect::Request(id, Request::Socket(address)) => asked.socket = Some((id, address)),
            Effect::SendOnSocket(_, text) => asked.sent.push(serde_json::from_str(&text).unwrap()),
            Effect::CloseSocket(id) => asked.closed.push(id),
            Effect::Request(id, Request::Http(_)) => asked.http = Some(id),
            Effect::Room(RoomEffect::LevelsTooLarge) => asked.were_levels_refused = true,
            _ => {}
        }
    }
    asked
}

fn hear(page: &mut Page, socket: RequestId, message: &FromRoom) {
    let text = serde_json::to_string(message).unwrap();
    page.send(Message::Reply(socket, Reply::SocketText(text)));
}

/// A page that has a seat, with the ids of its socket and its timer.
fn seated() -> (Page, RequestId, RequestId) {
    let mut page = Page::open(&Browser::default());
    page.send(Message::Visited(Route::Room("7KQ2M".into())));
    let room = RoomVisit::new("https://example.org/", "7KQ2M", Hello::default(), 0.0);
    page.send(Message::OpenRoom(Loaded::new(room)));
    let Asked { timer, socket, .. } = take_asked(&mut page);
    let (socket, address) = socket.unwrap();
    assert_eq!(address, "https://example.org/api/v1/rooms/7KQ2M/socket");
    page.send(Message::Reply(socket, Reply::SocketOpened));
    assert_eq!(
        take_asked(&mut page).sent,
        [ToRoom::Hello(Hello::default())]
    );
    hear(
        &mut page,
        socket,
        &FromRoom::Seated {
            seat: 4,
            key: "k".into(),
            now: 0,
        },
    );
    (page, socket, timer.unwrap())
}

#[test]
fn a_socket_that_closes_is_opened_again_with_the_seats_key_and_the_old_one_is_ignored() {
    let (mut page, old_socket, timer) = seated();
    page.send(Message::Reply(old_socket, Reply::SocketClosed));
    page.now = 250.0;
    page.send(Message::Reply(timer, Reply::TimeUp));
    let (socket, _) = take_asked(&mut page).socket.unwrap();
    page.send(Message::Reply(old_socket, Reply::SocketOpened));
    page.send(Message::Reply(socket, Reply::SocketOpened));
    let hello = Hello {
        key: Some("k".into()),
        ..Hello::default()
    };
    assert_eq!(take_asked(&mut page).sent, [ToRoom::Hello(hello)]);
}

#[test]
fn going_to_another_screen_closes_the_socket_and_stops_the_timer() {
    let (mut page, socket, timer) = seated();
    page.send(Message::Visited(Route::Home));
    page.send(Message::Reply(timer, Reply::TimeUp));
    let asked = take_asked(&mut page);
    assert_eq!((asked.closed, asked.timer), (vec![socket], None));
}

#[test]
fn a_player_who_watches_a_replay_keeps_their_seat_and_is_called_back_for_the_next_round() {
    let (mut page, socket, timer) = seated();
    let replay = Replay::unplayed(campaign::stage(1), Options::seeded(1));
    page.send(Message::Room(RoomMessage::WatchReplay(
        replay.clone().into(),
    )));
    page.send(Message::Visited(Route::Kitchen));
    assert!(page.session().is_watching() && take_asked(&mut page).closed.is_empty());

    hear(
        &mut page,
        socket,
        &FromRoom::Kitchen {
            round: 2,
            starts: 3000,
            replay: replay.code(),
        },
    );
    page.send(Message::Reply(timer, Reply::TimeUp));
    assert!(page.app.session().is_none());
}

/// Closes each socket before it opens, until the app asks the server why. Returns that request, with
/// the latest socket and timer.
fn fail_sockets(page: &mut Page, mut socket: RequestId, mut timer: RequestId) -> [RequestId; 3] {
    for _ in 0..5 {
        page.send(Message::Reply(socket, Reply::SocketClosed));
        page.now += 500.0;
        page.send(Message::Reply(timer, Reply::TimeUp));
        let asked = take_asked(page);
        (socket, timer) = (asked.socket.unwrap().0, asked.timer.unwrap());
        if let Some(request) = asked.http {
            return [request, socket, timer];
        }
    }
    panic!("the server was never asked");
}

#[test]
fn sockets_count_as_blocked_only_while_the_server_answers_plain_requests_and_none_opens() {
    let (mut page, mut socket, mut timer) = seated();
    for (body, is_blocked) in [
        (None, false),
        (Some("Bad Gateway"), false),
        (Some(r#"{"error": "server_full", "message": ""}"#), false),
        (Some(r#"{"error": "no_websocket", "message": ""}"#), true),
    ] {
        let request;
        [request, socket, timer] = fail_sockets(&mut page, socket, timer);
        let response = body.map(|body| HttpResponse {
            status: 400,
            body: body.into(),
        });
        page.send(Message::Reply(request, Reply::Http(response)));
        assert_eq!(page.app.room().unwrap().are_sockets_blocked(), is_blocked);
    }
    page.send(Message::Reply(socket, Reply::SocketOpened));
    assert!(!page.app.room().unwrap().are_sockets_blocked());
}

#[test]
fn levels_are_sent_only_if_their_message_is_within_the_servers_limit() {
    let (mut page, ..) = seated();
    let mut choose = |level_bytes| {
        let choices = serde_json::json!({
            "knockout": false, "assists": false, "locked": false, "typed_names": false,
            "levels": vec!["R".repeat(level_bytes); MAX_LEVELS],
        });
        let choices: Choices = serde_json::from_value(choices).unwrap();
        page.send(Message::Room(RoomMessage::Choose(choices)));
        take_asked(&mut page)
    };
    let largest = choose(MAX_LEVELS_BYTES / MAX_LEVELS);
    assert!(serde_json::to_string(&largest.sent[0]).unwrap().len() <= MAX_BYTES);
    let too_large = choose(MAX_LEVELS_BYTES / MAX_LEVELS + 1);
    assert!(too_large.sent.is_empty() && too_large.were_levels_refused);
}
