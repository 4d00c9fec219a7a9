//! Tests that the other modes pay well enough that nobody has to repeat level 1 for coins.

use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::sim::{SimulatedPlayer, Trial};

fn rate(stage: &Stage, player: SimulatedPlayer, rounds: u32) -> u32 {
    Trial::new(stage, player, rounds).coins_per_minute()
}

#[test]
fn rush_and_every_daily_of_a_year_pay_at_least_as_well_as_level_1() {
    for player in SimulatedPlayer::ALL {
        let level_1 = rate(&campaign::stage(1), player, 2000);
        let rush = rate(&rush::stage(), player, 2000);
        let mut days: Vec<_> = (Day::FIRST_THEMED.0..)
            .take(365)
            .map(|day| rate(&Day(day).stage(), player, 100))
            .collect();
        days.sort_unstable();
        let (worst, median) = (days[0], days[182]);
        println!(
            "{}, coins a minute: level 1 {level_1}, worst Daily {worst}, median Daily {median}, Rush {rush}",
            player.id()
        );
        assert!(worst >= level_1 && rush >= level_1, "{player:?}");
    }
}
