//! Joining, pairing, and having accounts on several servers.

use super::device::{Device, send_to_router, settle};
use crate::site::{Site, Value, column, json, text};
use chefdash_app::request::HttpRequest;
use chefdash_app::store::Command;
use chefdash_formats::wire::endpoints::{API_ROOT, CreateClub, Method, RemoveDevice};
use chefdash_formats::wire::{ErrorCode, Naming};

async fn get(device: &Device, path: &str) -> Value {
    let request = HttpRequest {
        method: Method::Get,
        url: format!("{API_ROOT}{path}"),
        token: device.client.account().map(|account| account.token),
        body: None,
    };
    let response = send_to_router(&device.transport().site, "", &request).await;
    assert_eq!(response.status, 200, "{}", response.body);
    serde_json::from_str(&response.body).unwrap()
}

async fn open_club(device: &Device) -> String {
    let naming = Naming {
        name: Some("5b".into()),
    };
    device.client.call(&CreateClub, &naming).await.unwrap().id
}

fn tokens_sent(device: &Device) -> Vec<String> {
    let exchanges = device.transport().exchanges.take();
    let mut tokens = Vec::from_iter(exchanges.into_iter().filter_map(|exchange| exchange.token));
    tokens.dedup();
    tokens
}

on_both! {
    async fn the_code_that_comes_with_joining_is_kept_and_brings_the_save_back(site: Site) {
        let [mut lost, fresh] = Device::several(&site);
        lost.play_level_1(3);
        lost.client.join(None).await.unwrap();
        settle(&[&lost]).await;
        lost.reload();
        let code = lost.client.account().unwrap().recovery_code.unwrap();
        fresh.client.sign_in(code).await.unwrap();
        settle(&[&fresh]).await;
        assert_eq!(fresh.save().progress().totals.orders, 3);
    }

    async fn the_last_round_and_the_days_first_try_are_sent_on_joining(site: Site) {
        let [phone] = Device::several(&site);
        for orders in [2, 3] {
            phone.play_daily(orders);
        }
        for orders in [3, 1] {
            phone.play_level_1(orders);
        }
        phone.client.join(None).await.unwrap();
        let club = open_club(&phone).await;
        settle(&[&phone]).await;
        let board = get(&phone, &format!("boards/campaign/1?club={club}")).await;
        assert_eq!(column(&board["entries"], "orders"), ["1"]);
        assert_eq!(get(&phone, &format!("clubs/{club}/week")).await["rows"][0]["orders"], 2);
    }

    async fn a_players_only_device_brings_their_club_scores_and_save_along(site: Site) {
        let [phone, laptop, sold] = Device::several(&site);
        for (device, orders) in [(&phone, 1), (&laptop, 3)] {
            device.client.join(None).await.unwrap();
            device.play_daily(orders);
        }
        laptop.play_level_1(2);
        let (old_player, club) = (laptop.client.account().unwrap().id, open_club(&laptop).await);
        settle(&[&phone, &laptop]).await;
        // This draft is only on the server when the laptop switches.
        sold.pair_with(&laptop).await;
        sold.write_draft("d1", "note");
        settle(&[&sold]).await;
        let devices = get(&sold, "me").await["devices"].as_array().unwrap().clone();
        let current = devices.iter().find(|device| device["current"] == true).unwrap();
        sold.client.leave(&RemoveDevice { device: text(&current["id"]) }).await.unwrap();

        assert_eq!(laptop.client.is_only_device().await, Ok(true));
        laptop.pair_with(&phone).await;
        settle(&[&laptop, &phone]).await;
        let player = phone.client.account().unwrap().id;
        let moved = get(&phone, &format!("clubs/{club}")).await;
        assert_eq!((text(&moved["owner"]), column(&moved["members"], "id")), (player.clone(), vec![player]));
        for (board, orders) in [("campaign/1", "2"), ("daily/370", "1")] {
            let board = get(&phone, &format!("boards/{board}?club={club}")).await;
            assert_eq!(column(&board["entries"], "orders"), [orders]);
        }
        assert_eq!((phone.save().progress().totals.orders, phone.save().works.library().drafts.len()), (6, 1));
        site.stranger().get(&format!("players/{old_player}")).await.refused(404, "unknown_player");
    }

    async fn a_public_rank_goes_along_too(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        ana.level_1(3, 300).await;
        ben.level_1(5, 310).await;
        ben.post("devices", json!({"code": ana.recovery, "leaves": true})).await.ok();
        let board = ana.get("boards/campaign/1").await.ok();
        assert_eq!((column(&board["entries"], "name"), column(&board["entries"], "orders")), (vec!["Ana".into()], vec!["5".into()]));
        assert_eq!(board["players"], 1);
    }

    async fn a_player_with_another_device_keeps_their_club_and_loses_only_this_device(site: Site) {
        let [tablet, phone] = Device::paired(&site).await;
        let other = phone.stranger();
        other.client.join(None).await.unwrap();
        let club = open_club(&tablet).await;
        assert_eq!(tablet.client.is_only_device().await, Ok(false));
        tablet.pair_with(&other).await;
        assert_eq!(column(&get(&phone, "clubs").await["clubs"], "id"), [club]);
        assert_eq!(get(&phone, "me").await["devices"].as_array().unwrap().len(), 1);
    }

    async fn a_wrong_code_leaves_a_joined_device_as_it_was(site: Site) {
        let [phone] = Device::paired(&site).await;
        let account = phone.client.account();
        assert!(phone.client.sign_in("AAAA-AAAA".into()).await.unwrap_err().is(ErrorCode::UnknownCode));
        assert_eq!(phone.client.account(), account);
        assert!(phone.sync().await);
    }

    async fn a_device_that_the_server_no_longer_knows_joins_anew_and_sends_its_save(site: Site) {
        let [phone, laptop] = Device::several(&site);
        phone.client.join(None).await.unwrap();
        phone.play_level_1(1);
        settle(&[&phone]).await;
        site.sql("DELETE FROM devices").await;
        phone.play_level_1(2);
        assert!(phone.report().await.progress.unwrap_err().is(ErrorCode::UnknownToken));
        phone.client.join(None).await.unwrap();
        laptop.pair_with(&phone).await;
        settle(&[&phone, &laptop]).await;
        assert_eq!(laptop.save().progress().totals.orders, 3);
        assert_eq!(column(&get(&phone, "me/data").await["scores"], "orders"), ["2"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_servers_under_one_origin_each_get_their_own_token_and_the_whole_save() {
    let (school, club) = (Site::on_sqlite().await, Site::on_sqlite().await);
    let [at_school] = Device::paired(&school).await;
    let school_token = at_school.client.account().unwrap().token;
    let at_club = at_school.visit(&club, "https://chefdash.example/club/");
    at_club.client.find_moved_account().await.unwrap();
    assert_eq!(at_club.client.account(), None);
    at_club.client.join(None).await.unwrap();
    at_club.play_level_1(2);
    at_school.run(Command::Reread);
    settle(&[&at_school, &at_club]).await;
    assert_eq!(tokens_sent(&at_school), [school_token]);
    assert_eq!(
        tokens_sent(&at_club),
        [at_club.client.account().unwrap().token]
    );
    for device in [&at_school, &at_club] {
        assert!(text(&get(device, "me/data").await["save"][0]["career"]).contains(r#""orders":2"#));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_account_follows_its_site_to_another_path_but_never_to_another_origin() {
    let site = Site::on_sqlite().await;
    let [phone] = Device::paired(&site).await;
    let elsewhere = phone.visit(&site, "https://elsewhere.example/");
    elsewhere.client.find_moved_account().await.unwrap();
    assert_eq!(
        (
            elsewhere.client.account(),
            elsewhere.transport().exchanges.take().len()
        ),
        (None, 0)
    );
    let moved = phone.visit(&site, "https://chefdash.example/games/");
    moved.client.find_moved_account().await.unwrap();
    assert_eq!(
        moved.client.account().unwrap().token,
        phone.client.account().unwrap().token
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn an_account_of_format_2_goes_on_with_the_server_that_knows_its_player() {
    let (site, other_site) = (Site::on_sqlite().await, Site::on_sqlite().await);
    let ana = site.join("Ana").await;
    let [mut phone] = Device::several(&site);
    phone.play_level_1(2);
    let account = json!({
        "server": "./", "id": ana.id, "name": "Ana", "token": ana.token,
        "revision": 0, "synced": {}, "tickets": [], "outbox": [],
    });
    let record = json!({"format": 2, "account": account}).to_string();
    phone
        .database
        .rows
        .borrow_mut()
        .get_mut("online")
        .unwrap()
        .text = Some(record);
    let beside = phone.visit(&other_site, "https://chefdash.example/club/");
    beside.client.find_moved_account().await.unwrap();
    assert_eq!(
        (beside.client.account(), tokens_sent(&beside)),
        (None, vec![])
    );
    phone.reload();
    phone.client.find_moved_account().await.unwrap();
    settle(&[&phone]).await;
    assert!(text(&ana.get("me/data").await.ok()["save"][0]["career"]).contains(r#""orders":2"#));
}
