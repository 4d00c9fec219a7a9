//! Keeping the page in step with state, on Leptos's reactive core.
//!
//! Every closure is boxed before it reaches the library, so its generic code is compiled once.

use super::{El, el};
use crate::browser;
use reactive_graph::effect::RenderEffect;
use reactive_graph::graph::{Subscriber, ToAnySubscriber};
use reactive_graph::owner::{ArenaItem, LocalStorage, Owner};
use reactive_graph::signal::ArcTrigger;
use reactive_graph::traits::{Notify, Track};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// A value whose readers, inside [`watch`] or [`live`], run again when it is set.
pub struct Watched<T>(Rc<(RefCell<T>, ArcTrigger)>);

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Clone> Watched<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new((RefCell::new(value), ArcTrigger::new())))
    }

    pub fn get(&self) -> T {
        self.0.1.track();
        self.peek()
    }

    /// Reads without subscribing.
    pub fn peek(&self) -> T {
        self.0.0.borrow().clone()
    }

    pub fn set(&self, value: T) {
        self.0.0.replace(value);
        self.0.1.notify();
    }

    /// Sets it only if the value differs.
    pub fn update(&self, value: T)
    where
        T: PartialEq,
    {
        if *self.0.0.borrow() != value {
            self.set(value);
        }
    }
}

/// Keeps `value` alive until the region being drawn is drawn anew or removed; outside any region,
/// for ever.
pub fn keep(value: Box<dyn Any>) {
    ArenaItem::<_, LocalStorage>::new_with_storage(value);
}

/// An effect that unsubscribes when it is dropped. The library's does not, and a long-lived value
/// would remember every screen that ever read it.
struct Watcher(RenderEffect<()>);

impl Drop for Watcher {
    fn drop(&mut self) {
        let subscriber = self.0.to_any_subscriber();
        subscriber.clear_sources(&subscriber);
    }
}

/// Runs `effect` now, and again soon after any [`Watched`] value that it read is set.
pub fn watch(effect: impl FnMut() + 'static) {
    fn boxed(mut effect: Box<dyn FnMut()>) {
        keep(Box::new(Watcher(RenderEffect::new(move |_| effect()))));
    }
    boxed(Box::new(effect));
}

/// Follows `compute`, and wakes its own readers only when the result differs.
pub fn derived<T: Clone + PartialEq + 'static>(compute: impl Fn() -> T + 'static) -> Watched<T> {
    let value = Watched::new(reactive_graph::graph::untrack(&compute));
    let own = value.clone();
    watch(move || own.update(compute()));
    value
}

/// Draws without subscribing to what `draw` reads.
pub fn untracked(draw: &dyn Fn() -> El) -> El {
    reactive_graph::graph::untrack(draw)
}

/// An element whose children are drawn anew when what `draw` read is set. Focus inside it moves to
/// the control that takes the same place.
pub fn live(spec: &str, draw: impl Fn() -> Vec<El> + 'static) -> El {
    fn boxed(spec: &str, draw: Box<dyn Fn() -> Vec<El>>) -> El {
        let region = el(spec);
        let own = region.clone();
        watch(move || {
            let focused = browser::focused().filter(|focused| own.contains(focused));
            let place = focused.and_then(|old| own.controls().iter().position(|each| *each == old));
            own.replace(draw());
            if let Some(place) = place {
                let controls = own.controls();
                if let Some(control) = controls.get(place).or(controls.last()) {
                    control.focus();
                }
            }
        });
        region
    }
    boxed(spec, Box::new(draw))
}

/// Owns the listeners and effects of something that is not inside a region, until it is dropped.
pub struct Scope(Owner);

impl Scope {
    pub fn draw(draw: &dyn Fn() -> El) -> (Self, El) {
        let owner = Owner::new();
        let drawn = owner.with(|| untracked(draw));
        (Self(owner), drawn)
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.0.cleanup();
    }
}
