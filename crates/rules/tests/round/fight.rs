//! Bosses that fight: each attack, the phases, and the knockout.

use crate::script::*;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, Round, Slip, Tile};
use chefdash_rules::twists::fight::Stance;
use chefdash_rules::twists::{Attack, Fight, Twists};
use chefdash_rules::units::Ms;

fn fight(attack: Attack, assists: Assists) -> Round {
    let fight = Some(Fight {
        attack,
        rest: Ms(2000),
        mistake: Ms(4000),
    });
    start(
        Twists {
            fight,
            ..Twists::default()
        },
        assists,
    )
}

fn wait_until(round: &mut Round, stance: Stance) {
    while round.fight_state().unwrap().stance != stance {
        round.advance(round.fight_state().unwrap().timer.until);
    }
}

fn aimed_at(round: &Round) -> Vec<usize> {
    let places = round.fight_state().unwrap().aimed_at;
    (0..round.grid().len())
        .filter(|&place| places.has(place))
        .collect()
}

#[test]
fn every_attack_is_announced_with_its_places_before_it_lands() {
    for attack in Attack::ALL {
        let mut round = fight(attack, unaided());
        assert_eq!(round.wait(1999), []);
        assert_eq!(round.wait(1), [Event::Boss(Stance::Warning)]);
        assert!(round.lessons().eq([attack.id()]));
        let announced = aimed_at(&round);
        assert_eq!(round.wait(1199), []);
        assert_eq!(round.wait(1), [Event::Boss(Stance::Striking)]);
        assert_eq!(aimed_at(&round), announced);
    }
}

#[test]
fn a_tap_in_the_burning_row_is_a_mistake_even_on_the_right_tile() {
    let mut round = fight(Attack::Fire, still_grid());
    let place = round.place_of(Tile::Fresh(BUN));
    wait_until(&mut round, Stance::Striking);
    while !aimed_at(&round).contains(&place) {
        wait_until(&mut round, Stance::Resting);
        wait_until(&mut round, Stance::Striking);
    }
    assert!(aimed_at(&round).iter().all(|aimed| aimed / 3 == place / 3));
    let mut patient = round.clone();
    let burnt = Event::Mistake {
        slip: Slip::Burning,
        lost: Ms(4000),
    };
    assert_eq!(round.tap(BUN)[1], burnt);
    wait_until(&mut patient, Stance::Resting);
    assert_eq!(patient.tap(BUN), [Event::Stacked(BUN)]);
}

#[test]
fn a_stomp_slides_the_tiles_and_a_tap_on_its_way_does_nothing() {
    let mut round = fight(Attack::Stomp, unaided());
    let mut slid = round.grid().to_vec();
    slid.rotate_right(1);
    wait_until(&mut round, Stance::Striking);
    assert_eq!(round.grid(), slid);
    assert_eq!(round.tap(TOMATO), []);
    wait_until(&mut round, Stance::Resting);
    assert_eq!(round.tap(BUN), [Event::Stacked(BUN)]);
}

#[test]
fn a_stomp_leaves_a_still_grid_still() {
    let mut round = fight(Attack::Stomp, still_grid());
    let before = round.grid().to_vec();
    wait_until(&mut round, Stance::Striking);
    assert_eq!(round.grid(), before);
}

#[test]
fn a_frozen_tile_takes_two_taps() {
    let mut round = fight(Attack::Freeze, unaided());
    wait_until(&mut round, Stance::Striking);
    let (before, tile) = (round.grid().to_vec(), round.grid()[aimed_at(&round)[0]]);
    assert_eq!(round.act(tile.tap()), [Event::Cracked]);
    assert_eq!((round.grid(), round.stack().len()), (&before[..], 0));
    assert!(matches!(round.act(tile.tap())[0], Event::Stacked(_)));
}

#[test]
fn a_bite_takes_the_top_layer_and_two_in_the_last_phase_with_no_mistake() {
    for (served, left) in [(0, &[BUN][..]), (3, &[])] {
        let mut round = fight(Attack::Bite, unaided());
        round.serve(served);
        round.tap(BUN);
        round.tap(PATTY);
        wait_until(&mut round, Stance::Striking);
        assert_eq!((round.stack(), round.outcome().mistakes), (left, 0));
        assert_eq!(round.combo(), served + 1);
    }
}

#[test]
fn the_bar_has_three_phases_and_its_end_is_a_knockout_that_ends_the_round() {
    for assists in [unaided(), clock(Assists::NO_CLOCK)] {
        let mut round = fight(Attack::Dark, assists);
        let mut phases = Vec::new();
        for _ in 0..3 {
            round.serve(1);
            phases.push((round.boss_bar().0, round.fight_state().unwrap().phase));
        }
        assert_eq!(phases, [(3, 0), (2, 1), (1, 2)]);
        assert!(!round.is_knockout());
        assert!(round.build().ends_with(&[Event::Knockout, Event::Over]));
        assert!(round.is_knockout() && round.outcome().stars == 3);
    }
}

#[test]
fn a_boss_who_outlasts_the_clock_still_gives_stars() {
    let mut round = fight(Attack::Steam, unaided());
    round.serve(3);
    round.wait(30_000);
    assert!(round.is_over() && !round.is_knockout() && round.outcome().stars > 0);
}

#[test]
fn a_longer_clock_slows_the_boss_up_to_three_times() {
    let first_warning = |percent| {
        fight(Attack::Fire, clock(percent))
            .fight_state()
            .unwrap()
            .timer
            .until
            .0
    };
    let times = [100, 200, 1000, Assists::NO_CLOCK].map(first_warning);
    assert_eq!(times, [2000, 4000, 6000, 6000]);
}

#[test]
fn a_boss_who_is_left_alone_dozes_until_the_next_tap() {
    let mut round = fight(Attack::Dark, clock(Assists::NO_CLOCK));
    assert!(round.wait(86_400_000).len() < 50);
    round.tap(BUN);
    assert_eq!(round.wait(6000), [Event::Boss(Stance::Warning)]);
}
