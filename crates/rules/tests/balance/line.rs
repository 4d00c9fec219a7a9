use chefdash_rules::modes::Stage;
use chefdash_rules::sim::{Picker, SimulatedPlayer, Trial};

#[test]
fn choosing_well_earns_a_fifth_more_than_always_serving_the_oldest_ticket() {
    let (restaurant, pack) = chefdash_formats::tour().last().unwrap();
    for level in pack.levels {
        let stage = Stage::new(restaurant.id, level);
        let coins = |picker| {
            let trial = Trial {
                picker,
                ..Trial::new(&stage, SimulatedPlayer::Typical, 1000)
            };
            trial
                .played()
                .map(|round| round.score().coins().0)
                .sum::<u32>()
        };
        // On the Line, the picker who does not plan takes the oldest ticket.
        let percent = coins(Picker::Planner) / (coins(Picker::Random) / 100);
        println!(
            "Line level {}: {percent}% of the oldest ticket's coins",
            stage.level.id
        );
        assert!(percent >= 120);
    }
}
