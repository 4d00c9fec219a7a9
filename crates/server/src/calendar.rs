//! Units of time, and the dates that a moment falls on.

use chefdash_rules::modes::daily::Day;

pub const HOUR_MS: i64 = 3_600_000;
pub const DAY_MS: i64 = 24 * HOUR_MS;

/// The date in Greenwich at this moment.
pub fn day_at(unix_ms: i64) -> Day {
    /// The day before Daily 1, which is 31 December 2025, in days since 1970.
    const DAY_ZERO: i64 = 20_453;
    Day((unix_ms / DAY_MS - DAY_ZERO).clamp(1, Day::LAST.0.into()) as u32)
}

/// The date in Greenwich at this moment, such as `2027-01-05`.
pub fn date_text(unix_ms: i64) -> String {
    let (year, month, day) = day_at(unix_ms).date();
    format!("{year}-{month:02}-{day:02}")
}

/// The system's time in Unix milliseconds.
pub fn system_time() -> i64 {
    let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_millis() as i64
}
