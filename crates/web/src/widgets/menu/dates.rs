//! Formats dates in the game's language, using the browser's `Intl`.

use crate::ui::words;
use chefdash_rules::modes::daily::Day;
use js_sys::{Date, JSON};

// This and the next constants are options for `Intl.DateTimeFormat`.
pub const FULL: &str = r#"{"weekday":"long","month":"long","day":"numeric"}"#;
pub const SHORT: &str = r#"{"month":"short","day":"numeric"}"#;
pub const MONTH: &str = r#"{"month":"long","year":"numeric"}"#;
pub const WEEKDAY: &str = r#"{"weekday":"short"}"#;

pub fn name(day: Day, form: &str) -> String {
    let (year, month, day) = day.date();
    // The time is noon, because no change to or from summer time skips that hour.
    Date::new_with_year_month_day_hr(year, month as i32 - 1, day as i32, 12)
        .to_locale_date_string(
            words::current().language,
            &JSON::parse(form).unwrap_or_default(),
        )
        .into()
}

/// Formats a Unix time in milliseconds as a date and a time of day.
pub fn moment(unix_ms: i64) -> String {
    let form = JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#).unwrap_or_default();
    Date::new(&(unix_ms as f64).into())
        .to_locale_string(words::current().language, &form)
        .into()
}
