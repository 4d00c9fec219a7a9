//! A device's half of keeping packs and drafts in step with a server.

use chefdash_app::store::{Moment, Save, board_of};
use chefdash_formats::v2::save::{Account, Work, Works};
use chefdash_formats::wire::Sync;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign};
use std::rc::Rc;

const AT: Moment = Moment {
    today: Day(1),
    unix_ms: 5,
    luck: 7,
};

fn joined() -> Save {
    let mut save = Save::default();
    save.change_online(&mut |own| own.account = Some(Account::default()));
    save
}

/// Syncs with a server that answers with `works`, and gives what was offered.
fn sync(save: &mut Save, works: &Works) -> Works {
    let sent = save.offer().unwrap();
    let answer = Sync {
        revision: sent.revision + 1,
        works: works.0.clone(),
        ..sent.clone()
    };
    assert!(save.take_sync("", &sent, &answer, AT));
    Works(sent.works)
}

fn with_a_gallery_pack() -> Save {
    let mut save = joined();
    let works = Rc::make_mut(&mut save.works);
    works.put(Works::PACK, "lunch", Some(String::from("{}").into()), 1);
    works.set_origin(Works::PACK, "lunch", Some("gallery-abc"));
    save
}

#[test]
fn a_gallery_pack_has_its_boards_on_the_other_device_too() {
    let (mut phone, mut laptop) = (with_a_gallery_pack(), joined());
    sync(&mut laptop, &sync(&mut phone, &Works::default()));
    let stage = Stage::new("lunch", campaign::stage(2).level.as_ref().clone());
    assert_eq!(board_of(&stage, &laptop.online()).unwrap(), "gallery-abc/2");
}

#[test]
fn a_pack_that_went_with_a_replaced_save_is_asked_for_once() {
    let mut phone = with_a_gallery_pack();
    let stored = sync(&mut phone, &Works::default());
    phone.works = Rc::default();
    assert_eq!(sync(&mut phone, &stored).0["pack/lunch"], Work::default());
    assert_eq!(*phone.works, stored);
    assert_eq!(sync(&mut phone, &Works::default()), Works::default());
}
