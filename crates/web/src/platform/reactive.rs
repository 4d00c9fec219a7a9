//! Keeps the page in step with the state, using Leptos's reactive core.
//!
//! Every closure is boxed before it reaches the library, so that the library's generic code is
//! compiled only once.

use reactive_graph::effect::RenderEffect;
use reactive_graph::graph::{Subscriber, ToAnySubscriber};
use reactive_graph::owner::{ArenaItem, LocalStorage, Owner};
use reactive_graph::signal::ArcTrigger;
use reactive_graph::traits::{Notify, Track};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// A value whose readers, inside [`watch`] or a `live` element, run again when it is set.
pub struct Watched<T>(Rc<(RefCell<T>, ArcTrigger)>);

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Clone + Default> Default for Watched<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Clone> Watched<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new((RefCell::new(value), ArcTrigger::new())))
    }

    pub fn get(&self) -> T {
        let (_, trigger) = &*self.0;
        trigger.track();
        self.peek()
    }

    /// Reads the value without subscribing to it.
    pub fn peek(&self) -> T {
        let (stored, _) = &*self.0;
        stored.borrow().clone()
    }

    pub fn set(&self, value: T) {
        let (stored, trigger) = &*self.0;
        stored.replace(value);
        trigger.notify();
    }

    /// Sets the value only if the new one differs.
    pub fn update(&self, value: T)
    where
        T: PartialEq,
    {
        let (stored, _) = &*self.0;
        if *stored.borrow() != value {
            self.set(value);
        }
    }
}

impl<T> Watched<Rc<T>> {
    /// Sets the value unless it already points to the same allocation.
    pub fn swap_in(&self, value: Rc<T>) {
        if !Rc::ptr_eq(&self.peek(), &value) {
            self.set(value);
        }
    }
}

/// Keeps `value` alive until the region being drawn is redrawn or removed. Outside any region, it
/// is kept for ever.
pub fn keep_until_redraw(value: Box<dyn Any>) {
    ArenaItem::<_, LocalStorage>::new_with_storage(value);
}

/// An effect that unsubscribes when it is dropped. The library's effect does not, so a long-lived
/// value would remember every screen that ever read it.
struct Watcher(RenderEffect<()>);

impl Drop for Watcher {
    fn drop(&mut self) {
        let subscriber = self.0.to_any_subscriber();
        subscriber.clear_sources(&subscriber);
    }
}

/// Runs `effect` now, and again soon after any [`Watched`] value that it read is set.
pub fn watch(effect: impl FnMut() + 'static) {
    // This inner function is not generic, so it is compiled once, and not once for each caller.
    fn non_generic(mut effect: Box<dyn FnMut()>) {
        keep_until_redraw(Box::new(Watcher(RenderEffect::new(move |_| effect()))));
    }
    non_generic(Box::new(effect));
}

/// Returns a value that is recomputed when what `compute` reads changes. Its readers run again only
/// when the result differs.
pub fn derived<T: Clone + PartialEq + 'static>(compute: impl Fn() -> T + 'static) -> Watched<T> {
    let value = Watched::new(reactive_graph::graph::untrack(&compute));
    watch({
        let value = value.clone();
        move || value.update(compute())
    });
    value
}

/// Draws without subscribing to what `draw` reads.
pub fn untracked<T>(draw: &dyn Fn() -> T) -> T {
    reactive_graph::graph::untrack(draw)
}

/// Owns the listeners and effects of something that is not inside a region, until it is dropped.
pub struct Scope(Owner);

impl Scope {
    /// Draws in a new child of this scope, whichever region is being drawn at the moment.
    pub fn within<T>(&self, draw: &dyn Fn() -> T) -> (Self, T) {
        self.0.with(|| Self::draw(draw))
    }

    pub fn draw<T>(draw: &dyn Fn() -> T) -> (Self, T) {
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
