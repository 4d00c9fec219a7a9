//! Draws the Food Truck's shop, which opens between shifts.

use super::KitchenElements;
use crate::kitchen::curtain::Curtain;
use crate::kitchen::extra::{Extra, PlaySender};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, derived, el, icon, icon_button, live, notice, screen_reader_text, watch,
};
use crate::widgets::art;
use crate::widgets::menu::tap_guard;
use crate::widgets::menu::trucks::truck::{self, figure};
use crate::widgets::names::Named;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_rules::modes::truck::{Deal, MAX_RECIPES, MenuItem, Run, SLOTS};
use chefdash_rules::round::{Event, Input};
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::Phrase;
use chefdash_texts::truck_shop::*;

#[derive(Clone, PartialEq)]
struct ShopState {
    run: Run,
    watched: bool,
    /// The choice that the replay being watched is about to make.
    coming: Option<Input>,
}

struct Shop(Watched<Option<ShopState>>);

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    session.round.run()?;
    let shop_state = Watched::new(None::<ShopState>);
    let sender = parts.sender.clone();
    let body = live("div.stack", {
        let shop_state = shop_state.clone();
        move || {
            shop_state.get().map_or(Vec::new(), |current| {
                Page {
                    shop_state: &current,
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
            watched: session.is_watching(),
            coming: session.coming_choice(),
        }));
        if let Some(run) = run {
            sound::stop_music();
            if events.contains(&Event::Dealt) {
                sound::play(Cue::Buy);
                notice::mention(&LEFT_TO_SPEND.fill(&[&words::coins(run.purse.0)]));
            }
        }
    }
}

struct Page<'a> {
    shop_state: &'a ShopState,
    sender: &'a PlaySender,
}

impl Page<'_> {
    fn view(&self) -> Vec<El> {
        let run = &self.shop_state.run;
        let cleared = el("div").children([
            el("h2").text(
                &if run.stop().boss {
                    KNOCKED_OUT
                } else {
                    CLEARED
                }
                .fill(&[&(run.shift + 1)]),
            ),
            el("small").text(&TOOK.fill(&[&figure(run.takings), &figure(run.quota())])),
        ]);
        let purse = el("span.pill.wallet").children([
            icon("coin"),
            screen_reader_text(TO_SPEND.t()),
            el("b")
                .attr("data-stat", "purse")
                .num("data-value", run.purse.0)
                .text(&figure(run.purse)),
        ]);
        let pause = icon_button("pause", chefdash_texts::kitchen_hud::PAUSE.t())
            .click(self.sender.sends(PlayMessage::Pause));
        let next = el("section.panel.next-stop").children([
            truck::route(run.setup, &run.route, Some(run.shift + 1)),
            truck::stop(run, run.shift + 1),
        ]);
        let quota = el("small").text(&DRIVE_FOR.fill(&[&figure(run.next_quota())]));
        let drive = self
            .control(
                button("truck", "").child(el("span").text(DRIVE.t()).child(quota)),
                Deal::Drive,
            )
            .class("primary")
            .class("big");
        let aisles = [[self.for_sale(), self.owned()], [next, self.menu()]];
        vec![
            el("header.floating").children([pause, cleared, purse]),
            el("div.aisles").children(aisles.map(|aisle| el("div.stack").children(aisle))),
            el("footer.floating").child(drive),
        ]
    }

    fn for_sale(&self) -> El {
        let offers = self
            .shop_state
            .run
            .shop
            .iter()
            .flat_map(|shop| shop.gadgets)
            .zip(0..);
        let cards = offers.map(|(gadget, place)| match gadget {
            Some(gadget) => {
                truck::card(gadget, 0).child(self.priced("", BUY, Deal::Buy(place), gadget.name()))
            }
            None => el("li.gadget.sold").text(SOLD.t()),
        });
        let heading = el("div.shelf").children([
            el("h3").text(FOR_SALE.t()),
            self.priced("retry", REROLL, Deal::Reroll, ""),
        ]);
        let is_full = !self.shop_state.run.has_room_for(Deal::Buy(0));
        el("section.panel")
            .children([heading, el("ul.gadgets").children(cards)])
            .children(is_full.then(|| el("small").text(SLOTS_FULL.t())))
    }

    fn owned(&self) -> El {
        let owned = &self.shop_state.run.gadgets;
        let cards = owned.iter().zip(0..).map(|(held, slot)| {
            truck::card(held.gadget, held.count).child(self.priced(
                "",
                SELL,
                Deal::Sell(slot),
                held.gadget.name(),
            ))
        });
        el("section.panel")
            .child(el("h3").text(&YOUR_GADGETS.fill(&[&owned.len(), &SLOTS])))
            .child(if owned.is_empty() {
                el("p.muted").text(NO_GADGETS.t())
            } else {
                el("ul.gadgets").children(cards)
            })
    }

    fn menu(&self) -> El {
        let run = &self.shop_state.run;
        let row = |item: &MenuItem, deals: &[(Phrase, Deal)]| {
            let buttons = deals
                .iter()
                .map(|&(label, deal)| self.priced("", label, deal, &truck::layer_names(item)));
            truck::recipe(item).child(el("div.row").children(buttons))
        };
        let known = run.menu.iter().zip(0..).map(|(item, place)| {
            row(
                item,
                &[(IMPROVE, Deal::Improve(place)), (DROP, Deal::Drop(place))],
            )
        });
        let offers = run.shop.iter().flat_map(|shop| &shop.recipes).zip(0..);
        let new = offers
            .filter_map(|(item, place)| Some(row(item.as_ref()?, &[(LEARN, Deal::Learn(place))])));
        el("section.panel").children([
            el("h3").text(&YOUR_MENU.fill(&[&run.menu.len(), &MAX_RECIPES])),
            el("small").text(STARS_PAY.t()),
            el("ul.recipes").children(known),
            el("h3").text(NEW_RECIPES.t()),
            el("ul.recipes").children(new),
        ])
    }

    /// Draws a deal's button with its price. `thing` tells a screen reader what is being bought or
    /// sold.
    fn priced(&self, glyph: &str, label: Phrase, deal: Deal, thing: &str) -> El {
        let price = self.shop_state.run.price(deal).unwrap_or_default();
        let sign = if matches!(deal, Deal::Sell(_)) {
            "+"
        } else {
            ""
        };
        let cost = match deal {
            Deal::Improve(_) if !self.shop_state.run.has_room_for(deal) => {
                el("span.coins").child(icon("star")).text(BEST.t())
            }
            _ => el("span.coins")
                .child(icon("coin"))
                .text(sign)
                .text(&figure(price)),
        };
        let control = button(glyph, label.t())
            .class("small")
            .children([screen_reader_text(&format!(" {thing} ")), cost]);
        let control = if matches!(deal, Deal::Buy(_)) {
            control.class("primary")
        } else {
            control
        };
        self.control(control, deal)
    }

    /// Makes `control` the button for `deal`. If the deal cannot be made, the button can still take
    /// the focus, and says why when it is pressed.
    fn control(&self, control: El, deal: Deal) -> El {
        let (run, sender) = (&self.shop_state.run, self.sender.clone());
        let (kind, place) = deal.parts();
        let control = control
            .attr("data-deal", Deal::KINDS[kind].0)
            .num("data-place", place.unwrap_or(0).into());
        control.set_bool("aria-disabled", !run.allows(deal));
        if self.shop_state.watched {
            let control = control.flag("disabled", true).flag(
                "data-coming",
                self.shop_state.coming == Some(Input::Deal(deal)),
            );
            wasm_bindgen_futures::spawn_local({
                let control = control.clone();
                async move {
                    if control.is("[data-coming]") {
                        control.reveal();
                    }
                }
            });
            return control;
        }
        let refusal = match deal {
            _ if run.allows(deal) => None,
            _ if run.has_room_for(deal) => {
                Some(TOO_DEAR.fill(&[&figure(run.price(deal).unwrap_or_default() - run.purse)]))
            }
            Deal::Buy(_) => Some(SLOTS_FULL.t().into()),
            Deal::Learn(_) => Some(MENU_FULL.t().into()),
            Deal::Improve(_) => Some(AT_ITS_BEST.t().into()),
            _ => Some(MENU_SHORT.t().into()),
        };
        control.click(move || match &refusal {
            Some(why) => notice::toast(why),
            None => sender.send(PlayMessage::Deal(deal)),
        })
    }
}
