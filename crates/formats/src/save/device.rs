//! The part of the career that belongs to one browser. It is never exported.

use super::Record;
use chefdash_career::progress::OpenRound;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceRecord {
    /// The name under which this browser raises the career's counters. It is `None` until the first
    /// change to the career.
    pub writer: Option<String>,
    /// The rounds that have begun and not ended, with how much each has paid so far.
    pub open_rounds: Vec<OpenRound>,
    /// How often the career has been reset or replaced. Other tabs learn of a replacement by it.
    #[serde(default)]
    pub replacements: u32,
}

impl Record for DeviceRecord {
    const FORMAT: u64 = 3;
}
