//! Maps gamepad buttons to controls.

use crate::state;
use crate::ui::keep_until_redraw;
use chefdash_app::store::Command;
use chefdash_formats::save::Control;
use std::rc::Rc;

/// The button of each control, in the order of [`Control::all`].
const STANDARD: [u8; 16] = [2, 3, 1, 0, 14, 12, 15, 13, 4, 6, 7, 5, 9, 8, 10, 11];
/// The name of each button of the standard mapping, by its number.
#[rustfmt::skip]
const NAMES: [&str; 17] = [
    "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "L3", "R3", "↑", "↓", "←", "→", "Home",
];

pub fn buttons() -> [u8; 16] {
    state::notes()
        .pad
        .unwrap_or_else(|| match state::devices().unmapped_pad.get() {
            // A pad with so few buttons has no Start, so its last button pauses.
            Some(count @ 1..=9) => bound(STANDARD, Control::Pause, count - 1),
            _ => STANDARD,
        })
}

/// Returns the chef who has the pad at `index` in a match. A single pad goes to the second chef,
/// since the first has the keyboard.
pub fn chef_of(index: usize, pads: usize) -> usize {
    if pads == 1 { 1 } else { index % 2 }
}

/// Returns `buttons` with `control` bound to `button`. If that button was in use, the two controls
/// swap, so that none is left without a button.
fn bound(mut buttons: [u8; 16], control: Control, button: u8) -> [u8; 16] {
    match buttons.iter().position(|&bound| bound == button) {
        Some(other) => buttons.swap(control.index(), other),
        None => buttons[control.index()] = button,
    }
    buttons
}

pub fn bind(control: Control, button: u8) {
    let buttons = bound(buttons(), control, button);
    state::change_save(Command::BindPad(Some(buttons)));
}

/// Sends every pad press to `catch`, for as long as the region being drawn lasts.
pub fn capture(catch: Rc<dyn Fn(u8)>) {
    state::devices()
        .pad_handler
        .replace(Some(Rc::downgrade(&catch)));
    keep_until_redraw(Box::new(catch));
}

/// Returns the label of a control's button. On a pad without the standard mapping, the buttons are
/// numbered from 1.
pub fn label(control: Control) -> String {
    let button = u32::from(buttons()[control.index()]);
    // `shell/input/pad.rs` keeps 12 to 15 for the D-pad, and moves an unmapped pad's later buttons
    // up by four. So from 16 on, the label takes those four off again before it adds 1.
    match (state::devices().unmapped_pad.get(), button) {
        (Some(_), ..12) | (None, 17..) => (button + 1).to_string(),
        (Some(_), 16..) => (button - 3).to_string(),
        _ => NAMES[button as usize].into(),
    }
}
