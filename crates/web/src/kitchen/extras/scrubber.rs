//! Draws a replay's controls, which set its position and its speed.

use crate::kitchen::extra::PlaySender;
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon};
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_app::play::{Purpose, Session};
use chefdash_rules::units::Ms;
use chefdash_texts::scrubber::*;
use std::cell::Cell;
use std::rc::Rc;

/// The round time that one step of the slider stands for.
const STEP: Ms = Ms(250);
/// The speeds, in percent, that the speed button cycles through.
const SPEEDS: [u32; 4] = [100, 200, 400, 50];

pub(super) fn view(session: &Session, sender: &PlaySender) -> Option<El> {
    let Purpose::Watch(replay) = &session.request.purpose else {
        return None;
    };
    // The slider stops one step short of the end, because reaching the end opens the results.
    let last = (replay.play().now() - Ms(1)).0 / STEP.0;
    let time = el("b").decor();
    let slider = el("input")
        .attr("type", "range")
        .num("max", last)
        .label(POSITION.t());
    let slider = slider.attr("data-action", "seek").on("input", {
        let sender = sender.clone();
        move |event| {
            sender.send(PlayMessage::Seek(
                STEP.times(El::of(event).input().value_as_number() as u32),
            ))
        }
    });
    let last_step = Cell::new(None);
    state::listen_to_play(Rc::new({
        let slider = slider.clone();
        let time = time.clone();
        move |effect| {
            let now = state::session(|session| session.round.now())
                .filter(|_| matches!(effect, PlayEffect::Show(_)));
            if let Some(step) = now
                .map(|now| now.0 / STEP.0)
                .filter(|&step| last_step.replace(Some(step)) != Some(step))
            {
                let seconds = STEP.times(step).0 / 1000;
                slider.input().set_value(&step.to_string());
                slider.set("aria-valuetext", &words::seconds(Ms(seconds * 1000)));
                slider.set_var("--percent", &(step * 100 / last.max(1)));
                time.set_text(&format!(
                    "{}:{}{}",
                    seconds / 60,
                    seconds / 10 % 6,
                    seconds % 10
                ));
            }
        }
    }));

    let (hold, speed) = (
        el("button.btn.round")
            .attr("data-action", "hold")
            .label(HOLD.t()),
        el("button.btn.round").attr("data-action", "speed"),
    );
    // `setting` holds whether the replay is paused, and the index of its speed in `SPEEDS`.
    let (buttons, sender, setting) = (
        [hold.clone(), speed.clone()],
        sender.clone(),
        Rc::new(Cell::new((false, 0))),
    );
    let show = move |(is_paused, speed_index): (bool, usize)| {
        let times = format!("×{}", words::tenths(SPEEDS[speed_index] / 10));
        buttons[0].set_bool("aria-pressed", is_paused);
        buttons[0].replace([icon(if is_paused { "play" } else { "pause" })]);
        buttons[1].set_text(&times);
        buttons[1].set("aria-label", &SPEED.fill(&[&times]));
    };
    show(setting.get());
    let change = move |step: fn((bool, usize)) -> (bool, usize)| {
        let (show, sender, setting) = (show.clone(), sender.clone(), setting.clone());
        move || {
            let (is_paused, speed_index) = step(setting.get());
            setting.set((is_paused, speed_index));
            show((is_paused, speed_index));
            sender.send(PlayMessage::SetSpeed(if is_paused {
                0
            } else {
                SPEEDS[speed_index]
            }));
        }
    };
    Some(el("aside.scrubber.slider").label(CONTROLS.t()).children([
        hold.click(change(|(is_paused, speed_index)| (!is_paused, speed_index))),
        slider,
        time,
        speed.click(change(|(is_paused, speed_index)| {
            (is_paused, (speed_index + 1) % SPEEDS.len())
        })),
    ]))
}
