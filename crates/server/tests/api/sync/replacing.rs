//! Tests of merging, replacing, resetting and undoing, and of what a second device then has.

use super::device::{Device, Network, settle};
use super::holdings::{self, Thing};
use crate::site::Site;
use chefdash_app::store::{Command, DatabaseFailure};

fn orders(device: &Device) -> u32 {
    device.save().progress().totals.orders
}

fn holds(device: &Device, thing: Thing) -> bool {
    holdings::in_save(&device.save()).contains(&thing)
}

fn drafts(device: &Device) -> Vec<String> {
    let library = device.save().works.library();
    let mut texts = Vec::from_iter(library.drafts.iter().map(|draft| draft.json.to_string()));
    texts.sort();
    texts
}

on_both! {
    async fn merging_an_export_that_was_once_reset_replaces_nothing(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        let stranger = phone.stranger();
        laptop.play_level_1(3);
        stranger.run(Command::Reset);
        stranger.play_level_1(1);
        phone.run(Command::Merge(stranger.export()));
        assert!(phone.sync().await);
        assert!(!laptop.report().await.was_replaced);
        settle(&[&phone, &laptop]).await;
        assert_eq!([orders(&phone), orders(&laptop)], [4, 4]);
        assert!(laptop.save().earlier().is_empty());
    }

    async fn an_undo_on_one_device_returns_the_others_run_and_offline_play(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.play_level_1(2);
        settle(&[&phone, &laptop]).await;
        laptop.start_run(7);
        phone.run(Command::Reset);
        assert!(phone.sync().await);
        assert!(laptop.report().await.was_replaced);
        assert!(orders(&laptop) == 0 && !holds(&laptop, Thing::Run(7)));
        phone.undo();
        settle(&[&phone, &laptop]).await;
        assert_eq!([orders(&phone), orders(&laptop)], [3, 3]);
        assert!(holds(&laptop, Thing::Run(7)));
    }

    async fn a_reset_keeps_for_its_undo_what_only_the_server_had(site: Site) {
        let [phone, lost] = Device::paired(&site).await;
        phone.play_level_1(1);
        lost.play_level_1(3);
        assert!(lost.sync().await);
        phone.run(Command::Reset);
        settle(&[&phone]).await;
        assert_eq!((orders(&phone), phone.save().earlier().len()), (0, 1));
        phone.undo();
        assert_eq!(orders(&phone), 4);
    }

    async fn a_reset_whose_answer_was_lost_is_not_done_again_after_its_undo(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.play_level_1(2);
        settle(&[&phone, &laptop]).await;
        phone.run(Command::Reset);
        phone.transport().network.set(Network::LosesAnswer(0));
        assert!(!phone.sync().await);
        assert!(laptop.report().await.was_replaced);
        laptop.undo();
        settle(&[&laptop, &phone]).await;
        assert_eq!([orders(&phone), orders(&laptop)], [2, 2]);
    }

    async fn the_same_save_can_be_restored_again_after_another_devices_reset(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.play_level_1(2);
        for resetter in [&phone, &laptop] {
            settle(&[&phone, &laptop]).await;
            resetter.run(Command::Reset);
            assert!(resetter.sync().await && phone.sync().await);
            phone.undo();
            assert!(phone.sync().await);
            assert_eq!(orders(&phone), 2);
        }
    }

    async fn a_tab_that_cannot_save_counts_another_tabs_coins_once(site: Site) {
        let [healthy] = Device::paired(&site).await;
        healthy.play_level_1(1);
        let failing = healthy.other_tab();
        failing.database.failure.set(Some(DatabaseFailure::Disconnected));
        healthy.play_level_1(2);
        failing.play_level_1(3);
        settle(&[&healthy, &failing]).await;
        assert_eq!([orders(&healthy), orders(&failing)], [6, 6]);
    }

    async fn a_reset_that_a_disconnected_tab_has_followed_outlasts_its_reload(site: Site) {
        let [phone, mut laptop] = Device::paired(&site).await;
        phone.play_level_1(2);
        settle(&[&phone, &laptop]).await;
        laptop.database.failure.set(Some(DatabaseFailure::Disconnected));
        phone.run(Command::Reset);
        settle(&[&phone, &laptop]).await;
        laptop.play_level_1(1);
        laptop.database.failure.set(None);
        laptop.reload();
        settle(&[&laptop, &phone]).await;
        assert_eq!([orders(&phone), orders(&laptop)], [1, 1]);
        laptop.undo();
        assert_eq!(orders(&laptop), 2);
    }

    async fn a_frame_and_the_tab_that_it_opened_keep_both_edits_of_a_draft(site: Site) {
        let [frame] = Device::paired(&site).await;
        frame.write_draft("d1", "first");
        let (tab, save) = (frame.stranger(), frame.save());
        tab.run(Command::Change(Box::new(move |tab, at| tab.take_from_frame(&save.bundle(), &save.accounts, at))));
        settle(&[&frame, &tab]).await;
        frame.write_draft("d1", "in the frame");
        tab.write_draft("d1", "in the tab");
        settle(&[&frame, &tab]).await;
        assert_eq!(drafts(&frame), ["in the frame", "in the tab"]);
    }

    async fn undoing_a_reset_keeps_the_drafts_as_they_are_now(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.play_level_1(1);
        phone.write_draft("d1", "before");
        phone.run(Command::Reset);
        settle(&[&phone, &laptop]).await;
        laptop.write_draft("d1", "after");
        laptop.write_draft("d2", "new");
        settle(&[&laptop, &phone]).await;
        phone.undo();
        settle(&[&phone, &laptop]).await;
        assert_eq!(drafts(&laptop), ["after", "new"]);
    }

    async fn a_removed_packs_stars_stay_away_and_can_be_won_again(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        let stage = phone.add_pack("Lunch");
        let id = stage.pack.to_string();
        let stars = |device: &Device| device.save().progress().stars_in(&id);
        phone.play(stage.clone(), 3);
        settle(&[&phone, &laptop]).await;
        phone.run(Command::RemovePack(id.clone()));
        settle(&[&laptop, &phone]).await;
        assert_eq!([stars(&phone), stars(&laptop)], [0, 0]);
        laptop.add_pack("Lunch");
        laptop.play(stage, 1);
        settle(&[&phone, &laptop]).await;
        assert_eq!([stars(&phone), stars(&laptop)], [2, 2]);
    }

    async fn a_removal_spares_the_stars_that_it_had_not_seen(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        let stage = phone.add_pack("Lunch");
        phone.play(stage.clone(), 1);
        settle(&[&phone, &laptop]).await;
        laptop.play(stage.clone(), 3);
        phone.run(Command::RemovePack(stage.pack.to_string()));
        phone.add_pack("Lunch");
        settle(&[&phone, &laptop]).await;
        assert_eq!(phone.save().progress().stars_in(&stage.pack), 3);
    }

    async fn what_a_device_deleted_before_it_was_paired_stays_on_the_other(site: Site) {
        let [phone, laptop] = Device::several(&site);
        for device in [&phone, &laptop] {
            device.play(device.add_pack("Lunch"), 3);
        }
        let id = phone.save().works.library().packs[0].id.clone();
        laptop.run(Command::RemovePack(id.clone()));
        phone.client.join(None).await.unwrap();
        settle(&[&phone]).await;
        laptop.pair_with(&phone).await;
        settle(&[&laptop, &phone]).await;
        assert!(holds(&phone, Thing::Pack(id.clone())) && holds(&phone, Thing::Stars(id)));
    }

    async fn a_draft_that_a_merge_brings_back_reaches_the_other_device(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.write_draft("d1", "kept in the export");
        let export = phone.export();
        phone.run(Command::DeleteDraft("d1".into()));
        settle(&[&phone, &laptop]).await;
        phone.run(Command::Merge(export));
        settle(&[&phone, &laptop]).await;
        assert_eq!(drafts(&laptop), ["kept in the export"]);
    }

    async fn a_damaged_career_gets_back_from_the_server_what_its_copy_lacks(site: Site) {
        let [mut phone] = Device::paired(&site).await;
        phone.play_level_1(1);
        let old_copy = phone.database.rows.borrow()["career.backup"].clone();
        phone.play_level_1(3);
        settle(&[&phone]).await;
        phone.database.rows.borrow_mut().insert(old_copy.key.clone(), old_copy);
        phone.database.rows.borrow_mut().get_mut("career").unwrap().text = Some("{oops".into());
        phone.reload();
        phone.play_level_1(2);
        settle(&[&phone]).await;
        assert_eq!(orders(&phone), 6);
    }
}
