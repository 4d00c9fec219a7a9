use crate::site::*;
use chefdash_formats::pack::EmbeddedPack;
use chefdash_formats::wire::{Listing, Publication, Subject};
use chefdash_formats::{PackFile, ReplayFile};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Options;

fn stage(pack: &Value) -> Stage {
    let mut pack = Pack::read(pack.to_string().as_bytes()).unwrap();
    Stage::new(pack.id().as_str(), pack.levels.remove(0))
}

/// A pack of one level, with a round of this many orders as its proof.
pub fn publication(name: &str, target: u32, orders: u32) -> Value {
    let level = json!({"id": 4, "name": "Noon", "ingredients": ["bun", "patty"], "recipes": [["bun", "patty"]], "target": target, "time_s": 20});
    let pack = json!({"format": 1, "name": name, "levels": [level]});
    json!({"proofs": [cook(stage(&pack), Options::seeded(1), orders, 200).replay().code()], "pack": pack})
}

pub fn stage_named(name: &str) -> Stage {
    let mut pack = publication("Lunch", 2, 2)["pack"].clone();
    pack["levels"][0]["name"] = name.into();
    stage(&pack)
}

pub async fn publish(chef: &Chef, name: &str, target: u32) -> String {
    text(
        &chef
            .post("packs", publication(name, target, target))
            .await
            .ok()["id"],
    )
}

pub async fn pack_names(chef: &Chef, query: &str) -> Vec<String> {
    let packs = chef.get(&format!("packs?{query}")).await.ok();
    packs["packs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pack| text(&pack["name"]["en"]))
        .collect()
}

pub async fn search(chef: &Chef, words: &str) -> Vec<String> {
    pack_names(chef, &format!("q={}", url_encoded(words))).await
}

on_both! {
    async fn a_search_finds_words_in_any_order_however_they_are_typed(site: Site) {
        let (zoe, ben) = (site.join("Zoë Díaz").await, site.join("Ben").await);
        for (chef, name) in [(&zoe, "Crêpes"), (&ben, "Night Market"), (&ben, "ラーメン屋"), (&ben, "Mum’s pies")] {
            publish(chef, name, 2).await;
        }
        for (words, found) in [
            ("crepes", "Crêpes"), ("ＣＲＥＰＥＳ", "Crêpes"), ("zoe diaz", "Crêpes"), ("market night", "Night Market"),
            ("“night market” ben", "Night Market"), ("らーめん", "ラーメン屋"), ("ﾗｰﾒﾝ", "ラーメン屋"), ("mum's", "Mum’s pies"),
        ] {
            assert_eq!(search(&ben, words).await, [found], "{words}");
        }
        assert_eq!(search(&ben, "night crepes").await, [""; 0]);
    }

    async fn a_search_knows_an_author_only_by_their_present_name(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        publish(&ana, "Lunch", 2).await;
        let counts = async |old, new| [search(&ben, old).await.len(), search(&ben, new).await.len()];
        ana.ask("PATCH", "me", r#"{"name": "Quiz"}"#).await.ok();
        assert_eq!(counts("ana", "quiz").await, [0, 1]);
        site.admin().set_hidden(Subject::Name, &ana.id, true).await.unwrap();
        assert_eq!(search(&ben, "quiz").await, [""; 0]);
        ana.post("devices", json!({"code": ben.recovery, "leaves": true})).await.ok();
        assert_eq!(counts("quiz", "ben").await, [0, 1]);
    }

    async fn every_text_of_a_pack_is_checked_in_every_language(site: Site) {
        let ana = site.join("Ana").await;
        for (words, error) in [("a\u{202e}b", "bad_text"), ("\u{200b}", "bad_text"), ("Du Arschloch", "rude_text")] {
            let words = json!({"en": "Fine", "de": words});
            let mut sent = [(); 4].map(|()| publication("Lunch", 2, 2));
            sent[0]["pack"]["name"] = words.clone();
            sent[1]["pack"]["levels"][0]["name"] = words.clone();
            sent[2]["pack"]["levels"][0]["note"] = words.clone();
            sent[3]["pack"]["levels"][0]["recipes"][0] = json!({"name": words, "layers": ["bun", "patty"]});
            for publication in sent {
                ana.post("packs", publication).await.refused(422, error);
            }
        }
    }

    async fn a_pack_needs_three_stars_on_its_own_levels(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let good = publication("Lunch", 4, 4);
        let of_another = json!({"pack": good["pack"], "proofs": publication("Lunch", 1, 4)["proofs"]});
        for sent in [publication("Lunch", 4, 3), of_another, json!({"pack": good["pack"], "proofs": []})] {
            ana.post("packs", sent).await.refused(422, "unproved");
        }
        ana.post("packs", json!({"pack": {"format": 1}, "proofs": []})).await.refused(422, "bad_pack");
        assert_eq!(ana.post("packs", good.clone()).await.ok(), ana.post("packs", good.clone()).await.ok());
        ben.post("packs", good).await.refused(409, "already_published");
        assert_eq!(pack_names(&ben, "").await, ["Lunch"]);
    }

    async fn a_pack_whose_languages_are_not_in_alphabetical_order_is_published_as_it_is(site: Site) {
        let file = r#"{"format": 1, "name": {"es": "Almuerzo", "de": "Mittag"}, "levels": [{
            "id": 4, "name": {"es": "Mediodía", "en": "Noon"}, "ingredients": ["bun", "patty"], "target": 2, "time_s": 20,
            "recipes": [{"name": {"es": "Sencilla", "en": "Plain"}, "layers": ["bun", "patty"]}]}]}"#;
        let pack = Pack::read(file.as_bytes()).unwrap();
        let stage = Stage::new(pack.id().as_str(), pack.levels[0].clone());
        let sent = Publication {
            pack: EmbeddedPack::of(&pack),
            proofs: vec![cook(stage.clone(), Options::seeded(1), 2, 200).replay().code()],
            remix_of: None,
        };
        let ana = site.join("Ana").await;
        let id = text(&ana.ask("POST", "packs", serde_json::to_string(&sent).unwrap()).await.ok()["id"]);
        let listing: Listing = serde_json::from_str(&ana.get(&format!("packs/{id}")).await.text).unwrap();
        assert_eq!(listing.pack.unwrap().read().unwrap(), pack);
        assert_eq!(ana.play(&format!("gallery-{id}/4"), stage, 2, 300).await["rank"], 1);

        // Another program may sort the file's keys on the way, and its proofs still hold.
        ana.post("packs", serde_json::to_value(&sent).unwrap()).await.ok();
    }

    async fn only_its_author_is_told_that_a_pack_was_hidden(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let id = publish(&ana, "Lunch", 2).await;
        site.admin().set_hidden(Subject::Pack, &id, true).await.unwrap();
        ana.post("packs", publication("Lunch", 2, 2)).await.refused(409, "pack_hidden");
        ben.post("packs", publication("Lunch", 2, 2)).await.refused(409, "already_published");
        publish(&ana, "A kinder lunch", 2).await;
    }

    async fn an_authors_ghost_is_nobody_elses_round_or_proof(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let (id, renamed) = (publish(&ana, "Lunch", 7).await, publication("My lunch", 7, 7));
        let (board, ghost) = (format!("boards/gallery-{id}/4/replays"), text(&renamed["proofs"][0]));
        ben.ask("POST", &board, ghost.clone()).await.refused(409, "copied_taps");
        ben.post("packs", renamed.clone()).await.refused(409, "copied_taps");
        ana.ask("POST", &board, ghost).await.ok();
        ana.post("packs", renamed).await.ok();
    }

    async fn a_pack_is_found_by_its_short_id_and_beaten_on_its_board(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let id = publish(&ana, "<i>Lunch</i>", 3).await;
        let found = site.stranger().get(&format!("packs/{}", id[..10].to_uppercase())).await.ok();
        assert_eq!((&found["pack"]["name"], &found["author"]["name"]), (&json!("<i>Lunch</i>"), &json!("Ana")));
        assert_eq!(ben.get(&format!("packs/{id}/ghosts/4")).await.ok()["replay"], publication("<i>Lunch</i>", 3, 3)["proofs"][0]);
        assert_eq!(ben.play(&format!("gallery-{}/4", &id[..10]), stage(&found["pack"]), 5, 300).await["rank"], 1);
        assert_eq!(site.names(&format!("gallery-{id}/4")).await, ["Ben"]);
        ben.delete(&format!("packs/{id}")).await.refused(403, "not_owner");
        ana.delete("me").await.ok();
        ben.get(&format!("boards/gallery-{id}/4")).await.refused(404, "unknown_board");
        assert_eq!(ben.get("me/data").await.ok()["scores"], json!([]));
    }

    async fn packs_are_browsed_by_age_likes_and_difficulty_and_searched(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let mut ids = Vec::new();
        for (name, target) in [("Ñandú 100%", 10), ("Gentle", 1), ("Brutal", 15)] {
            ids.push(publish(&ana, name, target).await);
            site.wait(1);
        }
        for (chef, method, pack) in [(&ben, "PUT", 0), (&ben, "PUT", 0), (&ben, "PUT", 2), (&ben, "DELETE", 2), (&ana, "PUT", 0), (&ana, "PUT", 1)] {
            chef.ask(method, &format!("packs/{}/like", ids[pack]), "").await.ok();
        }
        assert_eq!(pack_names(&ben, "").await, ["Brutal", "Gentle", "Ñandú 100%"]);
        assert_eq!(pack_names(&ben, "sort=easy").await, ["Gentle", "Ñandú 100%", "Brutal"]);
        let liked = &ben.get("packs?sort=liked").await.ok()["packs"];
        assert_eq!([column(liked, "likes"), column(liked, "liked")], [["2", "1", "0"], ["true", "false", "false"]]);
        for query in ["q=%C3%B1AND%C3%9A", "q=%25"] {
            assert_eq!(pack_names(&ben, query).await, ["Ñandú 100%"]);
        }
        assert_eq!([pack_names(&ben, "q=_").await.len(), pack_names(&ben, "q=Ana").await.len(), pack_names(&ben, "page=2").await.len()], [0, 3, 0]);
        ben.delete("me").await.ok();
        assert_eq!(ana.get(&format!("packs/{}", ids[0])).await.ok()["likes"], 1);
    }

    async fn a_remix_credits_its_original_while_that_is_visible(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let (original, mut sent) = (publish(&ana, "Lunch", 2).await, publication("Later lunch", 3, 3));
        sent["remix_of"] = json!(original[..10]);
        let remix = ben.post("packs", sent).await.ok();
        assert_eq!(remix["remix_of"], original);
        ana.delete(&format!("packs/{original}")).await.ok();
        assert_eq!(ben.get(&format!("packs/{}", text(&remix["id"]))).await.ok().get("remix_of"), None);
    }
}
