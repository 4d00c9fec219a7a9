//! Plays sounds and vibrations for the round's events.

use super::curtain::Curtain;
use super::view::URGENT_SECONDS;
use crate::{platform, state};
use chefdash_rules::modes::together::Kind;
use chefdash_rules::round::{Event, Round};
use chefdash_sound::{self as sound, Cue};

/// Whether this kitchen plays the music, takes the focus and announces to a screen reader. In a
/// match, only the first of the two kitchens does.
pub fn is_primary(round: &Round) -> bool {
    round.side().is_none_or(|side| side.chef == 0)
}

/// Returns the events that this kitchen plays sounds for. In co-op both kitchens get the same
/// events, so only the first plays them.
pub fn audible_events<'a>(round: &Round, events: &'a [Event]) -> &'a [Event] {
    let is_duel = round.side().is_some_and(|side| side.kind == Kind::Duel);
    if is_duel || is_primary(round) {
        events
    } else {
        &[]
    }
}

/// Plays a sound for each event, and vibrates once, for as long as the strongest event asks.
pub fn play(round: &Round, events: &[Event]) {
    let mut longest_buzz_ms = 0;
    for &event in audible_events(round, events) {
        let (cue, buzz_ms) = match event {
            Event::Stacked(layer) => (
                Cue::Layer {
                    food: round.level().food(layer),
                    combo: round.combo(),
                },
                8,
            ),
            Event::Served { combo, .. } => (Cue::Serve { combo }, 25),
            Event::Mistake { .. } => (Cue::Mistake, 120),
            // The third star means that the target is reached, which has its own fanfare.
            Event::Stars(3) => (Cue::Target, 60),
            Event::Stars(stars) => (Cue::Star(stars), 0),
            Event::Walkout | Event::LeftLine => (Cue::Walkout, 120),
            Event::NewOrder if round.order().vip => (Cue::Vip, 0),
            Event::Ready => (Cue::Ready, 15),
            Event::Burnt => (Cue::Burnt, 0),
            Event::Peeked { .. } => (Cue::Click, 0),
            Event::Offer => (Cue::Perk, 0),
            // The other events are silent, or their twist in `extras/` plays their sound.
            _ => continue,
        };
        sound::play(cue);
        longest_buzz_ms = longest_buzz_ms.max(buzz_ms);
    }
    if longest_buzz_ms > 0 && state::settings().vibration {
        platform::call(
            &platform::window().navigator(),
            "vibrate",
            &longest_buzz_ms.into(),
        );
    }
}

/// Plays the sounds for the clock moving on to another second.
pub fn play_second(seconds_left: u32) {
    sound::set_urgent(seconds_left <= URGENT_SECONDS);
    if (1..=URGENT_SECONDS).contains(&seconds_left) {
        sound::play(Cue::Tick { seconds_left });
    }
}

/// Plays the sounds for a change of what covers the kitchen, such as a countdown or a pause.
pub fn play_curtain(round: &Round, curtain: Curtain) {
    match curtain {
        Curtain::Open => {
            sound::play(Cue::Go);
            sound::start_music(round.level().dish);
            sound::set_heat(round.heat());
            sound::set_urgent(
                round
                    .time_left()
                    .is_some_and(|left| left.seconds_rounded_up() <= URGENT_SECONDS),
            );
        }
        Curtain::Count(_) => sound::play(Cue::Count),
        Curtain::Paused => sound::stop_music(),
        Curtain::Offer => {}
        Curtain::Over => {
            sound::stop_music();
            sound::play(Cue::TimeUp);
        }
    }
}
