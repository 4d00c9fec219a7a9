use chefdash_rules::modes::Stage;
use chefdash_rules::sim::{self, SimulatedPlayer};

/// The star chances of `player` on each level of each restaurant, with no upgrades.
fn chances(player: SimulatedPlayer) -> impl Iterator<Item = (&'static str, Vec<[u32; 3]>)> {
    chefdash_formats::tour().map(move |(restaurant, pack)| {
        let stages = pack
            .levels
            .into_iter()
            .map(|level| Stage::new(restaurant.id, level));
        let chances = stages.map(|stage| sim::star_chances(&stage, player, false, 2000));
        (restaurant.id, chances.collect())
    })
}

#[test]
fn a_novice_passes_every_level_nine_times_in_ten() {
    for (id, levels) in chances(SimulatedPlayer::Novice) {
        assert!(levels.iter().all(|stars| stars[0] >= 90), "{id} {levels:?}");
    }
}

#[test]
fn an_expert_three_stars_every_level_three_times_in_ten() {
    for (id, levels) in chances(SimulatedPlayer::Expert) {
        assert!(levels.iter().all(|stars| stars[2] >= 30), "{id} {levels:?}");
    }
}

#[test]
fn a_typical_players_three_stars_fall_level_by_level_from_over_80_to_under_35_percent() {
    for (id, levels) in chances(SimulatedPlayer::Typical) {
        let falls = levels.is_sorted_by(|before, after| before[2] > after[2]);
        assert!(
            falls && levels[0][2] > 80 && levels[7][2] < 35,
            "{id} {levels:?}"
        );
    }
}

#[test]
fn a_novice_passes_the_showcase_and_an_expert_can_three_star_it() {
    for name in chefdash_formats::SHOWCASE {
        for level in chefdash_formats::showcase(name).unwrap().levels {
            let stage = Stage::new(name, level);
            let [novice, expert] = [SimulatedPlayer::Novice, SimulatedPlayer::Expert]
                .map(|player| sim::star_chances(&stage, player, false, 300));
            assert!(
                novice[0] >= 80 && expert[2] >= 50,
                "{name} {}: {novice:?} {expert:?}",
                stage.level.id
            );
        }
    }
}
