use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::App;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::RoundRequest;
use chefdash_app::store::Command;
use chefdash_rules::modes::truck::{Deal, Setup};
use chefdash_rules::round::Phase;
use chefdash_rules::round::assists::Assists;
use serde_json::{Map, Value};

/// On this route, quick hands win by taking every gadget and improvement that they can.
const WINNING_ROUTE: u32 = 151;

fn start_route(page: &mut Page, seed: u32) {
    page.begin(RoundRequest {
        seed: Some(seed),
        ..RoundRequest::counted(Setup::FIRST.stage(), Default::default())
    });
}

/// Cooks the shift, and waits for the shop to take input.
fn cook_to_the_shop(page: &mut Page) {
    page.cook_until(|round| round.phase() == Phase::Shopping);
    page.wait(800);
}

fn next_purchase(page: &Page) -> Option<Deal> {
    let run = page.round().run().unwrap();
    let is_wanted = |deal: &Deal| matches!(deal, Deal::Buy(_) | Deal::Improve(_));
    let mut deals = run.deals().into_iter().filter(is_wanted);
    deals.find(|&deal| run.allows(deal))
}

/// Writes the save to a file in the target's temporary folder. A browser test starts from a copy of
/// that file, which has the same name in `tests/browser/modes/`.
pub(super) fn write_records(browser: &Browser, name: &str) {
    let rows = browser.rows().into_iter();
    let records = rows
        .filter(|(key, _)| !key.ends_with(".backup"))
        .map(|(key, text)| (key, serde_json::from_str(&text).unwrap()));
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(file, Value::Object(Map::from_iter(records)).to_string()).unwrap();
}

#[test]
fn a_whole_run_is_won_with_no_clock_and_opens_a_menu_and_a_rank() {
    let browser = Browser::default();
    let mut page = Page::open(&browser);
    let unlocked = [
        Setup {
            menu: 1,
            ..Setup::FIRST
        },
        Setup {
            rank: 2,
            ..Setup::FIRST
        },
    ];
    assert_eq!(
        unlocked.map(|setup| page.progress().can_drive(setup)),
        [false; 2]
    );
    page.set_assists(Assists {
        clock_pct: Assists::NO_CLOCK,
        still_grid: true,
        ..Assists::default()
    });
    start_route(&mut page, WINNING_ROUTE);
    for shift in 1..8 {
        cook_to_the_shop(&mut page);
        while let Some(deal) = next_purchase(&page) {
            page.send(PlayMessage::Deal(deal));
        }
        if shift == 7 {
            page.wait(1000);
            write_records(&browser, "truck-last-shop.json");
        }
        page.send(PlayMessage::Deal(Deal::Drive));
        page.wait(1500);
    }
    page.cook_until(|_| false);
    assert!(page.results().run().unwrap().is_won());
    assert_eq!(
        unlocked.map(|setup| page.progress().can_drive(setup)),
        [true; 2]
    );

    // What the first edition unlocked is open in the newest, which has no best yet.
    let in_newest = unlocked.map(|setup| Setup {
        edition: Setup::NEWEST.edition,
        ..setup
    });
    assert_eq!(
        in_newest.map(|setup| page.progress().can_drive(setup)),
        [true; 2]
    );
    assert!(
        page.progress()
            .record("truck", Setup::NEWEST.id())
            .is_none()
    );
}

#[test]
fn a_shared_route_gives_a_friend_the_same_offers() {
    let [mine, friends, other] = [(1, 7), (2, 7), (1, 8)].map(|(app_seed, route)| {
        let mut page = Page::open(&Browser::default());
        page.app = App::new(app_seed);
        page.command(Command::Load);
        start_route(&mut page, route);
        cook_to_the_shop(&mut page);
        page.round().run().unwrap().shop.clone().unwrap()
    });
    assert_eq!(mine, friends);
    assert_ne!(mine, other);
}
