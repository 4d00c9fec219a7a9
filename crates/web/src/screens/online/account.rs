//! The screen at `#/online`, with the player's account, clubs and devices. It also handles
//! `#/online/club/ID`, `#/online/invite/CODE`, `#/online/pair/CODE` and `#/online/join/CODE`.

use super::controls::{confirm_and_run, fetched, form, run_on_click, small};
use super::net::{self, Net, describe};
use super::{clubs, joining, recovery};
use crate::state::{self, Navigate, with_client};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, derived, dialog, el, hint, icon_button, link, live, panel, players_text,
    untracked,
};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::rounds::facts;
use crate::widgets::menu::server_info;
use crate::widgets::menu::sharing::invitation::{invitation, word};
use crate::widgets::menu::sharing::{join_code, share};
use chefdash_app::online::{Failure, Result, SyncReport};
use chefdash_app::route::Route;
use chefdash_formats::wire::endpoints::{
    CreatePairingCode, DeleteMe, DownloadMyData, RemoveDevice, ShowMe,
};
use chefdash_formats::wire::{Device, ErrorCode, Me, Pairing};
use chefdash_texts::Phrase;
use chefdash_texts::online::*;

pub fn home() -> Route {
    Route::Online(String::new())
}

/// Draws the screen. `standing` holds whether there is a server, and the player's id on it.
pub fn view(net: &'static Net, rest: &str, standing: Watched<(bool, Option<String>)>) -> El {
    let (page, rest) = rest.split_once('/').unwrap_or_default();
    let (page, id) = (page.to_ascii_lowercase(), word(rest));
    // A join code may be in any script. A chat may have added a query to its link.
    let linked_join_code = rest
        .split(['?', '&'])
        .next()
        .filter(|_| page == "join")
        .map(String::from);
    let back = if page.is_empty() || page == "join" {
        Route::Home
    } else {
        home()
    };
    let is_removed = derived(move || net.is_removed());
    let body = live("div.columns", move || {
        let ((has_server, player), is_removed) = (standing.get(), is_removed.get());
        let has_joined = player.is_some() && !is_removed;
        if has_server && let Some(code) = &linked_join_code {
            join_code::remember(code);
        }
        untracked(&|| match page.as_str() {
            _ if !has_server => vec![hint("warning", NO_SERVER.t())],
            "pair" => {
                let pair = joining::other_device(net, &id, || home().redirect());
                vec![pair.children(joining::what_is_sent())]
            }
            "invite" if !has_joined => vec![
                joining::offer(net, INVITED.t(), Some(id.clone())),
                joining::other_device(net, "", || {}),
            ],
            _ if !has_joined => {
                let why = if player.is_some() { REMOVED } else { TOGETHER };
                vec![
                    joining::offer(net, why.t(), None),
                    joining::other_device(net, "", || {}),
                ]
            }
            "invite" => vec![clubs::invited(net, &id)],
            "club" => vec![clubs::page(net, &id)],
            _ => vec![
                el("div.stack").children([card(net), clubs::list(net)]),
                el("div.stack").children([devices(net), data()]),
            ],
        })
    });
    screen("online", title(&home()), Some(back))
        .class("online")
        .children([recovery::after_joining(net), body])
}

/// Offers to use the typed name online too, while the two differ. It is never sent without that.
pub fn name_offer(net: &'static Net) -> El {
    let names = derived(move || {
        let (typed, online) = (state::progress().name()?.to_owned(), net.account()?.name);
        (typed != online).then_some((typed, online))
    });
    live("div.online-part", move || {
        let offer = names.get().map(|(typed, online)| {
            let agree = button("people", &USE_NAME.fill(&[&typed]))
                .class("small")
                .attr("data-action", "use-name");
            let agree = run_on_click(agree, move || {
                let typed = typed.clone();
                with_client(async move |client| client.rename(typed).await)
            });
            el("div.stack.names-a-player")
                .children([el("p.muted").text(&OTHER_NAME.fill(&[&online])), agree])
        });
        Vec::from_iter(offer)
    })
}

fn card(net: &'static Net) -> El {
    let name = derived(|| net.account().unwrap_or_default().name);
    wasm_bindgen_futures::spawn_local(with_client(async |client| _ = client.me().await));
    let who = live("div.stack", move || {
        let name = name.get();
        let rename = form([words::NAME, RENAME], &name, |typed| {
            with_client(async |client| client.rename(typed).await)
        });
        vec![
            el("div.who").children([facts::face(&name), el("h2").child(players_text(&name))]),
            rename,
        ]
    });
    let status = live("div.stack", move || {
        let unsent = net.account().map_or(0, |account| account.outbox.len());
        let last_sync = match net.last_sync.get() {
            None => vec![hint("retry", SYNCING.t())],
            Some(report) => sync_status(&report),
        };
        last_sync
            .into_iter()
            .chain((unsent > 0).then(|| hint("upload", &UNSENT.fill(&[&unsent]))))
            .collect()
    });
    let gallery = Route::Gallery(String::new());
    let ways = [
        (Route::Daily, "calendar"),
        (Route::Rush, "bolt"),
        (gallery, "globe"),
    ];
    let ways = ways.map(|(route, glyph)| link(&route, glyph, title(&route)).class("small"));
    el("section.panel").children([
        who,
        name_offer(net),
        status.attr("role", "status"),
        server_info::operators_words(),
        recovery::reminder(net),
        el("div.row").children(ways),
    ])
}

/// Describes the last sync. There is one line if all went well or the server is unreachable, and
/// otherwise one line for each part that failed.
fn sync_status(report: &SyncReport) -> Vec<El> {
    let parts = [
        (PART_PROGRESS, &report.progress, PROGRESS_FULL),
        (PART_WORKS, &report.works, LIBRARY_FULL),
        (PART_ROUNDS, &report.rounds, AWAY),
    ];
    match (report.failures().next(), &report.progress) {
        (None, _) => vec![hint("check", SYNCED.t())],
        (_, Err(Failure::Away)) if report.works == report.progress => {
            vec![hint("clock", WILL_SYNC.t())]
        }
        (_, Err(failure)) if report.works == report.progress && !failure.is(ErrorCode::Full) => {
            vec![hint("warning", &describe(failure))]
        }
        _ => {
            let line = |(part, outcome, if_full): (Phrase, &Result, Phrase)| {
                let failure = outcome.as_ref().err()?;
                let cause = if failure.is(ErrorCode::Full) {
                    if_full.t().into()
                } else {
                    describe(failure)
                };
                Some(hint("warning", &PART_FAILED.fill(&[&part.t(), &cause])))
            };
            parts.into_iter().filter_map(line).collect()
        }
    }
}

fn devices(net: &'static Net) -> El {
    let list = fetched(
        net,
        || ShowMe,
        move |me: Me| vec![el("ul.roster").children(me.devices.into_iter().map(device))],
    );
    let add = run_on_click(
        // The recovery code is hidden when the pairing code is shown, so that the player cannot
        // confuse the two.
        small("plus", ADD_DEVICE, "pair")
            .class("primary")
            .click(|| net.has_just_joined.update(false)),
        async move || {
            let Pairing {
                code, link_code, ..
            } = net::call(CreatePairingCode, ()).await?;
            let route = Route::Online(format!("pair/{}", link_code.as_ref().unwrap_or(&code)));
            let body = || {
                el("div.stack").children([
                    el("p").text(PAIR_HOW.t()),
                    invitation("", Some(&code), &route),
                ])
            };
            dialog::open_with_dismiss_handler(ADD_DEVICE.t(), &body, || home().show());
            Ok(())
        },
    );
    let enter_code = small("link", ENTER_CODE, "enter-code").click(move || {
        dialog::open(ENTER_CODE.t(), || {
            joining::code_form(net, "", dialog::close_all)
        })
    });
    panel("link", DEVICES.t()).children([
        el("p.muted").text(ONE_SAVE.t()),
        list,
        el("div.row").children([add, enter_code, recovery::renew_button(net)]),
    ])
}

fn device(Device { id, added, current }: Device) -> El {
    let date = js_sys::Date::new(&(added as f64).into());
    let date = String::from(
        date.to_locale_date_string(words::language(), &wasm_bindgen::JsValue::UNDEFINED),
    );
    let label = if current { THIS_DEVICE } else { OTHER_DEVICE }.t();
    let words = if current {
        [SIGN_OUT, SIGN_OUT_ASK]
    } else {
        [REMOVE_DEVICE, REMOVE_DEVICE_ASK]
    };
    let remove = confirm_and_run(icon_button("trash", words[0].t()), words, move || {
        let removal = RemoveDevice { device: id.clone() };
        with_client(async move |client| {
            if current {
                client.leave(&removal).await
            } else {
                client.call(&removal, &()).await
            }
        })
    });
    el("li").children([
        el("span").children([el("b").text(label), el("small").text(&ADDED.fill(&[&date]))]),
        remove,
    ])
}

fn data() -> El {
    let download = run_on_click(small("download", DOWNLOAD, "download"), async move || {
        share::download(
            "chefdash-online.json",
            &net::call(DownloadMyData, ()).await?,
        );
        Ok(())
    });
    let delete = confirm_and_run(
        small("trash", DELETE_ME, "delete-me"),
        [DELETE_ME, DELETE_ME_ASK],
        || with_client(async |client| client.leave(&DeleteMe).await),
    );
    panel("lock", YOUR_DATA.t())
        .children(joining::what_is_sent())
        .child(el("div.row").children([download, delete]))
}
