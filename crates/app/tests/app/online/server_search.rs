//! Finding out whether the site has a server, when the first tries fail.

use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::online::ServerSearch;
use chefdash_app::request::{HttpResponse, Reply, Request, RequestId};
use chefdash_app::route::Route;
use chefdash_app::{Effect, Loaded, Message};

fn searching() -> Page {
    let mut page = Page::open(&Browser::default());
    let search = ServerSearch::new(|address| Some(address.into()));
    page.send(Message::SearchForServer(Loaded::new(search)));
    page
}

fn take_request(page: &mut Page) -> Option<(RequestId, Request)> {
    page.other_effects
        .drain(..)
        .find_map(|effect| match effect {
            Effect::Request(id, request) => Some((id, request)),
            _ => None,
        })
}

fn answer(page: &mut Page, response: Option<(u16, &str)>) {
    let Some((id, Request::Http(request))) = take_request(page) else {
        panic!("the file was not asked for");
    };
    assert_eq!(request.url, "online.json");
    let response = response.map(|(status, body)| HttpResponse {
        status,
        body: body.into(),
    });
    page.send(Message::Reply(id, Reply::Http(response)));
}

/// Ends the timer that the search has set, and returns its length.
fn wait_out_timer(page: &mut Page) -> f64 {
    let Some((id, Request::Timer(ms))) = take_request(page) else {
        panic!("no retry is due");
    };
    page.send(Message::Reply(id, Reply::TimeUp));
    ms
}

#[test]
fn the_search_goes_on_after_any_failure_until_the_site_has_answered() {
    let mut page = searching();
    let failures = [None, Some((502, "Bad Gateway")), Some((200, "<html>"))];
    let waits = failures.map(|failure| {
        answer(&mut page, failure);
        wait_out_timer(&mut page)
    });
    assert_eq!(waits, [1000.0, 2000.0, 4000.0]);
    answer(&mut page, Some((200, r#"{"server": "./"}"#)));
    assert!(take_request(&mut page).is_none());
    let server = &page.app.server_search().unwrap().server;
    assert_eq!(server.as_deref(), Some("./"));
}

#[test]
fn a_site_that_says_that_it_has_no_server_is_not_asked_again() {
    let mut page = searching();
    answer(&mut page, Some((200, r#"{"server": null}"#)));
    page.send(Message::Visited(Route::Together));
    assert!(take_request(&mut page).is_none());
}

#[test]
fn a_retry_waits_for_a_round_to_end() {
    let mut page = searching();
    answer(&mut page, None);
    page.send(Message::Visited(Route::Kitchen));
    wait_out_timer(&mut page);
    assert!(take_request(&mut page).is_none());
    page.send(Message::Visited(Route::Results));
    answer(&mut page, None);
}
