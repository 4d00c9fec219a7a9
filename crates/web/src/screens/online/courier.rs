//! What goes on in the background for a player who has joined: the outbox and the save.

use super::net::Net;
use crate::platform::{self, frames::Alarm};
use crate::state::{self, Navigate};
use crate::ui::words::Say;
use crate::ui::{derived, notice, watch};
use chefdash_app::online::{Failure, Link, SyncReport};
use chefdash_app::route::Route;
use chefdash_formats::wire::Clubs;
use chefdash_texts::online::REPLACED;
use std::cell::{Cell, OnceCell};
use wasm_bindgen_futures::spawn_local;

/// Changes that come close together, as letters in the editor do, go as one.
const SETTLE_MS: f64 = 1500.0;
/// Going to another screen looks for news if the last look is this old.
const STALE_MS: f64 = 30_000.0;
const IDLE_MS: f64 = 300_000.0;
/// The wait after a failure doubles from the first to the second.
const RETRY_MS: [f64; 2] = [2000.0, 60_000.0];

struct Courier {
    net: &'static Net,
    alarm: OnceCell<Alarm>,
    busy: Cell<bool>,
    /// Something changed during the last go, or a round stood in its way.
    behind: Cell<bool>,
    synced_at: Cell<f64>,
    retry_ms: Cell<f64>,
}

pub fn follow(net: &'static Net) {
    let courier: &'static Courier = Box::leak(Box::new(Courier {
        net,
        alarm: OnceCell::new(),
        busy: Cell::new(false),
        behind: Cell::new(false),
        synced_at: Cell::new(0.0),
        retry_ms: Cell::new(RETRY_MS[0]),
    }));
    courier
        .alarm
        .get_or_init(|| Alarm::new(Box::new(|| courier.go())));
    watch(move || {
        if net.player().is_some() {
            let _subscribed = (state::progress(), state::library());
            courier.go_in(SETTLE_MS);
        }
    });
    let newest = derived(|| {
        let account = net.account()?;
        Some((account.token, account.outbox.last().cloned()))
    });
    watch(move || {
        let _subscribed = (newest.get(), net.player());
        courier.go();
    });
    watch(move || {
        let is_stale = platform::now() - courier.synced_at.get() > STALE_MS;
        let is_on_show = matches!(Route::current(), Route::Online(_));
        if is_on_show {
            net.client.retry_refused();
        }
        if is_on_show || courier.behind.get() || is_stale {
            courier.go();
        }
    });
    platform::on_window("online", |_| courier.go());
    platform::listen(
        &platform::document(),
        "visibilitychange",
        Box::new(|_| courier.go()),
    );
}

impl Courier {
    fn go_in(&self, ms: f64) {
        self.alarm.get().inspect(|own| own.set(ms));
    }

    fn go(&'static self) {
        if self.net.client.account().is_none() {
            return;
        }
        self.behind.set(true);
        if self.busy.replace(true) {
            return;
        }
        spawn_local(async move {
            let report = self.work().await;
            self.busy.set(false);
            let wait = self.retry_ms.replace(RETRY_MS[0]);
            if report.failures().any(is_temporary) {
                self.retry_ms.set(RETRY_MS[1].min(wait * 2.0));
                self.go_in(wait);
            } else if self.behind.get() && !self.net.client.link.is_playing() {
                self.go();
            } else if !platform::document().hidden() {
                self.go_in(IDLE_MS);
            }
            self.net.last_sync.update(Some(report));
        });
    }

    async fn work(&self) -> SyncReport {
        let net = self.net;
        self.behind.set(false);
        let report = net
            .client
            .sync(&|round, verdict| {
                net.answered.set(Some((round.replay.clone(), verdict)));
                net.changed();
            })
            .await;
        if report.was_replaced {
            notice::toast(REPLACED.t());
        }
        if report.was_interrupted {
            self.behind.set(true);
        } else if report.progress != Err(Failure::Away) {
            let last = self.synced_at.replace(platform::now());
            let looks_around = last == 0.0 || platform::now() - last > STALE_MS;
            if looks_around && let Ok(Clubs { clubs }) = net.client.get("clubs").await {
                net.clubs.update(clubs);
            }
        }
        report
    }
}

/// Whether trying again soon could help.
fn is_temporary(failure: &Failure) -> bool {
    match failure {
        Failure::Away => true,
        Failure::Proxy(status) => *status != 413,
        Failure::Refused(_) => false,
    }
}
