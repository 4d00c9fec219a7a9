//! A race, in which everyone cooks one round and whoever serves the most orders wins.

use super::FormatRules;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Race;

/// The default rules are those of a race.
impl FormatRules for Race {}
