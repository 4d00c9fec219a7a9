//! Holds what the page knows about the keyboard and the gamepads.

use crate::ui::Watched;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    Pointer,
    Keys,
    Pad,
}

type PadHandler = Weak<dyn Fn(u8)>;

#[derive(Default)]
pub struct InputDevices {
    /// How many gamepads are connected.
    pub pads: Watched<usize>,
    pub last: Watched<InputDevice>,
    /// The browser's map of the keyboard's layout, where it has one.
    pub layout: Watched<JsValue>,
    /// Each key code that has been pressed, with the character that it typed. Some browsers reveal
    /// the layout in no other way.
    pub typed: Watched<Rc<Vec<(String, String)>>>,
    /// The number of buttons on the last pad that was used, if its mapping is not the standard one.
    pub unmapped_pad: Watched<Option<u8>>,
    /// The handler that takes the pad's presses while a control is being rebound.
    pub pad_handler: RefCell<Option<PadHandler>>,
}
