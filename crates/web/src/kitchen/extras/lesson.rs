//! Teaches a twist or an attack when the player first meets it. A row of pictures shows the move,
//! and a finger points at the tile to tap.

use super::{KitchenElements, lay_over};
use crate::kitchen::extra::Extra;
use crate::ui::words::Say;
use crate::ui::{El, el, icon, notice, symbol};
use crate::widgets::names::find;
use crate::widgets::{art, guests};
use chefdash_app::play::{Session, SessionState};
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::round::{Order, Round, Tile};
use chefdash_texts::kitchen_line::EITHER;

use chefdash_rules::twists::fight::{Attack, FightState};

struct Tutor {
    card: El,
    finger: El,
    visible_lesson: Option<&'static str>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    // A level with no twists has nothing to teach.
    session.round.level().twists.on().next()?;
    let (card, finger) = (
        el("div.lesson.paper"),
        el("span.face.finger")
            .decor()
            .child(symbol("svg", "finger")),
    );
    parts.counter.append(&card.clone().flag("hidden", true));
    parts.grid.append(&finger.clone().flag("hidden", true));
    Some(Box::new(Tutor {
        card,
        finger,
        visible_lesson: None,
    }))
}

impl Extra for Tutor {
    fn tick(&mut self, session: &Session) {
        let lesson = match session.state {
            SessionState::ShowingLesson { lesson, .. } => Some(lesson),
            _ => None,
        };
        if std::mem::replace(&mut self.visible_lesson, lesson) == lesson {
            return;
        }
        let round = &session.round;
        self.card.set_flag("hidden", lesson.is_none());
        // The finger never points at a tile that is raw, or that is in the row that is about to
        // burn.
        let is_safe = |&layer: &Ingredient| {
            let place = round.place_of(Tile::Fresh(layer));
            let burns = |fight_state: FightState| {
                fight_state.attack == Attack::Fire && fight_state.aimed_at.has(place)
            };
            round.pan().is_none_or(|pan| pan.ready) && !round.fight_state().is_some_and(burns)
        };
        let next = round.next_layer().filter(is_safe);
        self.finger
            .set_flag("hidden", lesson.is_none() || next.is_none());
        if let Some(lesson) = lesson {
            let words = find(chefdash_texts::lesson::BY_ID, lesson);
            let steps = draw_lesson_steps(round, lesson)
                .into_iter()
                .zip(0..)
                .map(|(step, index)| step.var("--i", &index));
            self.card.set("data-lesson", lesson);
            self.card
                .replace([el("div").children(steps), el("b").text(words)]);
            if let Some(layer) = next {
                lay_over(&self.finger, round, round.place_of(Tile::Fresh(layer)));
            }
            notice::mention(words);
        }
    }
}

/// Returns the pictures of a lesson, drawn with the foods of this round.
fn draw_lesson_steps(round: &Round, lesson: &str) -> Vec<El> {
    let order = round.order();
    let food = |layer: Ingredient| el("span.step").child(art::tile(round.level().food(layer)));
    let with_overlay = |step: El, id: &str| step.child(symbol("svg.food", id));
    let with_icon = |step: El, glyph: &str| step.child(icon(glyph).class(glyph));
    let icon_only = |glyph: &str| el("span.step.bare").child(icon(glyph));
    let [base, top] = [order.layers[0], order.layers[order.layers.len() - 1]];
    let emblem = || with_overlay(el("span.step.bare"), &format!("attack-{lesson}"));
    let then = || icon_only("next");
    match (lesson, order.request, round.pan()) {
        ("requests", Some(special_request), _) if special_request.double => {
            vec![
                with_icon(food(special_request.ingredient), "plus"),
                then(),
                with_icon(food(special_request.ingredient), "check"),
                with_icon(food(special_request.ingredient), "check"),
            ]
        }
        ("requests", Some(special_request), _) => vec![
            with_icon(food(base), "check"),
            with_icon(food(special_request.ingredient), "close"),
        ],
        ("spoiled", ..) => vec![
            with_icon(food(round.spoiled_as()), "check"),
            with_icon(with_overlay(food(round.spoiled_as()), "spoiled"), "close"),
        ],
        ("vip", ..) => vec![
            icon_only("bolt"),
            then(),
            icon_only("coin"),
            icon_only("coin"),
            icon_only("coin"),
        ],
        ("timing", _, Some(pan)) => vec![
            with_icon(food(pan.ingredient), "clock"),
            then(),
            with_icon(food(pan.ingredient), "check"),
        ],
        ("memory", ..) => vec![
            with_icon(food(top), "eye"),
            then(),
            el("span.step").child(el("b").text("?")),
        ],
        ("line", ..) if let Some([one, other]) = round.two_choices() => {
            let pairs = one.layers.iter().zip(&other.layers);
            let fork = pairs.take_while(|(one, other)| one == other).count();
            let choice = |order: &Order| {
                let customer = art::guest(guests::placing(round, order).id, "wait");
                food(order.layers[fork])
                    .attr("data-choice", round.level().food(order.layers[fork]).id)
                    .child(customer)
            };
            // The tickets are alike up to the fork, so the last shared layer stands for all of them.
            let shared = fork
                .checked_sub(1)
                .map(|last| [food(one.layers[last]), then()]);
            let or = el("span.step.bare").child(el("b").text(EITHER.t()));
            shared
                .into_iter()
                .flatten()
                .chain([choice(one), or, choice(other)])
                .collect()
        }
        ("fire", ..) => vec![
            with_icon(with_overlay(food(top), "cover-fire"), "close"),
            then(),
            with_icon(food(top), "check"),
        ],
        ("freeze", ..) => vec![
            with_overlay(food(top), "cover-freeze"),
            with_overlay(el("span.step.bare"), "finger"),
            with_overlay(el("span.step.bare"), "finger"),
        ],
        ("steam", ..) => vec![food(top), then(), with_overlay(food(top), "cover-steam")],
        ("dark", ..) => vec![food(top), then(), food(top).class("unlit")],
        ("bite", ..) => vec![emblem(), then(), with_icon(food(top), "close")],
        _ => vec![emblem(), food(base), then(), then()],
    }
}
