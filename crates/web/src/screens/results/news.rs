//! What the round has unlocked or beaten.

use super::Report;
use crate::screens::profile;
use crate::state;
use crate::ui::{El, el, hint};
use crate::words::{self, Say};
use chefdash_rules::campaign;
use chefdash_rules::level::Mode;
use chefdash_rules::progress::Mark;
use chefdash_rules::tour::{self, RESTAURANTS, Restaurant};

phrases! {
    UNLOCKED = "Unlocked: {0}", "Desbloqueado: {0}";
    NEW_BEST = "New personal best!", "¡Nuevo récord personal!";
    CROWN = "You won this level’s crown!", "¡Ganaste la corona de este nivel!";
    ONE_ORDER = "Serve one order to pass.", "Sirve un pedido para pasar.";
}

pub fn view(report: &Report) -> Option<El> {
    let receipt = report.receipt.as_ref()?;
    let (progress, stage, outcome) = (
        state::progress(),
        report.round.stage(),
        report.round.outcome(),
    );
    let stars_now = progress.stars(&stage.pack, stage.level.id);
    let first_pass = receipt.before.stars == 0 && stars_now > 0 && stage.mode() != Mode::Custom;
    let next_restaurant = || {
        Restaurant::find(&stage.pack)?
            .next()
            .map(|next| next.name.t())
    };
    let opened = report
        .next
        .as_ref()
        .map(|level| level.name.get(words::language()))
        .or_else(next_restaurant);
    let gained = u32::from(stars_now.saturating_sub(receipt.before.stars));
    let campaign_stars = progress.stars_in(campaign::ID);
    let tour_opened = stage.mode() == Mode::Campaign
        && (campaign_stars.saturating_sub(gained) + 1..=campaign_stars)
            .contains(&tour::OPENS_AT_STARS);
    let unlocked = opened
        .filter(|_| first_pass)
        .into_iter()
        .chain(tour_opened.then(|| RESTAURANTS[0].name.t()));

    let crowned = !receipt.before.crown
        && progress
            .record(&stage.pack, stage.level.id)
            .is_some_and(|own| own.crown);
    let beaten = report
        .to_beat
        .is_some_and(|best| Mark::of(&report.round).beats(&best, stage.mode()));
    let failed = outcome.orders == 0 && stars_now == 0 && stage.mode().takes_upgrades();
    let lines = [
        (beaten, "medal", NEW_BEST),
        (crowned, "crown", CROWN),
        (failed, "flag", ONE_ORDER),
    ];
    let items: Vec<El> = unlocked
        .map(|name| hint("map", &UNLOCKED.fill(&[&name])))
        .chain(
            lines
                .into_iter()
                .filter(|line| line.0)
                .map(|(_, glyph, text)| hint(glyph, text.t())),
        )
        .chain(profile::news(&report.before))
        .collect();
    (!items.is_empty()).then(|| el("div.news").children(items))
}
