//! Draws the list of the player's clubs, and one club's page with its week, its invitation and its
//! members.

use super::account::home;
use super::board;
use super::controls::{confirm_and_run, fetched, form, run_on_click, small};
use super::net::{self, Net};
use crate::platform;
use crate::state::Navigate;
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, dialog, el, empty_link, hint, icon, icon_button, live, panel, players_text,
};
use crate::widgets::menu::dates;
use crate::widgets::menu::pager::pager;
use crate::widgets::menu::rounds::facts;
use crate::widgets::menu::sharing::invitation::invitation;
use crate::widgets::menu::sharing::share;
use chefdash_app::online::Result;
use chefdash_app::route::Route;
use chefdash_formats::wire::endpoints::*;
use chefdash_formats::wire::{Club, Clubs, Code, Member, Naming, Week};
use chefdash_rules::modes::daily::Day;
use chefdash_texts::Phrase;
use chefdash_texts::clubs::*;
use chefdash_texts::online::CODE;

fn route(club: &Club) -> Route {
    Route::Online(format!("club/{}", club.id))
}

async fn refresh_clubs(net: &'static Net) {
    if let Ok(Clubs { clubs }) = net::call(ListClubs, ()).await {
        net.clubs.update(clubs);
    }
}

async fn join_club(net: &'static Net, code: String, go: fn(Route)) -> Result {
    go(route(&net::call(JoinClub, Code { code }).await?));
    refresh_clubs(net).await;
    Ok(())
}

pub fn list(net: &'static Net) -> El {
    let clubs = fetched(
        net,
        || ListClubs,
        move |Clubs { clubs }| {
            let row = |club: &Club| {
                let count = el("small").text(&MEMBER_COUNT.fill(&[&club.members.len()]));
                let words = el("span").children([el("b").child(players_text(&club.name)), count]);
                el("li").child(empty_link("a", &route(club)).children([
                    icon("people"),
                    words,
                    icon("next"),
                ]))
            };
            let drawn = if clubs.is_empty() {
                el("p.muted").text(PITCH.t())
            } else {
                el("ul.roster").children(clubs.iter().map(row))
            };
            net.clubs.update(clubs);
            vec![drawn]
        },
    );
    let create_club_form = form([NEW_NAME, FOUND], "", move |name| async move {
        route(&net::call(CreateClub, Naming { name: Some(name) }).await?).visit();
        refresh_clubs(net).await;
        Ok(())
    });
    panel("people", CLUBS.t()).children([
        clubs,
        form([FRIENDS_CODE, ENTER], "", move |code| {
            join_club(net, code, Route::visit)
        }),
        create_club_form,
    ])
}

pub fn invited(net: &'static Net, code: &str) -> El {
    let accept = form([CODE, ENTER], code, move |code| {
        join_club(net, code, Route::redirect)
    });
    if let Some(submit) = accept.find("button") {
        submit.class("primary");
    }
    panel("people", INVITED.t()).children([el("p").text(MEMBERS_SEE.t()), accept])
}

pub fn page(net: &'static Net, id: &str) -> El {
    let (endpoint, week) = (
        ShowClub { club: id.into() },
        Watched::new(platform::today().week().saturating_sub(1)),
    );
    net.club_filter_id.update(id.into());
    fetched(
        net,
        move || endpoint.clone(),
        move |club: Club| {
            let head = el("div.club-head")
                .child(el("h2").child(players_text(&club.name)))
                .children(invite(net, &club));
            let today = board::panel_for(net, &platform::today().stage(), TODAY, None);
            let left = el("div.stack").child(table(net, &club, &week)).child(today);
            vec![
                head,
                el("div.columns").children([left, members(net, &club)]),
            ]
        },
    )
}

fn invite(net: &'static Net, club: &Club) -> Option<El> {
    club.invitation.as_ref()?;
    let id = club.id.clone();
    let open = button("share", INVITE.t())
        .class("primary")
        .attr("data-action", "invite");
    Some(open.click(move || {
        dialog::open(INVITE.t(), || {
            let (show_club, renewal) = (
                ShowClub { club: id.clone() },
                RenewClubCode { club: id.clone() },
            );
            let code = fetched(
                net,
                move || show_club.clone(),
                |club: Club| {
                    Vec::from_iter(club.invitation.map(|issued| {
                        if (issued.expires as f64) < js_sys::Date::now() {
                            hint("clock", EXPIRED.t())
                        } else {
                            invitation(
                                chefdash_texts::share::JOIN_CLUB.t(),
                                Some(&issued.code),
                                &Route::Online(format!("invite/{}", issued.code)),
                            )
                        }
                    }))
                },
            );
            let renew = run_on_click(small("retry", RENEW, "renew"), move || {
                let renewal = renewal.clone();
                async move { net::call(renewal, ()).await.map(drop) }
            });
            el("div.stack").children([code, el("p.muted").text(CODE_LASTS.t()), renew])
        })
    }))
}

/// Draws the club's table for one week. `week_index` is the week's number, counted from 0.
fn table(net: &'static Net, club: &Club, week_index: &Watched<u32>) -> El {
    let id = club.id.clone();
    let endpoint = {
        let week_index = week_index.clone();
        move || ShowWeek {
            club: id.clone(),
            week: Some(week_index.get() + 1),
        }
    };
    let pages = live("div", {
        let week_index = week_index.clone();
        move || {
            // Weeks start on Monday, and week 1 began before day 1. So week `n` starts on day `7n -
            // 9`, except that the first week is shown as starting on day 1.
            let monday = Day(((week_index.get() + 1) * 7).saturating_sub(9).max(1));
            let last = platform::today().week().saturating_sub(1);
            vec![pager(
                &WEEK_OF.fill(&[&dates::name(monday, dates::SHORT)]),
                &week_index,
                last,
                [EARLIER, LATER],
            )]
        }
    });
    let rows = fetched(net, endpoint, move |week: Week| {
        let heads = [words::NAME, DAYS, words::ORDERS, TAKINGS]
            .map(|head| el("th").attr("scope", "col").text(head.t()));
        let rows = week.rows.iter().map(|row| {
            let played = row.dailies.iter().filter(|daily| **daily > 0).count();
            let pips = row.dailies.iter().enumerate().map(|(day, &orders)| {
                el("i")
                    .flag("data-on", orders > 0)
                    .flag("data-late", row.late_dailies.get(day) == Some(&true))
            });
            let late_orders: i64 = (row.dailies.iter().zip(&row.late_dailies))
                .filter_map(|(orders, is_late)| is_late.then_some(orders))
                .sum();
            let late_part =
                (late_orders > 0).then(|| el("small.late").text(&LATE_PART.fill(&[&late_orders])));
            el("tr")
                .flag("data-you", net.player().as_ref() == Some(&row.player))
                .children([
                    el("th").attr("scope", "row").child(players_text(&row.name)),
                    el("td").child(
                        el("span.pips")
                            .attr("role", "img")
                            .label(&format!("{played}/7"))
                            .children(pips),
                    ),
                    el("td")
                        .text(&words::number(row.orders))
                        .children(late_part),
                    el("td")
                        .text(&words::number(row.takings))
                        .children(row.late_takings.then(|| el("small.late").text(LATE.t()))),
                ])
        });
        let table = el("table.scores.week").label(WEEK.t()).children([
            el("thead").child(el("tr").children(heads)),
            el("tbody").children(rows),
        ]);
        let legend = table
            .find(".late")
            .map(|_| el("p.muted").text(LATE_MEANS.t()));
        [table].into_iter().chain(legend).collect()
    });
    let (id, week_index) = (club.id.clone(), week_index.clone());
    let csv = club.invitation.as_ref().map(|_| {
        run_on_click(small("download", SPREADSHEET, "csv"), move || {
            let (club, number) = (id.clone(), week_index.peek() + 1);
            let file = DownloadWeek {
                club,
                week: Some(number),
            };
            async move {
                // Excel needs a byte order mark to read the file as UTF-8.
                share::download(
                    &format!("chefdash-week-{number}.csv"),
                    &["\u{feff}", &net::call(file, ()).await?].concat(),
                );
                Ok(())
            }
        })
    });
    panel("calendar", WEEK.t())
        .children([pages, rows, el("p.muted").text(WEEK_COUNTS.t())])
        .children(csv)
}

fn members(net: &'static Net, club: &Club) -> El {
    // The server sends a club's invitation only to its owner.
    let (you, is_owner) = (net.player().unwrap_or_default(), club.invitation.is_some());
    let removal = |member: &str| RemoveMember {
        club: club.id.clone(),
        member: member.into(),
    };
    let row = |Member { id, name }: &Member| {
        let role = (*id == club.owner).then(|| el("small").text(OWNER.t()));
        let dismiss = (is_owner && *id != you).then(|| {
            remove(
                icon_button("trash", &REMOVE_NAMED.fill(&[name])),
                [REMOVE, REMOVE_ASK],
                removal(id),
                false,
            )
        });
        el("li")
            .children([
                facts::face(name),
                el("span")
                    .child(el("b").child(players_text(name)))
                    .children(role),
            ])
            .children(dismiss)
    };
    let leave = remove(
        small("back", LEAVE, "leave"),
        [LEAVE, LEAVE_ASK],
        removal(&you),
        true,
    );
    let close = is_owner.then(|| {
        remove(
            small("trash", CLOSE, "close-club"),
            [CLOSE, CLOSE_ASK],
            CloseClub {
                club: club.id.clone(),
            },
            true,
        )
    });
    panel("people", MEMBERS.t()).children([
        el("ul.roster").children(club.members.iter().map(row)),
        el("div.row").child(leave).children(close),
    ])
}

/// Makes `control` ask for confirmation and then call `deletion`. Set `leaves` if that takes the
/// player out of the club, so that the club's page closes.
fn remove(
    control: El,
    words: [Phrase; 2],
    deletion: impl Endpoint<Body = ()> + Clone + 'static,
    leaves: bool,
) -> El {
    confirm_and_run(control, words, move || {
        let deletion = deletion.clone();
        async move {
            net::call(deletion, ()).await?;
            if leaves {
                home().redirect();
            }
            Ok(())
        }
    })
}
