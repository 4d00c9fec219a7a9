//! Moves the focus through menus with the arrow keys or a gamepad.

use crate::platform;
use crate::ui::{El, dialog, page};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub fn of_key(code: &str) -> Option<Self> {
        match code {
            "ArrowUp" => Some(Self::Up),
            "ArrowDown" => Some(Self::Down),
            "ArrowLeft" => Some(Self::Left),
            "ArrowRight" => Some(Self::Right),
            _ => None,
        }
    }

    fn is_forward(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// Returns the centre of a control, or `None` if it is not shown.
fn centre_of(control: &El) -> Option<(f64, f64)> {
    let rect = control.0.get_bounding_client_rect();
    (rect.width() > 0.0).then(|| {
        (
            rect.x() + rect.width() / 2.0,
            rect.y() + rect.height() / 2.0,
        )
    })
}

/// Moves the focus. Left and right follow the page's order, which reaches every control. Up and
/// down go to the nearest control in that direction. Returns false if there is nowhere to go.
pub fn step(direction: Direction) -> bool {
    let mut controls = dialog::top().unwrap_or_else(page::body).controls();
    controls.retain(|control| centre_of(control).is_some());
    let count = controls.len();
    let target = match page::focused()
        .and_then(|focused| controls.iter().position(|each| *each == focused))
    {
        None => controls.first(),
        Some(here) => nearest(&controls, &controls[here], direction)
            .or(controls.get((here + if direction.is_forward() { 1 } else { count - 1 }) % count)),
    };
    let Some(target) = target else {
        return false;
    };
    target.focus();
    target.reveal();
    true
}

fn nearest<'a>(controls: &'a [El], from: &El, direction: Direction) -> Option<&'a El> {
    let (x, y) = centre_of(from).filter(|_| !direction.is_sideways())?;
    let distance = |control: &El| {
        let (control_x, control_y) = centre_of(control)?;
        let ahead = if direction.is_forward() {
            control_y - y
        } else {
            y - control_y
        };
        // The bars float over the page, so they come after everything that scrolls under them.
        let floating = if control.is(".dock *,.floating *") {
            1e6
        } else {
            0.0
        };
        // A control within 20 pixels counts as being in the same row. Sideways distance counts for
        // an eighth, so that the nearest row nearly always wins.
        (ahead > 20.0).then(|| (ahead + (control_x - x).abs() / 8.0 + floating) as u32)
    };
    let candidates = controls
        .iter()
        .filter_map(|control| Some((distance(control)?, control)));
    candidates
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, control)| control)
}

/// Works like [`step`], except that left and right move a slider that has the focus.
pub fn steer(direction: Direction) {
    match page::focused().filter(|focused| direction.is_sideways() && focused.is("[type=range]")) {
        Some(slider) => {
            let method = if direction.is_forward() {
                "stepUp"
            } else {
                "stepDown"
            };
            platform::call(&slider.0, method, &1.into());
            for event in ["input", "change"]
                .into_iter()
                .flat_map(web_sys::Event::new)
            {
                let _ = slider.0.dispatch_event(&event);
            }
        }
        None => {
            step(direction);
        }
    }
}

pub fn activate() {
    match page::focused().filter(|focused| focused.is("a,button,input,summary")) {
        Some(control) => control.html().click(),
        None => steer(Direction::Down),
    }
}

/// Closes the dialog, or follows the screen's way back, or goes home.
pub fn back() {
    let way = match dialog::top() {
        Some(dialog) => dialog.find(".bar button"),
        // The selector finds the title bar's back link, a control marked `data-back`, or else the
        // Home tab on the screens that show the tab bar.
        None => page::body().find(
            "main .bar>a,[data-back],:root:not([data-current-screen=kitchen],[data-current-screen=results],[data-current-screen=match],[data-current-screen=room]) .dock .tabs a",
        ),
    };
    if let Some(way) = way {
        way.html().click();
    }
}

pub fn switch_tab(forward: bool) {
    let tabs = page::body().find_all(".tabs a");
    if dialog::top().is_none() && tabs.first().and_then(centre_of).is_some() {
        let here = tabs
            .iter()
            .position(|tab| tab.is("[aria-current=page]"))
            .unwrap_or(0);
        tabs[(here + if forward { 1 } else { tabs.len() - 1 }) % tabs.len()]
            .html()
            .click();
    }
}
