//! Composes what a screen reader says during a round, which is enough to play without seeing the
//! screen.

use super::cues;
use super::extra::{Extras, Topic};
use crate::ui::notice::{announce, mention};
use crate::ui::words::{self, Say};
use crate::widgets::labels;
use crate::widgets::names;
use chefdash_app::play::{self, Session};
use chefdash_formats::save::Control;
use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::round::{Event, Round, Slip, SpecialRequest, Tile};
use chefdash_rules::sim::Grade;
use chefdash_rules::units::Ms;
use chefdash_texts::kitchen_counter::{GOOD, GREAT, LEFT_LINE, PERFECT, SLOW, TARGET, WALKOUT};
use chefdash_texts::kitchen_curtain::TIME_UP;
use chefdash_texts::kitchen_speech::*;

/// The numbers of seconds left that are announced.
const ANNOUNCED_SECONDS: [u32; 2] = [5, 10];

pub fn slip(slip: Slip) -> &'static str {
    match slip {
        Slip::WrongLayer => WRONG,
        Slip::Spoiled => SPOILED,
        Slip::Undercooked => UNDERCOOKED,
        Slip::Burning => BURNING,
    }
    .t()
}

pub fn grade(grade: Grade) -> &'static str {
    [SLOW, GOOD, GREAT, PERFECT][grade as usize].t()
}

pub fn last_grade(round: &Round) -> Grade {
    round
        .score()
        .serves
        .last()
        .map_or(Grade::Slow, |serve| serve.grade)
}

pub fn walkout(round: &Round) -> &'static str {
    if round.spots().is_empty() {
        WALKOUT
    } else {
        LEFT_LINE
    }
    .t()
}

pub fn food(level: &Level, layer: Ingredient) -> String {
    names::in_sentence(level.food(layer))
}

pub fn request(level: &Level, request: SpecialRequest) -> String {
    if request.double { DOUBLE } else { HOLD }.fill(&[&food(level, request.ingredient)])
}

pub fn start_again(round: &Round) -> String {
    START_AGAIN.fill(&[&food(round.level(), round.order().layers[0])])
}

/// Names a layer together with the key that taps it, such as "cheese, D".
pub fn with_key(round: &Round, layer: Ingredient) -> String {
    let index = round.place_of(Tile::Fresh(layer));
    let control = Control::Place(play::key_place(round, index));
    let key = if round.has_tile(layer) {
        labels::on_side(round.side().map(|side| side.chef), control)
    } else {
        PARTNER.t().into()
    };
    words::LISTED.fill(&[&food(round.level(), layer), &key])
}

fn order(round: &Round) -> String {
    let (order, level) = (round.order(), round.level());
    let layers: Vec<_> = order
        .layers
        .iter()
        .map(|&layer| food(level, layer))
        .collect();
    let vip = order.vip.then(|| VIP.t().into());
    let named = ORDER.fill(&[&names::order(order, level), &words::list(&layers)]);
    let parts = vip.into_iter().chain([named]).chain(
        order
            .request
            .map(|special_request| request(level, special_request)),
    );
    parts.collect::<Vec<_>>().join(" ")
}

/// Returns what to tap next. If the ticket has faded, it lists the key of every food instead, which
/// is all that a sighted player sees.
fn describe_next_tap(round: &Round) -> Option<String> {
    let next = round.next_layer()?;
    Some(if round.ticket_faded() {
        let all = (0..round.level().ingredients.len() as u8).map(Ingredient);
        let on_grid = all.filter(|&layer| round.grid().contains(&Tile::Fresh(layer)));
        FROM_MEMORY.fill(&[&on_grid
            .map(|layer| with_key(round, layer))
            .collect::<Vec<_>>()
            .join("; ")])
    } else {
        with_key(round, next)
    })
}

fn from_extras(round: &Round, extras: &Extras, topic: Topic) -> Vec<String> {
    extras
        .iter()
        .filter_map(|extra| extra.say(round, topic))
        .collect()
}

/// Announces `events`, and the order if the round has just come into view.
pub fn announce_events(session: &Session, extras: &Extras, events: &[Event], opened: bool) {
    // In a match, the second chef hears only the announcements that they ask for.
    let is_asked = opened && events.is_empty() && session.round.now() > Ms(100);
    if session.is_watching() || !(cues::is_primary(&session.round) || is_asked) {
        return;
    }
    let round = &session.round;
    let extra = |topic| from_extras(round, extras, topic);
    let order = |round| extra(Topic::Order).pop().unwrap_or_else(|| order(round));
    let mut parts: Vec<String> = Vec::new();
    for &event in events {
        match event {
            Event::Served { bonus, .. } => {
                let points = round
                    .score()
                    .serves
                    .last()
                    .map_or(0, |serve| serve.points.0);
                parts.extend([grade(last_grade(round)).into(), EARNED.fill(&[&points])]);
                if bonus.0 > 0 {
                    parts.push(GAINED.fill(&[&words::seconds(bonus)]));
                }
            }
            Event::Mistake { slip: cause, lost } => {
                parts.push(MISTAKE.fill(&[&slip(cause)]));
                if lost.0 > 0 {
                    parts.push(LOST.fill(&[&words::seconds(lost)]));
                }
            }
            Event::Stars(3) => parts.push(TARGET.t().into()),
            Event::Stars(stars) => parts.push(words::stars(stars.into()) + "."),
            Event::Walkout => parts.push(walkout(round).into()),
            Event::NewOrder | Event::Peeked { .. } if !opened => parts.push(order(round)),
            Event::TryAgain
                if round.terms().fade_after_layers.is_some() || round.level().words.is_some() =>
            {
                parts.push(order(round))
            }
            Event::TryAgain if round.stack().is_empty() => parts.push(start_again(round) + "."),
            Event::Burnt => parts.push(BURNT.t().into()),
            Event::Over if round.time_left() == Some(Ms(0)) => parts.push(TIME_UP.t().into()),
            _ => {}
        }
        parts.extend(extra(Topic::Event(event)));
    }
    if opened && !round.ticket_faded() {
        parts.push(order(round));
    }
    if let Some(next) = describe_next_tap(round).filter(|_| opened || !events.is_empty()) {
        parts.extend(extra(Topic::Warning));
        parts.push(extra(Topic::Next).pop().unwrap_or(next));
    }
    if !parts.is_empty() {
        announce(&parts.join(" "));
    }
}

pub fn say_time(round: &Round, extras: &Extras) {
    let served = words::orders(round.score().orders());
    let mut parts = from_extras(round, extras, Topic::Standing);
    parts.insert(
        0,
        match round.time_left() {
            Some(left) => {
                STANDING.fill(&[&words::whole_seconds(left.seconds_rounded_up()), &served])
            }
            None => UNTIMED.fill(&[&served]),
        },
    );
    announce(&parts.join(" "));
}

/// Announces the last seconds, even when a mistake's penalty skips past one of them.
pub fn second(left: u32, before: Option<u32>) {
    if left > 1
        && ANNOUNCED_SECONDS
            .iter()
            .any(|&threshold| left <= threshold && before.is_some_and(|before| before > threshold))
    {
        mention(&words::whole_seconds(left));
    }
}
