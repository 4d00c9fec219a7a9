use chefdash_career::crowns;
use chefdash_rules::modes::{Stage, campaign, daily, rush};
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_rules::sim::{self, Player, Trial};

/// A failure shows the row to put in the table.
fn assert_table_is_measured(oven: bool) {
    let tour = chefdash_formats::tour().map(|(restaurant, pack)| (restaurant.id, pack));
    for (id, pack) in tour.chain([(campaign::ID, campaign::pack())]) {
        let (mut measured, mut listed) = (Vec::new(), Vec::new());
        for level in pack.levels {
            let upgrades = Upgrades::default().with(Upgrade::Oven, oven);
            listed.push(crowns::orders(id, level.id, upgrades).unwrap());
            let stage = Stage::new(id, level);
            let median =
                Trial::new(&stage, Player::Expert, oven, 2001).median(|r| r.score().orders());
            measured.push(median.max(stage.level.target));
        }
        assert_eq!(measured, listed, "{id}");
    }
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
        let round = sim::play(&campaign::stage(9), options, Player::Expert, 7);
        (
            round.outcome().orders,
            crowns::orders(campaign::ID, 9, upgrades),
        )
    };
    assert_eq!(orders(both), orders(Upgrades::default()));
}

#[test]
fn only_campaign_and_tour_levels_have_crowns() {
    for (pack, level) in [
        (campaign::ID, 0),
        (campaign::ID, 21),
        ("tour-tacos", 9),
        (daily::ID, 1),
        (rush::ID, 1),
        ("mine", 1),
    ] {
        assert_eq!(crowns::orders(pack, level, Upgrades::default()), None);
    }
}
