use crate::browser::Browser;
use crate::page::Page;
use chefdash_career::badges::Badge;
use chefdash_rules::modes::{Stage, campaign};

#[test]
fn every_level_of_the_tour_is_won_and_each_knockout_gives_a_crown_and_a_badge() {
    let mut page = Page::open(&Browser::default());
    for level in 1..=5 {
        page.play(
            campaign::stage(level),
            campaign::level(level).unwrap().target,
        );
    }
    for (restaurant, pack) in chefdash_formats::tour() {
        assert!(!page.progress().has(Badge::Knockout(restaurant.dish)));
        for level in pack.levels {
            let id = level.id;
            page.start(Stage::new(restaurant.id, level));
            page.cook_until(|round| round.outcome().stars == 3);
            if page.round().is_over() {
                assert!(page.results().is_knockout());
            } else {
                page.finish();
            }
            assert_eq!(page.progress().stars(restaurant.id, id), 3);
        }
        assert!(page.progress().record(restaurant.id, 8).unwrap().crown);
        assert!(page.progress().has(Badge::Knockout(restaurant.dish)));
    }
}
