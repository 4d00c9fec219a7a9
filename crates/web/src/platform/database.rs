//! IndexedDB as the save's database: one store of rows, with an index by revision.

use super::{after, call, get, text};
use chefdash_app::store::{Database, Failure, Row};
use idb::{DatabaseEvent, KeyPath, KeyRange, ObjectStoreParams, Transaction};
use js_sys::{Array, Promise};
use js_sys::{Function, JSON, Object, Reflect};
use std::cell::Cell;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};

const NAME: &str = "chefdash";
const VERSION: u32 = 1;
/// Some browsers never answer. The game then goes on without, until one does.
const OPEN_WITHIN_MS: i32 = 8000;
const STORE: &str = "records";
const REVISION: &str = "revision";

pub struct IndexedDb {
    /// Opened when it is needed, and again after a failure: a browser can close it at any time.
    connection: Rc<RefCell<Option<JsValue>>>,
    /// An attempt to open it has had no answer yet.
    opening: Rc<Cell<bool>>,
    /// Tells other tabs of a commit.
    announce: Box<dyn Fn()>,
}

impl IndexedDb {
    pub fn new(announce: Box<dyn Fn()>) -> Self {
        Self {
            connection: Rc::default(),
            opening: Rc::default(),
            announce,
        }
    }

    async fn begin(&self, strict: bool) -> Result<Transaction, Failure> {
        let begin = || transaction(self.connection.borrow().as_ref()?, strict);
        if let Some(transaction) = begin() {
            return Ok(transaction);
        }
        let failure = Rc::new(Cell::new(Failure::Blocked));
        if !self.opening.replace(true) {
            let (connection, opening, failure) = (
                self.connection.clone(),
                self.opening.clone(),
                failure.clone(),
            );
            let opened = future_to_promise(async move {
                connection.replace(
                    open()
                        .await
                        .map_err(|cause| failure.set(unreachable(cause)))
                        .ok(),
                );
                opening.set(false);
                Ok(JsValue::UNDEFINED)
            });
            let too_late = Promise::new(&mut |ring, _| {
                after(OPEN_WITHIN_MS, move || {
                    drop(ring.call0(&JsValue::UNDEFINED))
                })
            });
            let _ = JsFuture::from(Promise::race(&Array::of2(&opened, &too_late))).await;
        }
        begin().ok_or(failure.get())
    }
}

async fn open() -> Result<JsValue, idb::Error> {
    let mut request = idb::Factory::new()?.open(NAME, Some(VERSION))?;
    request.on_upgrade_needed(|event| {
        let mut layout = ObjectStoreParams::new();
        layout.key_path(Some(KeyPath::new_single("key")));
        let store = event
            .database()
            .and_then(|own| own.create_object_store(STORE, layout));
        let _a_failure_shows_at_the_first_read =
            store.and_then(|own| own.create_index(REVISION, KeyPath::new_single(REVISION), None));
    });
    let connection = JsValue::from(request.await?);
    // A newer release cannot change the layout while this tab holds it open.
    let close = call(&get(&connection, "close"), "bind", &connection).unwrap_or_default();
    let _ = Reflect::set(&connection, &"onversionchange".into(), &close);
    Ok(connection)
}

/// The library has no way to ask for durability.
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

fn read(row: &JsValue) -> Row {
    Row {
        key: text(row, "key"),
        revision: get(row, REVISION).as_f64().unwrap_or_default() as u64,
        text: get(row, "text").as_string(),
    }
}

fn write(row: &Row) -> JsValue {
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

fn unreachable(error: idb::Error) -> Failure {
    match error {
        idb::Error::DomException(cause) if cause.name() == "VersionError" => Failure::Newer,
        _ => Failure::Blocked,
    }
}

impl Database for IndexedDb {
    async fn transact(
        &self,
        since: u64,
        strict: bool,
        work: &mut dyn FnMut(Vec<Row>) -> Vec<Row>,
    ) -> Result<(), Failure> {
        let transaction = self.begin(strict).await?;
        let read_all = async {
            let store = transaction.object_store(STORE)?;
            let index = store.index(REVISION)?;
            let from = |open| {
                KeyRange::lower_bound(&(since as f64).into(), Some(open))
                    .map(|own| Some(own.into()))
            };
            let (known, rows) = (
                index.count(from(false)?)?.into_future(),
                index.get_all(from(true)?, None)?.into_future(),
            );
            let (known, rows) = (known.await, rows.await);
            Ok((store, known?, rows?))
        };
        let (store, known, rows) = read_all
            .await
            .inspect_err(|_| drop(self.connection.take()))
            .map_err(unreachable)?;
        if since > 0 && known == 0 {
            return Err(Failure::Cleared);
        }
        let written = work(rows.iter().map(read).collect());
        if written.is_empty() {
            return Ok(());
        }
        if written
            .iter()
            .any(|row| store.put(&write(row), None).is_err())
        {
            let _ = transaction.abort();
            return Err(Failure::Full);
        }
        match transaction.await {
            Ok(outcome) if outcome.is_committed() => {
                (self.announce)();
                Ok(())
            }
            _ => Err(Failure::Full),
        }
    }
}
