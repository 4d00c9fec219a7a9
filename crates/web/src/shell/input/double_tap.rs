//! Drops the second tap of a double tap when it lands on something that the first tap opened or
//! moved.
//!
//! A control that stays where it is takes every press, so buying three items or playing fast still
//! works. Mark a control `data-no-double-tap` if its second press would act on something else. Mark it
//! `data-repeats` if it is redrawn in the same place with the same meaning.

use crate::platform;
use crate::ui::El;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

/// The longest time from a release to the next press that counts as a double tap.
const DOUBLE_TAP_MS: f64 = 350.0;
/// The furthest that the second press of a double tap can be from the first, along either axis.
const NEAR_PX: i32 = 32;
/// The elements that a press can act on. A dialog is one, because a press on its backdrop closes
/// it.
const PRESSABLE: &str = "a,button,label,input,textarea,summary,dialog";

struct Press {
    control: El,
    x: i32,
    y: i32,
    /// The time at which the press was released, or at which it began if it is still down.
    at: f64,
}

impl Press {
    fn of(event: &Event) -> Option<Self> {
        let target = event.target()?.dyn_into::<web_sys::Element>().ok()?;
        let pointer: &MouseEvent = event.unchecked_ref();
        Some(Self {
            control: El(target.closest(PRESSABLE).ok()??),
            x: pointer.client_x(),
            y: pointer.client_y(),
            at: platform::time_of(event),
        })
    }

    fn is_stray_second_tap_after(&self, first: &Self) -> bool {
        // Two presses with one timestamp are two fingers, and both count.
        let soon = self.at > first.at && self.at - first.at <= DOUBLE_TAP_MS;
        let near = (self.x - first.x).abs().max((self.y - first.y).abs()) <= NEAR_PX;
        if !(soon && near) {
            return false;
        }
        if self.control == first.control {
            return self.control.is("[data-no-double-tap]");
        }
        let repeats = first.control.get("data-repeats");
        let same_again = repeats.is_some() && repeats == self.control.get("data-repeats");
        !(same_again || first.is_still_there())
    }

    fn is_still_there(&self) -> bool {
        let there = platform::document().element_from_point(self.x as f32, self.y as f32);
        let there = there.and_then(|element| element.closest(PRESSABLE).ok()?);
        there.as_ref() == Some(&self.control.0)
    }
}

pub(super) fn listen() {
    // The four listeners share the last press that counted, and whether the current press is being
    // dropped. A dropped press has all of its events swallowed, up to and including its click.
    let shared = Rc::new((RefCell::new(None::<Press>), Cell::new(false)));
    for kind in ["pointerdown", "mousedown", "pointerup", "click"] {
        let shared = shared.clone();
        let hear = move |event: &Event| {
            let (last, dropping) = &*shared;
            let mut last = last.borrow_mut();
            match kind {
                "pointerdown" => {
                    let press = Press::of(event);
                    let pair = press.as_ref().zip(last.as_ref());
                    dropping.set(
                        pair.is_some_and(|(touch, first)| touch.is_stray_second_tap_after(first)),
                    );
                    if !dropping.get() {
                        *last = press;
                    }
                }
                "pointerup" if !dropping.get() => {
                    if let Some(press) = last.as_mut() {
                        press.at = platform::time_of(event);
                    }
                }
                // A click from the keyboard does not belong to the press that was dropped.
                "click" if event.unchecked_ref::<MouseEvent>().detail() == 0 => dropping.set(false),
                _ => {}
            }
            if dropping.get() {
                platform::swallow(event);
                dropping.set(kind != "click");
            }
        };
        platform::intercept(&platform::window(), kind, Box::new(hear));
    }
}
