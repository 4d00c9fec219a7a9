//! What is known of the keyboard and the gamepads.

use crate::ui::Watched;
use chefdash_app::Message;
use chefdash_formats::v1::save::Control;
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

/// A match or a room on show. It gets the keys and pads in place of the app.
pub trait Table {
    /// Whether a round is on, and not paused.
    fn is_cooking(&self) -> bool;

    /// The chef whose key this is, and what it does.
    fn key(&self, code: &str) -> Option<(usize, Control)>;

    /// `at` is an event's timestamp.
    fn send(&self, at: f64, chef: usize, message: Message);

    /// Whether each pad is one chef's.
    fn is_for_two(&self) -> bool;
}

#[derive(Default)]
pub struct Devices {
    pub table: RefCell<Option<Weak<dyn Table>>>,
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
