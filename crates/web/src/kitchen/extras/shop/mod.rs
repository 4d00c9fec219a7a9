//! Draws the Food Truck's shop, which opens between shifts. Each of its shelves has a file here.

mod controls;
mod gadgets;
mod recipes;
mod roads;

use super::KitchenElements;
use crate::kitchen::curtain::Curtain;
use crate::kitchen::extra::{Extra, PlaySender};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, derived, el, icon_button, live, notice, screen_reader_text, watch,
};
use crate::widgets::art;
use crate::widgets::menu::tap_guard;
use crate::widgets::menu::trucks::truck::{self, figure};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_rules::modes::truck::{Deal, Hands, MOST_INTEREST, Run, SAVED_FOR_A_DOLLAR, Wages};
use chefdash_rules::round::{Event, Input};
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::truck_shop::*;
use chefdash_texts::truck_wages as wages;

#[derive(Clone, PartialEq)]
struct ShopState {
    run: Run,
    hands: Hands,
    watched: bool,
    /// The choice that the replay being watched is about to make.
    coming: Option<Input>,
}

struct Shop(Watched<Option<ShopState>>);

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    session.round.run()?;
    let shop_state = Watched::new(None::<ShopState>);
    let (sender, chosen) = (parts.sender.clone(), Watched::new(None));
    let body = live("div.stack", {
        let shop_state = shop_state.clone();
        move || {
            shop_state.get().map_or(Vec::new(), |current| {
                Page {
                    shop_state: &current,
                    run: &current.run,
                    chosen: &chosen,
                    sender: &sender,
                }
                .view()
            })
        }
    });
    let root = el("div.truck-shop")
        .attr("role", "dialog")
        .attr("tabindex", "-1")
        .label(SHOP.t());
    let takes_input = derived({
        let shop_state = shop_state.clone();
        move || {
            shop_state
                .get()
                .is_some_and(|shop_state| !shop_state.watched)
        }
    });
    watch({
        let root = root.clone();
        move || {
            if takes_input.get() {
                tap_guard::raise(&root);
            }
        }
    });
    parts.root.append(
        &root
            .children([art::picture("img.scene", "scenes/truck"), body])
            .bind({
                let shop_state = shop_state.clone();
                move |element| {
                    let (is_open, was_open) = (shop_state.get().is_some(), !element.is("[hidden]"));
                    element.set_flag("hidden", !is_open);
                    if is_open && !was_open {
                        element.focus();
                    }
                }
            }),
    );
    Some(Box::new(Shop(shop_state)))
}

impl Extra for Shop {
    fn play(&mut self, session: &Session, events: &[Event]) {
        let run = session
            .round
            .run()
            .filter(|_| Curtain::of(session) == Curtain::Offer);
        self.0.update(run.map(|run| ShopState {
            run: run.clone(),
            hands: Hands::of(&session.round),
            watched: session.is_watching(),
            coming: session.coming_choice(),
        }));
        if let Some(run) = run {
            sound::stop_music();
            if events.contains(&Event::Dealt) {
                sound::play(Cue::Buy);
                notice::mention(&LEFT_TO_SPEND.fill(&[&truck::money(run.setup, run.purse)]));
            }
        }
    }
}

struct Page<'a> {
    shop_state: &'a ShopState,
    run: &'a Run,
    /// The id of the truck's gadget that the player has tapped, to read or move it.
    chosen: &'a Watched<Option<&'static str>>,
    sender: &'a PlaySender,
}

impl Page<'_> {
    fn view(&self) -> Vec<El> {
        let quota = el("small").text(&DRIVE_FOR.fill(&[&figure(self.run.next_stop().quota)]));
        let drive = button("truck", "").child(el("span").text(DRIVE.t()).child(quota));
        let drive = self
            .control(drive, Deal::Drive)
            .class("primary")
            .class("big");
        let wages = self
            .run
            .shop
            .as_ref()
            .and_then(|shop| shop.wages)
            .map(wages_line);
        let shelves = [self.roads(), self.for_sale(), self.owned(), self.menu()];
        vec![
            self.header(),
            el("div.aisles").children(wages).children(shelves),
            el("footer.floating").child(drive),
        ]
    }

    fn header(&self) -> El {
        let run = self.run;
        let heading = if run.stop.boss { KNOCKED_OUT } else { CLEARED };
        let took = match run
            .ended
            .last()
            .map(|ended| ended.bounty)
            .filter(|bounty| bounty.0 > 0)
        {
            Some(bounty) => TOOK_WITH_BONUS.fill(&[&figure(run.takings), &figure(bounty)]),
            None => TOOK.fill(&[&figure(run.takings), &figure(run.quota())]),
        };
        let cleared = el("div").children([
            el("h2").text(&heading.fill(&[&(run.shift() + 1)])),
            el("small").text(&took),
        ]);
        let purse = el("span.pill.wallet").children([
            truck::money_icon(run.setup),
            screen_reader_text(TO_SPEND.t()),
            el("b")
                .attr("data-stat", "purse")
                .num("data-value", run.purse)
                .text(&words::number(run.purse)),
        ]);
        let pause = icon_button("pause", chefdash_texts::kitchen_hud::PAUSE.t())
            .click(self.sender.sends(PlayMessage::Pause));
        el("header.floating").children([pause, cleared, purse])
    }
}

/// Names each part of the wages, and then says how interest is earned.
fn wages_line(paid: Wages) -> El {
    let parts = [
        (wages::BASE, paid.base),
        (wages::WELL_BEATEN, paid.well_beaten),
        (wages::NO_SLIPS, paid.no_slips),
        (wages::ROAD, paid.road),
        (wages::GADGETS, paid.gadgets),
        (wages::INTEREST, paid.interest),
        (wages::RENT, paid.rent),
    ];
    let named = parts.into_iter().filter(|&(_, amount)| amount > 0);
    let named = Vec::from_iter(named.map(|(name, amount)| {
        name.fill(&[&truck::dollars(amount)])
            .replace(" +", "\u{a0}+")
    }));
    let [step, one, most] = [SAVED_FOR_A_DOLLAR, 1, MOST_INTEREST].map(truck::dollars);
    el("p.wages").children([
        el("b").text(&named.join(" · ")),
        el("span").text(&wages::INTEREST_RULE.fill(&[&step, &one, &most])),
    ])
}
