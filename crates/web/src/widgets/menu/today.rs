//! Keeps today's date up to date, and works out the player's streak for it.

use crate::ui::{Watched, keep_until_redraw};
use crate::{platform, state};
use chefdash_rules::modes::daily::Day;
use std::rc::{Rc, Weak};

/// The longest wait between two checks of the date. It is short because a timer stands still while
/// the device sleeps.
const DATE_CHECK_INTERVAL_MS: u32 = 60_000;

/// Returns today's date, which stays up to date for as long as the region being drawn lasts.
pub fn follow() -> Watched<Day> {
    let today = Watched::new(platform::today());
    for event in ["click", "focus", "pageshow", "visibilitychange"] {
        let today = today.clone();
        platform::on_window(event, move |_| today.update(platform::today()));
    }
    let kept_alive = Rc::new(today.clone());
    await_midnight(Rc::downgrade(&kept_alive));
    keep_until_redraw(Box::new(kept_alive));
    today
}

fn await_midnight(today: Weak<Watched<Day>>) {
    // A date always changes on a whole minute, so the last wait of the day ends on one.
    let into_minute = (js_sys::Date::now() as u64 % u64::from(DATE_CHECK_INTERVAL_MS)) as u32;
    let now = js_sys::Date::new_0();
    let last_minute = (now.get_hours(), now.get_minutes()) == (23, 59);
    let wait = DATE_CHECK_INTERVAL_MS - if last_minute { into_minute } else { 0 };
    platform::after(wait as i32, move || {
        if let Some(date) = today.upgrade() {
            date.update(platform::today());
            await_midnight(today);
        }
    });
}

/// Returns the streak. A try that is under way has not broken it, even if nothing has been served
/// yet.
pub fn streak(today: Day) -> u32 {
    let calendar = &state::progress().calendar;
    match calendar.streak(today) {
        0 if state::daily_under_way() == Some(today) => calendar.streak_to(Day(today.0 - 1)),
        streak => streak,
    }
}
