use chefdash_rules::modes::rush::{self, PERKS, SERVES_PER_PERK};
use chefdash_rules::round::{Input, Phase};
use chefdash_rules::sim::{SimulatedPlayer, Trial};

const RUNS: u32 = 4000;

#[test]
fn a_typical_player_lasts_one_to_three_minutes_and_an_expert_clearly_longer() {
    let stage = rush::stage();
    let [novice, typical, expert] = SimulatedPlayer::ALL.map(|player| {
        let trial = Trial::new(&stage, player, 2000);
        let seconds = trial.median(|round| round.now().0) / 1000;
        let orders = trial.median(|round| round.score().orders());
        let coins = trial.median(|round| round.score().coins().0);
        println!(
            "{}, median run: {seconds} s, {orders} orders, {coins} coins",
            player.id()
        );
        seconds
    });
    assert!((60..=180).contains(&typical));
    assert!(novice < typical && expert * 3 > typical * 4);
}

/// For each pick that a third of runs reach, the rank of each perk from 1.
///
/// At every offer the run is forked and played to its end with each of the three perks. A perk's
/// worth is its mean lead in final coins over the offer as a whole.
fn ranks(player: SimulatedPlayer) -> Vec<[usize; PERKS.len()]> {
    let stage = rush::stage();
    let mut picks: Vec<[(f64, u32); PERKS.len()]> = Vec::new();
    for (mut round, mut cook) in Trial::new(&stage, player, RUNS).starts() {
        while !round.is_over() {
            if let Phase::Choosing(offer) = round.phase() {
                let coins = offer.map(|perk| {
                    let mut fork = round.clone();
                    fork.input(fork.now(), Input::Pick(perk));
                    cook.clone().finish(&mut fork);
                    f64::from(fork.score().coins().0)
                });
                let pick = (round.score().orders() / SERVES_PER_PERK) as usize;
                picks.resize(picks.len().max(pick), Default::default());
                for (perk, takings) in offer.into_iter().zip(coins) {
                    let (lead, offers) = &mut picks[pick - 1][usize::from(perk.0)];
                    *lead += takings - coins.iter().sum::<f64>() / 3.0;
                    *offers += 1;
                }
            }
            cook.step(&mut round);
        }
    }
    picks.retain(|perks| perks.iter().map(|perk| perk.1).sum::<u32>() / 3 >= RUNS / 3);
    let rank = |perks: [(f64, u32); PERKS.len()]| {
        let worths = perks.map(|(lead, offers)| lead / f64::from(offers));
        worths.map(|worth| worths.iter().filter(|&&other| other >= worth).count())
    };
    picks.into_iter().map(rank).collect()
}

#[test]
fn every_perk_is_in_the_better_half_for_some_player_and_pick_and_in_the_worse_for_another() {
    let players = SimulatedPlayer::ALL.map(ranks);
    let mut lopsided = Vec::new();
    for (index, perk) in PERKS.iter().enumerate() {
        let ranks = players
            .each_ref()
            .map(|picks| picks.iter().map(|ranks| ranks[index]).collect::<Vec<_>>());
        println!("{}: novice, typical, expert {ranks:?}", perk.id);
        let better = |&rank: &usize| rank <= PERKS.len() / 2;
        let all = ranks.concat();
        if all.iter().all(better) || !all.iter().any(better) {
            lopsided.push(perk.id);
        }
    }
    assert_eq!(lopsided, [""; 0]);
}
