//! Builds and changes elements. Text always goes in as text, never as markup.
//!
//! Leptos's `view!` gives every piece of markup a separate type, with code to match. One untyped
//! element keeps the download small.

use super::watch;
use crate::platform::{self, document};
use std::fmt::Display;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

const CONTROLS: &str =
    ":is(a[href],button,input,select,textarea,summary):not(:disabled,[tabindex='-1'],[inert] *)";

#[derive(Clone, PartialEq)]
pub struct El(pub Element);

/// Creates an HTML element from a spec of the form `tag.class.class`.
pub fn el(spec: &str) -> El {
    create("http://www.w3.org/1999/xhtml", spec)
}

/// Creates an SVG element from a spec of the form `tag.class.class`.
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

/// These methods build an element. Each returns the element, so that calls can be chained.
impl El {
    #[inline(never)]
    pub fn attr(self, name: &str, value: &str) -> Self {
        self.set(name, value);
        self
    }

    pub fn num(self, name: &str, value: u32) -> Self {
        self.attr(name, &value.to_string())
    }

    /// Adds an attribute with no value, if `on` is set.
    pub fn flag(self, name: &str, on: bool) -> Self {
        self.set_flag(name, on);
        self
    }

    pub fn class(self, class: &str) -> Self {
        let _ = self.0.class_list().add_1(class);
        self
    }

    /// Sets a CSS variable. The Content-Security-Policy allows this, although it forbids `style`
    /// attributes.
    pub fn var(self, name: &str, value: &dyn Display) -> Self {
        self.set_var(name, value);
        self
    }

    /// Sets the element's name for screen readers.
    pub fn label(self, label: &str) -> Self {
        self.attr("aria-label", label)
    }

    /// Hides the element from screen readers.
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

    /// Appends children from an array, an iterator or an `Option`.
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

    /// Runs `update` on the element now, and again whenever a value that it read is set.
    pub fn bind(self, update: impl Fn(&Self) + 'static) -> Self {
        let element = self.clone();
        watch(move || update(&element));
        self
    }
}

/// These methods change or query an element that has been built.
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

    /// Sets an attribute to "true" or "false", as ARIA attributes need.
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
        for child in children {
            self.append(&child);
        }
    }

    /// Works like [`El::replace`], but leaves in place the elements that are already children.
    /// Those must keep their old order.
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

    /// Returns the descendants that can take the focus, in the page's order.
    pub fn controls(&self) -> Vec<Self> {
        self.find_all(CONTROLS)
    }

    pub fn focus(&self) {
        let _ = self.html().focus();
    }

    /// Scrolls the element to the middle of the view.
    pub fn reveal(&self) {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Center);
        self.0
            .scroll_into_view_with_scroll_into_view_options(&options);
    }

    pub fn html(&self) -> &HtmlElement {
        self.0.unchecked_ref()
    }

    /// Casts the element to an input. This also suits a text area, which has the same `value` and
    /// `select`.
    pub fn input(&self) -> &HtmlInputElement {
        self.0.unchecked_ref()
    }

    /// Returns the element whose listener is handling `event`.
    pub fn of(event: &Event) -> Self {
        Self(event.current_target().unwrap_throw().unchecked_into())
    }
}
