//! The route for saves as another program would use it: a whole career each way, with no pages.

use crate::site::*;
use chefdash_career::progress::Career;
use chefdash_formats::save::{Record, Works};
use chefdash_formats::wire::SyncAnswer;
use chefdash_rules::units::Coins;

/// A device that sends all that it has, and takes in the answer.
struct Device {
    chef: Chef,
    revision: i64,
    career: Career,
    works: Works,
    /// The works as they were after the last answer.
    agreed: Works,
    replaces: bool,
    was_replaced: bool,
}

impl Device {
    fn new(chef: Chef) -> Self {
        Self {
            chef,
            revision: 0,
            career: Career::default(),
            works: Works::default(),
            agreed: Works::default(),
            replaces: false,
            was_replaced: false,
        }
    }

    async fn pair(site: &Site) -> [Self; 2] {
        let phone = site.join("Ana").await;
        [phone.second_device().await, phone].map(Self::new)
    }

    fn earn(&mut self, coins: u32) {
        self.career.change(&self.chef.token, 1, |progress| {
            progress.wallet += Coins(coins)
        });
    }

    fn edit(&mut self, text: Option<&str>, at: u64) {
        self.works.put(
            Works::DRAFT,
            "d1",
            text.map(|text| text.to_owned().into()),
            at,
        );
    }

    fn message(&self) -> Value {
        let mut works = self.works.0.clone();
        works.retain(|key, work| self.agreed.0.get(key) != Some(work));
        let career: Value = self.career.write().parse().unwrap();
        json!({"revision": self.revision, "career": career, "works": works, "replaces": self.replaces})
    }

    async fn sync(&mut self) {
        let answer = self.chef.post("me/save", self.message()).await.ok();
        let answer: SyncAnswer = serde_json::from_str(&answer.to_string()).unwrap();
        self.replaces = false;
        (self.revision, self.was_replaced) = (answer.revision, answer.replaced);
        self.career = Career::read(answer.career.unwrap().get()).unwrap();
        self.works.0.extend(answer.works);
        self.agreed = self.works.clone();
    }

    fn wallet(&self) -> u32 {
        self.career.progress().wallet.0
    }

    fn drafts(&self) -> Vec<String> {
        let mut texts = Vec::from_iter(
            self.works
                .library()
                .drafts
                .iter()
                .map(|draft| draft.json.to_string()),
        );
        texts.sort();
        texts
    }
}

async fn sync_both(one: &mut Device, other: &mut Device) {
    one.sync().await;
    other.sync().await;
    one.sync().await;
    assert_eq!((&one.career, &one.works), (&other.career, &other.works));
}

on_both! {
    async fn a_first_sync_meets_offline_progress_and_an_idle_phone_follows_a_busy_one(site: Site) {
        let [mut busy, mut idle] = Device::pair(&site).await;
        busy.earn(100);
        idle.career = idle.career.clone().succeeding(&Career::default(), 7);
        idle.earn(20);
        busy.sync().await;
        busy.earn(1000);
        sync_both(&mut idle, &mut busy).await;
        assert_eq!(idle.wallet(), 150 + 1120);
        busy.earn(3);
        busy.sync().await;
        let revision = busy.revision;
        idle.sync().await;
        assert_eq!((idle.wallet(), idle.revision), (150 + 1123, revision));
    }

    async fn a_sync_whose_answer_was_lost_counts_once_and_makes_no_copy(site: Site) {
        let [mut phone, _] = Device::pair(&site).await;
        phone.sync().await;
        phone.earn(100);
        phone.edit(Some("A"), 1);
        phone.chef.post("me/save", phone.message()).await.ok();
        phone.edit(Some("AB"), 2);
        phone.sync().await;
        assert_eq!((phone.wallet(), phone.drafts()), (250, vec!["AB".into()]));
    }

    async fn two_edits_of_one_draft_keep_both_and_one_after_the_other_keeps_the_last(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        phone.edit(Some("first"), 1);
        sync_both(&mut phone, &mut laptop).await;
        laptop.edit(Some("second"), 2);
        sync_both(&mut laptop, &mut phone).await;
        assert_eq!(phone.drafts(), ["second"]);
        phone.edit(Some("on the bus"), 4);
        laptop.edit(Some("at home"), 3);
        sync_both(&mut phone, &mut laptop).await;
        assert_eq!(laptop.drafts(), ["at home", "on the bus"]);
        phone.edit(Some("kept"), 5);
        laptop.edit(None, 6);
        sync_both(&mut phone, &mut laptop).await;
        assert_eq!(laptop.drafts(), ["at home", "kept"]);
    }

    async fn a_repeated_sync_leaves_the_copy_that_it_made_as_it_is_now(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        sync_both(&mut phone, &mut laptop).await;
        phone.edit(Some("on the bus"), 1);
        laptop.edit(Some("at home"), 2);
        laptop.sync().await;
        phone.chef.post("me/save", phone.message()).await.ok();
        laptop.sync().await;
        let copy = laptop.works.library().drafts.into_iter().find(|draft| draft.id != "d1").unwrap().id;
        laptop.works.put(Works::DRAFT, &copy, Some(String::from("reworked").into()), 3);
        sync_both(&mut laptop, &mut phone).await;
        assert_eq!(phone.drafts(), ["at home", "reworked"]);
    }

    async fn a_device_that_outlives_a_backup_starts_over_however_far_the_others_have_gone(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        phone.edit(Some("old"), 1);
        sync_both(&mut phone, &mut laptop).await;
        site.sql("CREATE TABLE d AS SELECT * FROM devices; CREATE TABLE s AS SELECT * FROM saves; CREATE TABLE w AS SELECT * FROM works").await;
        phone.edit(Some("new"), 2);
        phone.sync().await;
        for (table, backup) in [("devices", "d"), ("saves", "s"), ("works", "w")] {
            site.sql(&format!("DELETE FROM {table}; INSERT INTO {table} SELECT * FROM {backup}")).await;
        }
        for _ in 0..3 {
            laptop.earn(1);
            laptop.sync().await;
        }
        phone.chef.post("me/save", phone.message()).await.refused(409, "start_over");
        (phone.revision, phone.agreed) = Default::default();
        sync_both(&mut phone, &mut laptop).await;
        assert_eq!((laptop.drafts(), phone.wallet()), (vec!["new".into()], 153));
    }

    async fn a_draft_that_is_offered_as_older_than_any_is_sent_again(site: Site) {
        let [mut phone, _] = Device::pair(&site).await;
        phone.edit(Some("kept"), 1);
        phone.sync().await;
        phone.works.0.insert("draft/d1".into(), Default::default());
        phone.sync().await;
        assert_eq!(phone.drafts(), ["kept"]);
    }

    async fn a_reset_reaches_the_other_device_which_is_told(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        phone.earn(100);
        sync_both(&mut phone, &mut laptop).await;
        phone.career = Career::default().succeeding(&phone.career, 1);
        phone.replaces = true;
        phone.sync().await;
        laptop.earn(5);
        laptop.sync().await;
        assert_eq!((laptop.wallet(), laptop.was_replaced, phone.was_replaced), (150, true, false));
    }

    async fn a_later_generation_alone_replaces_nothing(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        phone.earn(100);
        sync_both(&mut phone, &mut laptop).await;
        phone.career = Career::default().succeeding(&phone.career, 1);
        laptop.earn(5);
        sync_both(&mut phone, &mut laptop).await;
        assert_eq!((phone.wallet(), laptop.was_replaced), (255, false));
    }

    async fn a_career_that_grows_past_its_limit_is_refused_whole_and_one_that_only_changes_is_not(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        let win = |device: &mut Device, first: usize| {
            let ids = (first..first + 150).map(|id| format!("{id:010000}"));
            device.career.change("w", 1, |progress| progress.trophies.extend(ids));
        };
        win(&mut phone, 0);
        phone.sync().await;
        phone.earn(5);
        phone.sync().await;
        win(&mut laptop, 150);
        laptop.chef.post("me/save", laptop.message()).await.refused(409, "full");
        phone.sync().await;
        assert_eq!((phone.wallet(), phone.career.progress().trophies.len()), (155, 150));
    }

    async fn the_oldest_notes_of_deletion_make_room_for_a_new_draft(site: Site) {
        let [mut phone, _] = Device::pair(&site).await;
        phone.works.0.extend((0..2000).map(|number| (format!("pack/{number}"), Default::default())));
        phone.sync().await;
        phone.edit(Some("new"), 1);
        phone.sync().await;
        assert_eq!(phone.chef.get("me/data").await.ok()["works"].as_array().unwrap().len(), 2000);
    }

    async fn a_sync_with_fields_that_the_server_does_not_know_is_accepted(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        phone.earn(100);
        let mut message = phone.message();
        message["settings"] = json!({"format": 99, "a_new_setting": true});
        phone.chef.post("me/save", message).await.ok();
        laptop.sync().await;
        assert_eq!(laptop.wallet(), 250);
    }

    async fn a_save_that_cannot_be_kept_changes_nothing(site: Site) {
        let [mut phone, mut laptop] = Device::pair(&site).await;
        phone.earn(100);
        let changed = |pointer: &str, value| {
            let mut message = phone.message();
            *message.pointer_mut(pointer).unwrap() = value;
            message
        };
        let work = |json: String| json!({"changed": 1, "added": 1, "json": json});
        for (message, status, error) in [
            (changed("/career/format", json!(99)), 409, "newer_save"),
            (changed("/career/records", json!(7)), 422, "bad_save"),
            (changed("/works", json!({"settings": work(String::new())})), 422, "bad_save"),
            (changed("/works", json!({"draft/d1": work("x".repeat(10 << 20))})), 409, "full"),
            (changed("/career/trophies", json!(Vec::from_iter((0..20_001).map(|id| id.to_string())))), 409, "full"),
        ] {
            phone.chef.post("me/save", message).await.refused(status, error);
        }
        laptop.sync().await;
        assert_eq!((laptop.wallet(), laptop.works.0.len()), (150, 0));
    }
}
