//! A race, in which everyone cooks one round and whoever serves the most orders wins.

use super::Rules;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Race;

/// The default rules are those of a race.
impl Rules for Race {}
