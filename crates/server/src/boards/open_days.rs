//! Which dates the server counts as today. A device's own date may be wrong.

use crate::calendar::{HOUR_MS, day_at};
use crate::http::{Player, Success};
use crate::node::NodeState;
use crate::refusal::Result;
use chefdash_formats::wire::OpenDays;
use chefdash_formats::wire::endpoints::ShowOpenDays;
use chefdash_rules::modes::daily::Day;
use std::ops::RangeInclusive;

/// The dates that exist somewhere on Earth at this moment.
pub fn at(unix_ms: i64) -> RangeInclusive<Day> {
    day_at(unix_ms - 12 * HOUR_MS)..=day_at(unix_ms + 14 * HOUR_MS)
}

pub async fn show_open_days(node: NodeState, _: Player) -> Result<Success<ShowOpenDays>> {
    let (Day(first), Day(last)) = at(node.now()).into_inner();
    Ok(Success::new(OpenDays { first, last }))
}
