//! Dates in the game's language, as the browser words them.

use crate::ui::words;
use chefdash_rules::modes::daily::Day;
use js_sys::{Date, JSON};

// Options of `Intl.DateTimeFormat`.
pub const FULL: &str = r#"{"weekday":"long","month":"long","day":"numeric"}"#;
pub const SHORT: &str = r#"{"month":"short","day":"numeric"}"#;
pub const MONTH: &str = r#"{"month":"long","year":"numeric"}"#;
pub const WEEKDAY: &str = r#"{"weekday":"short"}"#;

pub fn name(day: Day, form: &str) -> String {
    let (year, month, day) = day.date();
    // At noon, which no change of the clocks skips.
    Date::new_with_year_month_day_hr(year, month as i32 - 1, day as i32, 12)
        .to_locale_date_string(
            words::current().language,
            &JSON::parse(form).unwrap_or_default(),
        )
        .into()
}
