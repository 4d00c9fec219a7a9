use chefdash_rules::modes::campaign;
use chefdash_rules::sim::{self, SimulatedPlayer};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
struct Cell {
    level: u32,
    player: String,
    oven: bool,
    at_least_stars_pct: [u32; 3],
}

#[test]
fn the_campaign_agrees_with_the_conformance_table_within_five_points() {
    let cells: Vec<Cell> = serde_json::from_str(include_str!("../fixtures/balance.json")).unwrap();
    assert_eq!(cells.len(), 120);
    let mut widest = 0;
    for cell in cells {
        let player = SimulatedPlayer::ALL
            .into_iter()
            .find(|player| player.id() == cell.player);
        let stage = campaign::stage(cell.level);
        let measured = sim::star_chances(&stage, player.unwrap(), cell.oven, 2000);
        for (ours, theirs) in measured.into_iter().zip(cell.at_least_stars_pct) {
            widest = widest.max(ours.abs_diff(theirs));
        }
        assert!(widest <= 5, "{measured:?} for {cell:?}");
    }
    println!("Widest gap from the conformance table: {widest} points");
}
