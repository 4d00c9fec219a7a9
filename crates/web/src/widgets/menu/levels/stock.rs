//! Draws the switch that has the upgrades bought and ticked before each round.

use crate::state;
use crate::ui::El;
use crate::ui::fields::switch;
use crate::ui::words::Say;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_texts::level_card::{KEEP_STOCKED, KEEP_STOCKED_NOTE};

pub fn keep_stocked_switch() -> El {
    let price: u32 = Upgrade::ALL.iter().map(|upgrade| upgrade.price().0).sum();
    let field = switch(
        KEEP_STOCKED.t(),
        &KEEP_STOCKED_NOTE.fill(&[&price]),
        || state::settings().keep_stocked,
        |on| state::change_settings(move |settings| settings.keep_stocked = on),
    );
    if let Some(input) = field.find("input") {
        input.set("data-action", "keep-stocked");
    }
    field
}
