//! Whole visits with no browser: seeded runs of taps, pauses, sleeps, reloads, second tabs and
//! refused writes. `CHEFDASH_SEED=N` runs the one that failed.

use crate::browser::*;
use crate::chef::TODAY;
use chefdash_app::play::{Exit, RoundRequest, SessionState};
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_app::request::{Reply, Request, RequestId};
use chefdash_app::store::{Answer, ChefId, Command, DatabaseFailure};
use chefdash_app::{App, Effect, Message};
use chefdash_career::progress::Progress;
use chefdash_formats::save::Control;
use chefdash_rules::chance::Chance;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Event, Phase, Tile};
use std::collections::VecDeque;

const SEEDS: u64 = 60;
const STEPS: u32 = 700;

/// What the player has seen happen, in any tab.
#[derive(Default)]
struct Seen {
    earned: u32,
    spent: u32,
    /// The coins of serves that may not have reached the save, because their tab was closed, could
    /// not write, or lost its round to another tab.
    at_risk: u32,
    results: u32,
}

/// A page: the app, and the commands that its store has yet to run.
struct Page {
    app: App,
    tab: Tab,
    queue: VecDeque<(RequestId, Command)>,
    /// Coins that were served here and are not known to be written.
    unwritten: u32,
    /// The coins that each command of `queue` pays for.
    pays: VecDeque<u32>,
}

struct Visit {
    browser: Browser,
    chance: Chance,
    now: f64,
    seen: Seen,
}

impl Visit {
    fn new(browser: Browser, seed: u64) -> Self {
        Self {
            browser,
            chance: Chance::from_state(seed),
            now: 0.0,
            seen: Seen::default(),
        }
    }

    fn open(&mut self) -> Page {
        let (app, tab) = (App::new(self.chance.draw()), self.browser.tab());
        let mut page = Page {
            app,
            tab,
            queue: VecDeque::new(),
            unwritten: 0,
            pays: VecDeque::new(),
        };
        let effects = page.app.update(self.now, Message::Command(Command::Load));
        self.carry_out(&mut page, effects);
        self.store_all(&mut page);
        page
    }

    fn send(&mut self, page: &mut Page, message: PlayMessage) {
        if page
            .app
            .session()
            .is_some_and(|session| session.state == SessionState::Done(Exit::ResumedElsewhere))
        {
            self.lose_round(page);
        }
        let effects = page.app.update(self.now, message);
        self.carry_out(page, effects);
    }

    /// Notes that another tab has taken over the round, from a point before this tab's last serves.
    fn lose_round(&mut self, page: &mut Page) {
        let asked = page.pays.iter().sum();
        self.seen.at_risk += std::mem::replace(&mut page.unwritten, asked) - asked;
    }

    fn carry_out(&mut self, page: &mut Page, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Request(id, Request::Store(command)) => {
                    let pays = matches!(
                        command,
                        Command::Keep { bank: true, .. } | Command::Settle(..)
                    );
                    let not_yet_queued = page.unwritten - page.pays.iter().sum::<u32>();
                    page.pays.push_back(if pays { not_yet_queued } else { 0 });
                    page.queue.push_back((id, command));
                }
                Effect::Play(PlayEffect::Show(events)) => {
                    for event in events {
                        if let Event::Served { coins, .. } = event {
                            self.seen.earned += coins.0;
                            page.unwritten += coins.0;
                        }
                    }
                }
                Effect::Play(PlayEffect::AskToEndTry { then, .. }) if self.chance.below(2) == 0 => {
                    self.send(page, PlayMessage::Confirmed(then.into()))
                }
                Effect::Play(PlayEffect::ResumedElsewhere) => self.lose_round(page),
                Effect::Play(PlayEffect::Results) => self.seen.results += 1,
                _ => {}
            }
        }
    }

    fn store_one(&mut self, page: &mut Page) {
        let (Some((id, command)), Some(pays)) = (page.queue.pop_front(), page.pays.pop_front())
        else {
            return;
        };
        let price = match command {
            Command::Buy(upgrade) => upgrade.price().0,
            _ => 0,
        };
        let reply = page.tab.reply(command);
        let (refused, failing) = (
            matches!(reply.answer, Answer::Refused),
            self.browser.database.failure.get().is_some(),
        );
        self.seen.spent += if refused { 0 } else { price };
        // Another tab has spent the upgrade that these serves were shown with.
        if let (Answer::Begun(options), Some(session)) = (&reply.answer, page.app.session()) {
            self.seen.at_risk += if options == session.round.options() {
                0
            } else {
                page.unwritten
            };
        }
        page.unwritten -= pays;
        if refused || failing {
            self.seen.at_risk += pays;
        }
        let effects = page
            .app
            .update(self.now, Message::Reply(id, Reply::Stored(reply.into())));
        self.carry_out(page, effects);
    }

    fn store_all(&mut self, page: &mut Page) {
        while !page.queue.is_empty() {
            self.store_one(page);
        }
    }

    fn tap(&mut self, page: &mut Page) {
        let Some(round) = page.app.session().map(|session| &session.round) else {
            return;
        };
        let right = round
            .grid()
            .iter()
            .position(|&tile| Some(tile) == round.next_layer().map(Tile::Fresh));
        let message = match (round.phase(), right) {
            (Phase::Choosing(_), _) => PlayMessage::Press(Control::Place(self.chance.below(3))),
            (_, Some(right)) if self.chance.below(12) > 0 => PlayMessage::Touch(right),
            _ => PlayMessage::Touch(self.chance.below(14)),
        };
        self.send(page, message);
    }

    fn sleep(&mut self, page: &mut Page) {
        let clock = |page: &Page| {
            page.app
                .session()
                .filter(|session| {
                    matches!(
                        session.state,
                        SessionState::Running { .. } | SessionState::Paused
                    )
                })
                .map(|session| session.round.now())
        };
        let before = clock(page);
        self.now += 60_000.0;
        self.send(page, PlayMessage::Tick);
        assert!(
            before.is_none() || clock(page) == before,
            "a sleep ran the clock"
        );
    }

    fn step(&mut self, page: &mut Page, refuses_writes: bool) {
        self.now += self.chance.below(250) as f64;
        let upgrade = Upgrade::ALL[self.chance.below(3)];
        match (
            self.chance.below(100),
            page.app.session().map(|session| session.state),
        ) {
            (..20, None) => {
                let stages = [campaign::stage(1), rush::stage(), TODAY.stage()];
                let stage = stages[self.chance.below(3)].clone();
                let ticked = Some(upgrade).filter(|_| stage.mode().takes_upgrades());
                self.send(
                    page,
                    PlayMessage::Start(RoundRequest::counted(stage, ticked.into_iter().collect())),
                );
            }
            (..40, None) => self.send(page, PlayMessage::ResumeCurrent),
            (..45, None) => self.send(page, PlayMessage::EndCurrent),
            (..50, None) => {
                let effects = page
                    .app
                    .update(self.now, Message::Command(Command::Buy(upgrade)));
                self.carry_out(page, effects);
            }
            (..60, Some(SessionState::Paused)) => self.send(page, PlayMessage::Resume),
            (..70, _) => self.tap(page),
            (70, _) => self.send(page, PlayMessage::Pause),
            (71, _) => self.sleep(page),
            (72, _) => {
                let exit = [Exit::Again, Exit::Results][self.chance.below(2)];
                self.send(page, PlayMessage::Leave(exit));
            }
            (73, _) => self.send(page, PlayMessage::WalkAway),
            (74, _) => {
                self.seen.at_risk += page.unwritten;
                *page = self.open();
            }
            (75 | 76, _) if refuses_writes => {
                let failures = [
                    Some(DatabaseFailure::Full),
                    Some(DatabaseFailure::Blocked),
                    None,
                    None,
                ];
                self.browser.fail(failures[self.chance.below(4)]);
            }
            _ => self.send(page, PlayMessage::Tick),
        }
        // The store may lag behind the page by any number of commands.
        for _ in 0..self.chance.below(3) {
            self.store_one(page);
        }
    }

    /// The progress as a third tab would read it.
    fn written(&self) -> Progress {
        let mut save = chefdash_app::store::Save::default();
        for (key, text) in self.browser.rows() {
            save.read_record(&key, Some(&text))
                .expect("what the game wrote must load");
        }
        save.progress()
    }
}

/// Plays one visit, and calls `meanwhile` after each step. Returns how many results were shown, and
/// the progress that reached the save.
fn run(seed: u64, browser: Browser, meanwhile: &mut dyn FnMut()) -> (u32, Progress) {
    let mut visit = Visit::new(browser, seed);
    let (mut pages, mut active, mut stars) = ([visit.open(), visit.open()], 0, 0);
    let refuses_writes = seed.is_multiple_of(3);
    for step in 0..STEPS {
        if visit.chance.below(60) == 0 {
            visit.send(&mut pages[active], PlayMessage::Pause);
            active = 1 - active;
            let effects = pages[active]
                .app
                .update(visit.now, Message::Command(Command::Reread));
            visit.carry_out(&mut pages[active], effects);
        }
        visit.step(&mut pages[active], refuses_writes);
        visit.store_one(&mut pages[1 - active]);
        meanwhile();
        if step % 25 == 0 {
            let written = visit.written();
            assert!(
                written.totals.coins.0 <= visit.seen.earned,
                "a serve was paid twice"
            );
            assert!(
                written.all_stars() >= std::mem::replace(&mut stars, written.all_stars()),
                "a star was lost"
            );
        }
    }
    visit.browser.fail(None);
    for page in &mut pages {
        visit.send(page, PlayMessage::WalkAway);
        visit.store_all(page);
        visit.seen.at_risk += page.unwritten;
    }
    let (written, seen) = (visit.written(), &visit.seen);
    let paid = written.totals.coins.0;
    assert!(
        (seen.earned.saturating_sub(seen.at_risk)..=seen.earned).contains(&paid),
        "{paid} of {} coins were paid",
        seen.earned
    );
    if !refuses_writes {
        assert_eq!(
            written.wallet.0,
            150 + paid - seen.spent,
            "a purchase was lost or made twice"
        );
    }
    (seen.results, written)
}

#[test]
fn no_visit_pays_a_serve_twice_or_loses_one_that_was_written() {
    let chosen = std::env::var("CHEFDASH_SEED")
        .ok()
        .map(|seed| seed.parse().unwrap());
    let (mut results, mut paid) = (0, 0);
    for seed in chosen.map_or(0..SEEDS, |seed| seed..seed + 1) {
        let outcome = std::panic::catch_unwind(|| run(seed, Browser::default(), &mut || {}));
        let visit =
            outcome.unwrap_or_else(|_| panic!("the visit failed with CHEFDASH_SEED={seed}"));
        (results, paid) = (results + visit.0, paid + visit.1.totals.coins.0);
    }
    println!("{results} results, {paid} coins");
    assert!(
        chosen.is_some() || results > 100 && paid > 20_000,
        "the visits hardly played"
    );
}

/// Refused writes and closed tabs leave things in `localStorage`, which the two chefs share.
#[test]
fn a_chefs_visit_ends_the_same_whatever_another_chef_does_in_another_tab() {
    for seed in 0..12 {
        let ids = [ChefId::FIRST, ChefId(7)];
        let [chef, neighbour] = if seed % 2 == 0 { ids } else { [ids[1], ids[0]] };
        let alone = run(seed, Browser::default().for_chef(chef), &mut || {});

        let device = Browser::default();
        let mut other = Visit::new(device.for_chef(neighbour), seed + 1000);
        let mut page = other.open();
        let refuses_writes = true;
        let shared = run(seed, device.for_chef(chef), &mut || {
            other.step(&mut page, refuses_writes)
        });
        assert!(other.seen.earned > 0, "the other chef did not play");
        assert_eq!(shared, alone, "seed {seed}");
    }
}
