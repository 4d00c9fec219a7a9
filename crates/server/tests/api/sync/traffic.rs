//! Tests of how many bytes a sync moves, and that a failure of one part does not hold up the
//! others.

use super::device::{Device, Exchange, Network, settle};
use crate::site::Site;
use chefdash_app::online::Failure;
use chefdash_app::store::Command;
use chefdash_career::progress::{Class, LevelRecord, Mark};
use chefdash_formats::save::Record as _;
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::units::{Coins, Ms};

/// Gives the device records in this many levels of players' packs, at about 280 bytes each.
fn make_veteran(device: &Device, levels: u32) {
    let best = |class: Class| Mark {
        class,
        orders: 12,
        last_serve_ms: Ms(38_000),
        coins: Coins(1250),
    };
    let record = move |number: u32| LevelRecord {
        pack: format!("{:016x}", number / 20),
        level: number % 20 + 1,
        stars: 3,
        crown: false,
        bests: Class::ALL.map(best).into(),
    };
    device.run(Command::Change(Box::new(move |save, at| {
        save.change_progress(at, |progress| {
            progress.records.extend((0..levels).map(record))
        });
    })));
}

async fn exchanges_of_a_sync(device: &Device) -> Vec<Exchange> {
    device.transport().exchanges.take();
    device.sync().await;
    device.transport().exchanges.take()
}

fn bytes_moved(exchanges: &[Exchange]) -> usize {
    exchanges
        .iter()
        .map(|exchange| exchange.bytes_sent + exchange.bytes_received)
        .sum()
}

fn draft_ids(device: &Device) -> Vec<String> {
    let mut ids = Vec::from_iter(
        device
            .save()
            .works
            .library()
            .drafts
            .into_iter()
            .map(|draft| draft.id),
    );
    ids.sort();
    ids
}

fn orders(device: &Device) -> u32 {
    device.save().progress().totals.orders
}

on_both! {
    async fn a_round_moves_under_5_kb_of_a_large_career_and_an_unchanged_save_sends_nothing(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        make_veteran(&phone, 1600);
        phone.write_draft("d1", &"x".repeat(100_000));
        for _ in 0..10 {
            phone.play(rush::stage(), 2);
        }
        settle(&[&phone, &laptop]).await;
        assert!(laptop.save().career.write().len() > 428_000);
        for stage in [campaign::stage(1), rush::stage()] {
            phone.play(stage, 3);
            for device in [&phone, &laptop] {
                let exchanges = exchanges_of_a_sync(device).await;
                assert!(bytes_moved(&exchanges) < 5000, "{exchanges:?}");
            }
            assert_eq!(phone.save().career, laptop.save().career);
        }
        for device in [&phone, &laptop] {
            let exchanges = exchanges_of_a_sync(device).await;
            assert!(matches!(&exchanges[..], [only] if only.method == "GET" && only.bytes_sent == 0), "{exchanges:?}");
        }
    }

    async fn a_first_sync_goes_in_pages_and_takes_up_where_it_was_cut_off(site: Site) {
        let [phone, laptop] = Device::several(&site);
        make_veteran(&phone, 1000);
        for number in 0..30 {
            phone.write_draft(&format!("d{number}"), &format!("{number}{}", "x".repeat(20_000)));
        }
        let size = phone.save().bundle().write().len();
        phone.client.join(None).await.unwrap();
        laptop.pair_with(&phone).await;
        for device in [&phone, &laptop] {
            // Each try is cut off after at most two answers.
            let mut tries = 0..30;
            device.transport().network.set(Network::LosesAnswer(2));
            while !device.sync().await {
                assert!(tries.next().is_some(), "the sync never ends");
                device.transport().network.set(Network::LosesAnswer(2));
            }
            let exchanges = device.transport().exchanges.take();
            assert!(exchanges.iter().all(|page| page.bytes_sent.max(page.bytes_received) < 80_000), "{exchanges:?}");
            assert!(bytes_moved(&exchanges) < 2 * size);
        }
        assert_eq!(phone.save().career, laptop.save().career);
        assert_eq!(phone.save().works, laptop.save().works);
    }

    async fn a_full_library_holds_up_nothing_else_and_syncs_once_there_is_room(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        let large = "x".repeat(3 << 20);
        for (device, id) in [(&phone, "a"), (&phone, "b"), (&laptop, "c"), (&laptop, "d")] {
            device.write_draft(id, &large);
        }
        laptop.write_draft("small", "note");
        laptop.play_level_1(2);
        assert!(phone.sync().await);
        let report = laptop.report().await;
        assert_eq!((report.rounds, report.progress), (Ok(()), Ok(())));
        assert!(report.works.unwrap_err().is(ErrorCode::Full));
        assert!(phone.sync().await);
        assert_eq!((orders(&phone), draft_ids(&phone).len(), draft_ids(&laptop).len()), (2, 4, 5));

        laptop.play_level_1(1);
        assert!(bytes_moved(&exchanges_of_a_sync(&laptop).await) < 5000, "what was refused is sent again");
        laptop.run(Command::DeleteDraft("a".into()));
        assert!(laptop.sync().await && phone.sync().await);
        assert_eq!(draft_ids(&phone), ["b", "c", "d", "small"]);
    }

    async fn what_a_proxy_finds_too_large_waits_and_all_else_gets_through(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.transport().proxy_limit.set(2000);
        make_veteran(&phone, 40);
        phone.play_level_1(1);
        let token = phone.client.account().unwrap().token;
        phone.run(Command::Change(Box::new(move |save, _| {
            // Spaces around a replay's code make it long while keeping it valid.
            save.change_account(&token, &mut |account| account.outbox[0].replay += &" ".repeat(2000));
        })));
        phone.play_level_1(2);
        phone.write_draft("large", &"x".repeat(3000));
        phone.write_draft("small", "note");
        let report = phone.report().await;
        assert_eq!([report.rounds, report.progress, report.works], [Err(Failure::Proxy(413)), Ok(()), Err(Failure::Proxy(413))]);
        assert_eq!(phone.client.account().unwrap().outbox.len(), 1);
        assert!(laptop.sync().await);
        assert_eq!(phone.save().career, laptop.save().career);
        assert_eq!(draft_ids(&laptop), ["small"]);

        phone.transport().proxy_limit.set(usize::MAX);
        phone.client.retry_refused();
        settle(&[&phone, &laptop]).await;
        assert_eq!((draft_ids(&laptop).len(), phone.client.account().unwrap().outbox.len()), (2, 0));
    }

    async fn a_gallery_pack_has_its_boards_on_the_other_device_too(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        let stage = phone.add_pack("Lunch");
        settle(&[&phone, &laptop]).await;
        let id = stage.pack.to_string();
        phone.run(Command::Change(Box::new(move |save, _| {
            std::rc::Rc::make_mut(&mut save.works).set_origin("pack/", &id, Some("gallery-abc"));
        })));
        settle(&[&phone, &laptop]).await;
        assert_eq!(chefdash_app::store::board_of(&stage, &laptop.save().online()).unwrap(), "gallery-abc/1");
    }

    async fn a_pack_that_a_device_has_lost_is_asked_for_once(site: Site) {
        let [phone] = Device::paired(&site).await;
        phone.add_pack("Lunch");
        settle(&[&phone]).await;
        let works = phone.save().works;
        phone.run(Command::Change(Box::new(|save, _| save.works = Default::default())));
        assert!(phone.sync().await);
        assert_eq!(phone.save().works, works);
        assert_eq!(exchanges_of_a_sync(&phone).await.len(), 1);
    }

    async fn after_a_restored_backup_a_device_sends_everything_again(site: Site) {
        let [phone, laptop] = Device::paired(&site).await;
        phone.play_level_1(2);
        phone.write_draft("d1", "note");
        assert!(phone.sync().await);
        site.sql("DELETE FROM career_pieces; DELETE FROM works; DELETE FROM saves; UPDATE devices SET revision = 0").await;
        assert!(phone.sync().await && laptop.sync().await);
        assert_eq!((orders(&laptop), draft_ids(&laptop)), (2, vec!["d1".into()]));
    }
}
