//! What the client and the server share: the endpoints, and the names of the errors.

use crate::site::*;
use chefdash_formats::wire::endpoints::*;
use chefdash_formats::wire::{self, ErrorCode, Naming, PackOrder};

/// Calls the API as the game's client does, with nothing but an endpoint.
async fn call<E: Endpoint>(
    chef: &Chef,
    endpoint: E,
    body: E::Body,
) -> Result<E::Answer, ErrorCode> {
    let body = E::write_body(&body).unwrap_or_default();
    let answer = chef.ask(E::METHOD.name(), &endpoint.path(), body).await;
    if answer.status >= 400 {
        return Err(serde_json::from_str::<wire::Error>(&answer.text)
            .unwrap()
            .error);
    }
    Ok(E::read_answer(&answer.text).unwrap())
}

#[tokio::test]
async fn the_server_reads_the_paths_queries_and_bodies_that_endpoints_write() {
    let site = Site::on_sqlite().await;
    let ana = site.join("Ana").await;
    let naming = Naming {
        name: Some("Family".into()),
    };
    let club = call(&ana, CreateClub, naming).await.unwrap().id;

    let class = chefdash_career::progress::Class::Assisted;
    let board = |club: &str| ShowBoard {
        board: "campaign/1".into(),
        class: Some(class),
        club: Some(club.into()),
    };
    assert_eq!(call(&ana, board(&club), ()).await.unwrap().class, class);
    assert_eq!(
        call(&ana, board("other"), ()).await,
        Err(ErrorCode::UnknownClub)
    );

    let week = ShowWeek {
        club: club.clone(),
        week: Some(7),
    };
    assert_eq!(call(&ana, week, ()).await.unwrap().week, 7);
    let csv = DownloadWeek {
        club: club.clone(),
        week: None,
    };
    assert!(call(&ana, csv, ()).await.unwrap().contains("\"Ana\",0"));

    let revisions = ShowSaveRevisions { revision: Some(5) };
    assert_eq!(call(&ana, revisions, ()).await, Err(ErrorCode::StartOver));

    for (name, target) in [("Fish & chips", 1), ("Fish & rice", 15), ("Fish", 2)] {
        crate::gallery::publish(&ana, name, target).await;
        site.wait(1);
    }
    let search = |page| BrowsePacks {
        sort: Some(PackOrder::Easy),
        search: Some("fish & ".into()),
        page: Some(page),
    };
    let packs = call(&ana, search(1), ()).await.unwrap().packs;
    assert_eq!(
        Vec::from_iter(packs.iter().map(|pack| &pack.name["en"])),
        ["Fish & chips", "Fish & rice"]
    );
    assert_eq!(call(&ana, search(2), ()).await.unwrap().packs, []);

    assert_eq!(call(&ana, CloseClub { club }, ()).await, Ok(()));
}
