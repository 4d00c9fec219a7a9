//! Draws the foot of the page: the tab bar, and the notices above it.

use super::frame_warning;
use crate::platform;
use crate::state::{self, Navigate, OnlinePart};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, el, empty_link, hint, icon, icon_button, live, page, watch};
use crate::widgets::frame::{self, title};
use crate::widgets::menu::new_tab::{new_tab_link, own_tab_link};
use crate::widgets::menu::online;
use crate::widgets::menu::sharing::transfer;
use crate::widgets::{launch, names};
use chefdash_app::play::PlayMessage;
use chefdash_app::route::Route;
use chefdash_app::store::{CurrentRound, Trouble};
use chefdash_rules::modes::{Mode, campaign};
use chefdash_texts::dock::*;

/// The things that can put the save at risk, most urgent first.
#[derive(Clone, Copy, PartialEq)]
enum Warning {
    SiteMoved,
    Save(Trouble),
    InAnotherSitesFrame,
}

pub fn view() -> El {
    let dismissed = Watched::default();
    let is_frame_warning_due = frame_warning::is_due();
    live("div", move || {
        draw(dismissed.clone(), is_frame_warning_due.clone())
    })
}

fn draw(dismissed: Watched<Vec<Warning>>, is_frame_warning_due: Watched<bool>) -> Vec<El> {
    // Reading the language makes the dock redraw whenever the language changes.
    state::language();
    // When the service worker finds that the site has moved, `boot.js` puts the new address in
    // `data-moved` and fires `chefdash:moved`. That can happen before or after the dock is drawn.
    let new_address = || page::root().get("data-moved");
    let moved = Watched::new(new_address());
    platform::on_window("chefdash:moved", {
        let moved = moved.clone();
        move |_| moved.set(new_address())
    });
    let notices = el("aside.notices").label(NOTICES.t()).children([
        live("div", move || {
            draw_most_urgent_warning(moved.get(), is_frame_warning_due.get(), dismissed.clone())
        }),
        draw_unfinished_round_notice(),
        online::slot(OnlinePart::Notice),
    ]);
    page::on_resize(&[&notices], Box::new(frame::measure_notices));
    vec![el("div.dock").children([notices, draw_tab_bar()])]
}

fn draw_tab_bar() -> El {
    let routes = [
        Route::Home,
        Route::map(campaign::ID),
        Route::Shop,
        Route::Profile,
        Route::Settings,
    ];
    el("nav.tabs").label(TABS.t()).children(routes.map(|route| {
        let name = route.screen();
        empty_link("a", &route)
            .children([icon(name), el("span").text(title(&route))])
            .bind(move |element| {
                element.set(
                    "aria-current",
                    if Route::current().screen() == name {
                        "page"
                    } else {
                        "false"
                    },
                );
            })
    }))
}

fn draw_most_urgent_warning(
    moved_to: Option<String>,
    is_frame_warning_due: bool,
    dismissed: Watched<Vec<Warning>>,
) -> Vec<El> {
    let already_dismissed = dismissed.get();
    let all = [
        moved_to.as_ref().map(|_| Warning::SiteMoved),
        state::trouble().map(Warning::Save),
        // Trouble with the save says more than this warning, and offers the same ways out.
        (is_frame_warning_due && state::trouble().is_none())
            .then_some(Warning::InAnotherSitesFrame),
    ];
    let Some(warning) = all
        .into_iter()
        .flatten()
        .find(|warning| !already_dismissed.contains(warning))
    else {
        return vec![];
    };
    let (text, offers_export, link) = match warning {
        Warning::SiteMoved => (
            MOVED,
            true,
            Some(new_tab_link(&moved_to.unwrap_or_default(), NEW_ADDRESS.t())),
        ),
        Warning::Save(trouble) => {
            let changes_are_not_being_saved =
                matches!(trouble, Trouble::NotSaving | Trouble::Disconnected);
            (
                transfer::describe_trouble(trouble),
                changes_are_not_being_saved,
                own_tab_link(),
            )
        }
        Warning::InAnotherSitesFrame => (FRAMED, true, own_tab_link()),
    };
    let export = offers_export.then(|| {
        button("download", EXPORT.t())
            .class("small")
            .click(transfer::export)
    });
    let dismiss = icon_button("close", words::CLOSE.t()).click(move || {
        if warning == Warning::InAnotherSitesFrame {
            frame_warning::note_as_given();
        }
        let mut all = dismissed.peek();
        all.push(warning);
        dismissed.set(all);
    });
    let message = hint("warning", text.t()).attr("role", "alert");
    vec![
        el("div.notice")
            .flag("data-can-wait", warning == Warning::InAnotherSitesFrame)
            .child(message)
            .child(el("div.row").children(export).children(link).child(dismiss)),
    ]
}

/// Draws the offer to resume or end the round that the save holds as unfinished, if there is one.
fn draw_unfinished_round_notice() -> El {
    // If another tab is playing the round, that tab saves it twice a second. The notice watches
    // only its own text, so that it is not redrawn at every such save.
    let summary = Watched::new(None);
    watch({
        let summary = summary.clone();
        move || {
            let route = Route::current();
            // The Food Truck's screen already has a button that resumes a run.
            let is_already_offered = |round: &CurrentRound| match route {
                Route::Truck(None) => round.stage.mode() == Mode::Truck,
                _ => route == Route::Kitchen,
            };
            summary.update(
                state::current_round()
                    .filter(|round| !is_already_offered(round))
                    .map(|round| {
                        IN_HAND.fill(&[&names::stage(&round.stage), &words::orders(round.orders)])
                    }),
            );
        }
    });
    live("div", move || {
        let offer = summary.get().map(|summary| {
            let resume = button("play", RESUME.t())
                .class("primary")
                .attr("data-action", "resume");
            let end = button("", END.t()).attr("data-action", "finish");
            let choices = [
                resume.click(launch::resume_current),
                end.click(|| state::send(PlayMessage::EndCurrent)),
            ];
            el("div.notice").children([
                hint("pause", &summary).attr("role", "alert"),
                el("div.row").children(choices.map(|choice| choice.class("small"))),
            ])
        });
        offer.into_iter().collect()
    })
}
