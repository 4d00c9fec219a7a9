//! Building and changing elements. Text goes in as text, never as markup.
//!
//! Leptos's `view!` gives every piece of markup a type of its own, with code to match. One
//! untyped element keeps the download small.

use super::watch;
use crate::platform::{self, document};
use std::fmt::Display;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

const CONTROLS: &str =
    ":is(a[href],button,input,select,textarea,summary):not(:disabled,[tabindex='-1'],[inert] *)";

#[derive(Clone, PartialEq)]
pub struct El(pub Element);

/// An HTML element from `tag.class.class`.
pub fn el(spec: &str) -> El {
    create("http://www.w3.org/1999/xhtml", spec)
}

/// An SVG element from `tag.class.class`.
pub fn svg(spec: &str) -> El {
    create("http://www.w3.org/2000/svg", spec)
}

fn create(namespace: &str, spec: &str) -> El {
    let (tag, classes) = spec.split_once('.').unwrap_or((spec, ""));
    let element = El(document()
        .create_element_ns(Some(namespace), tag)
        .unwrap_throw());
    if !classes.is_empty() {
        element.set("class", &classes.replace('.', " "));
    }
    element
}

/// Building. Each returns the element.
impl El {
    #[inline(never)]
    pub fn attr(self, name: &str, value: &str) -> Self {
        self.set(name, value);
        self
    }

    pub fn num(self, name: &str, value: u32) -> Self {
        self.attr(name, &value.to_string())
    }

    /// An attribute with no value, if `on`.
    pub fn flag(self, name: &str, on: bool) -> Self {
        self.set_flag(name, on);
        self
    }

    pub fn class(self, class: &str) -> Self {
        let _ = self.0.class_list().add_1(class);
        self
    }

    /// A CSS variable. The Content-Security-Policy allows this, though not `style` attributes.
    pub fn var(self, name: &str, value: &dyn Display) -> Self {
        self.set_var(name, value);
        self
    }

    /// Its name for screen readers.
    pub fn label(self, label: &str) -> Self {
        self.attr("aria-label", label)
    }

    /// Hides it from screen readers.
    pub fn decor(self) -> Self {
        self.attr("aria-hidden", "true")
    }

    #[inline(never)]
    pub fn text(self, text: &str) -> Self {
        let _ = self.0.append_with_str_1(text);
        self
    }

    #[inline(never)]
    pub fn child(self, child: Self) -> Self {
        self.append(&child);
        self
    }

    /// Takes an array, an iterator or an `Option`.
    pub fn children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Listens for as long as the region being drawn lasts.
    pub fn on(self, event: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        platform::listen(&self.0, event, Box::new(handler));
        self
    }

    pub fn click(self, handler: impl Fn() + 'static) -> Self {
        self.on("click", move |_| handler())
    }

    /// Runs `update` on the element now, and again when what it read is set.
    pub fn bind(self, update: impl Fn(&Self) + 'static) -> Self {
        let element = self.clone();
        watch(move || update(&element));
        self
    }
}

/// Changing and asking.
impl El {
    #[inline(never)]
    pub fn set(&self, name: &str, value: &str) {
        let _ = self.0.set_attribute(name, value);
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.get_attribute(name)
    }

    pub fn set_flag(&self, name: &str, on: bool) {
        let _ = self.0.toggle_attribute_with_force(name, on);
    }

    /// An attribute that reads "true" or "false", as ARIA's do.
    pub fn set_bool(&self, name: &str, on: bool) {
        self.set(name, if on { "true" } else { "false" });
    }

    pub fn set_var(&self, name: &str, value: &dyn Display) {
        let _ = self.html().style().set_property(name, &value.to_string());
    }

    pub fn set_text(&self, text: &str) {
        self.0.set_text_content(Some(text));
    }

    pub fn append(&self, child: &Self) {
        let _ = self.0.append_child(&child.0);
    }

    pub fn clear(&self) {
        self.0.set_text_content(None);
    }

    pub fn replace(&self, children: impl IntoIterator<Item = Self>) {
        self.clear();
        children.into_iter().for_each(|child| self.append(&child));
    }

    /// As [`El::replace`], but it leaves in place those that are its children already, which must
    /// be in their old order.
    pub fn update(&self, children: &[Self]) {
        for old in self.find_all(":scope > *") {
            if !children.contains(&old) {
                old.remove();
            }
        }
        let mut next = None;
        for child in children.iter().rev() {
            if !self.contains(child) {
                let _ = self.0.insert_before(&child.0, next);
            }
            next = Some(&child.0);
        }
    }

    pub fn remove(&self) {
        self.0.remove();
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.0.contains(Some(&other.0))
    }

    pub fn is(&self, selector: &str) -> bool {
        self.0.matches(selector).unwrap_or(false)
    }

    pub fn find(&self, selector: &str) -> Option<Self> {
        self.0.query_selector(selector).ok().flatten().map(Self)
    }

    pub fn find_all(&self, selector: &str) -> Vec<Self> {
        let found = self.0.query_selector_all(selector).unwrap_throw();
        (0..)
            .map_while(|index| found.get(index))
            .map(|node| Self(node.unchecked_into()))
            .collect()
    }

    /// Whatever inside it can take focus, in order.
    pub fn controls(&self) -> Vec<Self> {
        self.find_all(CONTROLS)
    }

    pub fn focus(&self) {
        let _ = self.html().focus();
    }

    /// Scrolls it to the middle of the view.
    pub fn reveal(&self) {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Center);
        self.0
            .scroll_into_view_with_scroll_into_view_options(&options);
    }

    pub fn html(&self) -> &HtmlElement {
        self.0.unchecked_ref()
    }

    /// As an input. A text area has the same `value` and `select`.
    pub fn input(&self) -> &HtmlInputElement {
        self.0.unchecked_ref()
    }

    /// The element whose listener is handling `event`.
    pub fn of(event: &Event) -> Self {
        Self(event.current_target().unwrap_throw().unchecked_into())
    }
}
