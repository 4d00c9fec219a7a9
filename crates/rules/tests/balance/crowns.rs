use chefdash_career::crowns::Crown;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_rules::sim::{self, SimulatedPlayer, Trial};
use chefdash_rules::twists::Boss;
use chefdash_rules::units::Ms;

/// Measures the crowns again, and compares them with the table. A failure prints the rows to put in
/// the table.
fn assert_table_is_measured(oven: bool) {
    let tour = chefdash_formats::tour().map(|(restaurant, pack)| (restaurant.id, pack));
    let mut stale = Vec::new();
    for (id, pack) in tour.chain([(campaign::ID, campaign::pack())]) {
        let (mut measured, mut listed) = (Vec::new(), Vec::new());
        for level in pack.levels {
            let stage = Stage::new(id, level);
            let trial = Trial::new(&stage, SimulatedPlayer::Expert, 2001).with_oven(oven);
            let crown = Crown::of(&stage, Upgrades::default().with(Upgrade::Oven, oven));
            let (figure, median) = match crown.unwrap() {
                Crown::Orders(orders) => {
                    let median = trial.median(|round| round.score().orders());
                    (orders, median.max(stage.level.target))
                }
                Crown::KnockoutBy(time) => {
                    let median = trial.median(|round| {
                        if round.is_knockout() {
                            round.now().0.div_ceil(100)
                        } else {
                            u32::MAX
                        }
                    });
                    (time.0 / 100, median)
                }
            };
            listed.push(figure);
            measured.push(median);
        }
        stale.extend((measured != listed).then_some((id, measured)));
    }
    assert_eq!(stale, []);
}

#[test]
fn a_crown_needs_the_target_and_the_experts_median() {
    assert_table_is_measured(false);
}

#[test]
fn a_crown_with_the_oven_needs_the_experts_median_with_the_oven() {
    assert_table_is_measured(true);
}

#[test]
fn knife_and_sauce_change_neither_a_players_orders_nor_the_crown() {
    let both: Upgrades = [Upgrade::Knife, Upgrade::Sauce].into_iter().collect();
    let orders = |upgrades| {
        let options = chefdash_rules::round::Options {
            upgrades,
            ..Default::default()
        };
        let round = sim::play(&campaign::stage(9), options, SimulatedPlayer::Expert, 7);
        (round.outcome().orders, Crown::of(round.stage(), upgrades))
    };
    assert_eq!(orders(both), orders(Upgrades::default()));
}

#[test]
fn only_campaign_and_tour_levels_have_crowns() {
    let (tacos, mut pack) = chefdash_formats::tour().next().unwrap();
    let mut old_boss = pack.levels.remove(7);
    (old_boss.twists.fight, old_boss.twists.boss) = (None, Some(Boss { mistake: Ms(4000) }));
    for stage in [
        Day(1).stage(),
        rush::stage(),
        Stage::new("mine", campaign::level(1).unwrap()),
        Stage::new(tacos.id, campaign::level(9).unwrap()),
        Stage::new(tacos.id, old_boss),
    ] {
        assert_eq!(Crown::of(&stage, Upgrades::default()), None);
    }
}
