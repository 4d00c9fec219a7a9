//! Plays sounds and vibrations for the round's events.

use super::curtain::Curtain;
use super::view::URGENT_SECONDS;
use crate::{platform, state};
use chefdash_rules::modes::together::Kind;
use chefdash_rules::round::{Event, Round};
use chefdash_sound::{self as sound, Cue};

/// Whether this kitchen has the music, the focus and the screen reader. In a match, only the first
/// of the two kitchens does.
pub fn is_primary(round: &Round) -> bool {
    round.side().is_none_or(|side| side.chef == 0)
}

/// Returns the events that this kitchen plays sounds for. In co-op both kitchens get the same
/// events, so only the first plays them.
pub fn to_sound<'a>(round: &Round, events: &'a [Event]) -> &'a [Event] {
    let is_duel = round.side().is_some_and(|side| side.kind == Kind::Duel);
    if is_duel || is_primary(round) {
        events
    } else {
        &[]
    }
}

pub fn play(round: &Round, events: &[Event]) {
    let mut longest = 0;
    for &event in to_sound(round, events) {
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
            Event::Stars(3) => (Cue::Target, 60),
            Event::Stars(stars) => (Cue::Star(stars), 0),
            Event::Walkout | Event::LeftLine => (Cue::Walkout, 120),
            Event::NewOrder if round.order().vip => (Cue::Vip, 0),
            Event::Ready => (Cue::Ready, 15),
            Event::Burnt => (Cue::Burnt, 0),
            Event::Peeked { .. } => (Cue::Click, 0),
            Event::Offer => (Cue::Perk, 0),
            // The other events are silent, or an extra plays their sound.
            _ => continue,
        };
        sound::play(cue);
        longest = longest.max(buzz_ms);
    }
    if longest > 0 && state::settings().vibration {
        platform::call(&platform::window().navigator(), "vibrate", &longest.into());
    }
}

/// Plays the sounds for the clock moving on to another second.
pub fn second(seconds_left: u32) {
    sound::set_urgent(seconds_left <= URGENT_SECONDS);
    if (1..=URGENT_SECONDS).contains(&seconds_left) {
        sound::play(Cue::Tick { seconds_left });
    }
}

pub fn curtain(round: &Round, curtain: Curtain) {
    match curtain {
        Curtain::Open => {
            sound::play(Cue::Go);
            sound::start_music(round.level().dish);
            sound::set_urgent(
                round
                    .time_left()
                    .is_some_and(|left| left.seconds_up() <= URGENT_SECONDS),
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
