//! The rounds that prove a pack's levels can be beaten.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::online::proof;
use chefdash_app::store::Command;
use chefdash_formats::{PackFile, ReplayFile};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::Replay;

#[test]
fn a_level_that_keeps_its_stars_in_a_new_version_keeps_its_proof() {
    let old = Pack {
        name: Text::english("Lunch"),
        levels: [1, 2].map(|id| campaign::level(id).unwrap()).into(),
    };
    let old = Pack::read(old.to_json().as_bytes()).unwrap();
    let mut tab = Browser::default().tab();
    tab.run(Command::AddPack {
        pack: old.clone().into(),
        in_place_of: None,
    });
    for level in &old.levels {
        tab.serves(
            Stage::new(old.id().as_str(), level.clone()),
            plain(),
            level.target,
        );
    }

    let mut new = old.clone();
    (new.levels[0].id, new.levels[0].name) = (9, Text::english("Renamed"));
    new.levels[1].time_s += 1;
    tab.run(Command::AddPack {
        pack: new.clone().into(),
        in_place_of: Some(old.into()),
    });

    let (id, history) = (new.id(), &tab.saved.history);
    assert_eq!(
        [9, 2].map(|level| tab.saved.progress.stars(&id, level)),
        [3, 0]
    );
    let replay = Replay::from_code(&proof(history, &id, &new.levels[0]).unwrap()).unwrap();
    assert!(replay.is_on(&Stage::new(id.as_str(), new.levels[0].clone())));
    assert_eq!(replay.play().outcome().stars, 3);
    assert_eq!(proof(history, &id, &new.levels[1]), None);
}
