//! Which dates the server counts as today. A device's own date may be wrong.

use crate::http::Player;
use crate::{HOUR_MS, State, day_at};
use axum::Json;
use chefdash_formats::wire::OpenDays;
use chefdash_rules::modes::daily::Day;
use std::ops::RangeInclusive;

/// The dates that exist somewhere on Earth at this moment.
pub fn at(unix_ms: i64) -> RangeInclusive<Day> {
    day_at(unix_ms - 12 * HOUR_MS)..=day_at(unix_ms + 14 * HOUR_MS)
}

/// The Dailies that give tickets now.
#[utoipa::path(get, path = "/open-days", responses((status = 200, description = "The first and the last of them.", body = OpenDays)))]
pub async fn show_open_days(server: State, _: Player) -> Json<OpenDays> {
    let (first, last) = at(server.now()).into_inner();
    Json(OpenDays {
        first: first.0,
        last: last.0,
    })
}
