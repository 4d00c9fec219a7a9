//! Keeps the save in IndexedDB, as one store of rows with an index by revision.

use super::{call, get, text, window};
use chefdash_app::store::{ChefId, Database, DatabaseFailure, StoredRow};
use idb::{DatabaseEvent, KeyPath, KeyRange, ObjectStoreParams, Transaction};
use js_sys::{Function, JSON, Object, Promise, Reflect};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

const VERSION: u32 = 1;
/// How long to wait for the database to open. Some browsers never answer, so the game then goes on
/// without saving until an answer comes.
const OPEN_WITHIN_MS: i32 = 8000;
/// How long to wait for a transaction, which a frozen tab can block. The limit leaves a slow disk
/// enough time for the largest save.
const ANSWER_WITHIN_MS: i32 = 15_000;
const STORE: &str = "records";
const REVISION: &str = "revision";

pub struct IndexedDb {
    chef: ChefId,
    /// The connection is opened when it is needed, and again after a failure, because a browser can
    /// close it at any time.
    connection: Rc<RefCell<Option<JsValue>>>,
    /// Whether a request has timed out and still has no answer. No other request is made until it
    /// is answered.
    stalled: Rc<Cell<bool>>,
    /// Whether the database has answered this page before.
    has_worked: Cell<bool>,
    /// The function that tells other tabs about a commit.
    announce_commit: Box<dyn Fn()>,
    /// The function to call when a request that timed out is answered after all.
    recovered: fn(),
}

impl IndexedDb {
    pub fn new(chef: ChefId, announce_commit: Box<dyn Fn()>, recovered: fn()) -> Self {
        Self {
            chef,
            connection: Rc::default(),
            stalled: Rc::default(),
            has_worked: Cell::new(false),
            announce_commit,
            recovered,
        }
    }

    /// Waits up to `ms` for `request`. If it takes longer, this returns `None` and the request
    /// keeps running.
    async fn with_timeout<T: 'static>(
        &self,
        ms: i32,
        request: impl Future<Output = T> + 'static,
    ) -> Option<T> {
        let mut wake = Function::from(JsValue::UNDEFINED);
        let woken = Promise::new(&mut |resolve, _| wake = resolve);
        let timer = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, ms);
        let answer = Rc::new(Cell::new(None));
        let (slot, stalled, recovered) = (answer.clone(), self.stalled.clone(), self.recovered);
        spawn_local(async move {
            slot.set(Some(request.await));
            let _ = wake.call0(&JsValue::UNDEFINED);
            if stalled.take() {
                recovered();
            }
        });
        let _ = JsFuture::from(woken).await;
        call(&window(), "clearTimeout", &timer.unwrap_or_default().into());
        let answer = answer.take();
        self.stalled.set(answer.is_none());
        answer
    }

    async fn begin(&self, strict: bool) -> Result<Transaction, DatabaseFailure> {
        if self.stalled.get() {
            return Err(DatabaseFailure::Blocked);
        }
        let begin = || transaction(self.connection.borrow().as_ref()?, strict);
        if let Some(transaction) = begin() {
            return Ok(transaction);
        }
        let (connection, chef) = (self.connection.clone(), self.chef);
        let opening = async move {
            connection.replace(Some(open(chef).await?));
            Ok(())
        };
        let opened = self.with_timeout(OPEN_WITHIN_MS, opening).await;
        opened
            .ok_or(DatabaseFailure::Blocked)?
            .map_err(|error| self.failure_of(error))?;
        begin().ok_or_else(|| self.lose_connection())
    }

    fn failure_of(&self, error: idb::Error) -> DatabaseFailure {
        match error {
            idb::Error::DomException(cause) if cause.name() == "VersionError" => {
                DatabaseFailure::Newer
            }
            _ => self.lose_connection(),
        }
    }

    /// Drops the connection, so that the next transaction tries to open another.
    fn lose_connection(&self) -> DatabaseFailure {
        self.connection.take();
        if self.has_worked.get() {
            DatabaseFailure::Disconnected
        } else {
            DatabaseFailure::Blocked
        }
    }

    /// Classifies a failed write. Only `QuotaExceededError` means that storage is full.
    fn failure_to_write(&self, error: &JsValue) -> DatabaseFailure {
        if text(error, "name") == "QuotaExceededError" {
            DatabaseFailure::Full
        } else {
            self.lose_connection()
        }
    }
}

/// Deletes a chef's whole save. The browser does so once every tab has closed its connection.
pub fn delete(chef: ChefId) {
    let _ = idb::Factory::new().and_then(|factory| factory.delete(&chef.database()));
}

async fn open(chef: ChefId) -> Result<JsValue, idb::Error> {
    let mut request = idb::Factory::new()?.open(&chef.database(), Some(VERSION))?;
    request.on_upgrade_needed(|event| {
        let mut layout = ObjectStoreParams::new();
        layout.key_path(Some(KeyPath::new_single("key")));
        let store = event
            .database()
            .and_then(|database| database.create_object_store(STORE, layout));
        // A failure here shows up at the first read.
        let _ = store
            .and_then(|store| store.create_index(REVISION, KeyPath::new_single(REVISION), None));
    });
    let connection = JsValue::from(request.await?);
    // The connection closes on request, because a newer release cannot change the layout while this
    // tab holds it open.
    let close = call(&get(&connection, "close"), "bind", &connection).unwrap_or_default();
    let _ = Reflect::set(&connection, &"onversionchange".into(), &close);
    Ok(connection)
}

/// Begins a transaction by calling the browser directly, because the `idb` library cannot ask for
/// durability.
fn transaction(connection: &JsValue, strict: bool) -> Option<Transaction> {
    let options = if strict {
        r#"{"durability":"strict"}"#
    } else {
        "{}"
    };
    let begin: Function = get(connection, "transaction").unchecked_into();
    let begun = begin.call3(
        connection,
        &STORE.into(),
        &"readwrite".into(),
        &JSON::parse(options).unwrap_or_default(),
    );
    begun.ok()?.try_into().ok()
}

fn read(row: &JsValue) -> StoredRow {
    StoredRow {
        key: text(row, "key"),
        revision: get(row, REVISION).as_f64().unwrap_or_default() as u64,
        text: get(row, "text").as_string(),
    }
}

fn write(row: &StoredRow) -> JsValue {
    let object = Object::new();
    let fields = [
        ("key", JsValue::from(&row.key)),
        (REVISION, (row.revision as f64).into()),
        ("text", row.text.as_deref().into()),
    ];
    for (name, value) in fields {
        let _ = Reflect::set(&object, &name.into(), &value);
    }
    object.into()
}

impl Database for IndexedDb {
    async fn transact(
        &self,
        since: u64,
        strict: bool,
        work: &mut dyn FnMut(Vec<StoredRow>) -> Vec<StoredRow>,
    ) -> Result<(), DatabaseFailure> {
        let transaction = self.begin(strict).await?;
        let store = transaction.object_store(STORE);
        let read_all = async move {
            let store = store?;
            let index = store.index(REVISION)?;
            // The count includes revision `since` itself, and the rows leave it out. A count of 0
            // means that even the rows which this tab has seen are gone.
            let from = |open| {
                KeyRange::lower_bound(&(since as f64).into(), Some(open))
                    .map(|range| Some(range.into()))
            };
            let (rows_at_or_after_since, rows) = (
                index.count(from(false)?)?.into_future(),
                index.get_all(from(true)?, None)?.into_future(),
            );
            let (rows_at_or_after_since, rows) = (rows_at_or_after_since.await, rows.await);
            Ok((store, rows_at_or_after_since?, rows?))
        };
        let (store, rows_at_or_after_since, rows) = self
            .with_timeout(ANSWER_WITHIN_MS, read_all)
            .await
            .ok_or(DatabaseFailure::Blocked)?
            .map_err(|error| self.failure_of(error))?;
        self.has_worked.set(true);
        if since > 0 && rows_at_or_after_since == 0 {
            return Err(DatabaseFailure::Cleared);
        }
        let changed_rows = work(rows.iter().map(read).collect());
        if changed_rows.is_empty() {
            return Ok(());
        }
        for row in &changed_rows {
            if let Err(error) = store.put(&write(row), None) {
                let _ = transaction.abort();
                return Err(match error {
                    idb::Error::UpdateFailed(cause) => self.failure_to_write(&cause),
                    _ => self.lose_connection(),
                });
            }
        }
        let handle = get(&JsValue::from(store), "transaction");
        match self
            .with_timeout(ANSWER_WITHIN_MS, transaction.into_future())
            .await
        {
            None => Err(DatabaseFailure::Unconfirmed),
            Some(Ok(outcome)) if outcome.is_committed() => {
                (self.announce_commit)();
                Ok(())
            }
            _ => Err(self.failure_to_write(&get(&handle, "error"))),
        }
    }
}
