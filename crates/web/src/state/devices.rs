//! What is known of the keyboard and the gamepads.

use crate::ui::Watched;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Pointer,
    Keys,
    Pad,
}

type Catcher = Weak<dyn Fn(u8)>;

#[derive(Default)]
pub struct Devices {
    /// How many gamepads are connected.
    pub pads: Watched<usize>,
    pub last: Watched<Device>,
    /// The browser's map of the keyboard's layout, where it has one.
    pub layout: Watched<JsValue>,
    /// Codes and what they typed, for browsers that tell only as keys are pressed.
    pub typed: Watched<Rc<Vec<(String, String)>>>,
    /// How many buttons the pad last used has, if its mapping is not the standard one.
    pub unmapped_pad: Watched<Option<u8>>,
    /// Takes the pad's presses while a control is being rebound.
    pub pad_catcher: RefCell<Option<Catcher>>,
}
