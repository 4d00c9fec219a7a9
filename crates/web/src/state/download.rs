//! The one way in which the page gets code that is not in its first download.
//!
//! Each download gives the page one value that points to its code, and the rest of the page calls
//! the code through this value. `shell/downloads.rs` lists the downloads.

use crate::platform::{self, window};
use crate::ui::Watched;
use wasm_bindgen_futures::spawn_local;

/// A value through which the page calls the code of one download.
pub trait DownloadEntry: Clone + 'static {
    /// The download's name in `boot.js`, which fetches its files and applies its styles.
    const NAME: &'static str;

    /// Loads the code, and whatever else it needs. The function that this returns is called once.
    async fn load() -> Option<fn() -> Self>;
}

#[derive(Clone)]
pub struct Download<T>(Watched<Option<T>>);

impl<T: Clone> Default for Download<T> {
    fn default() -> Self {
        Self(Watched::new(None))
    }
}

impl<T: DownloadEntry> Download<T> {
    /// Returns the code, if it has arrived. Calling this inside a `live` element subscribes to it.
    pub fn arrived(&self) -> Option<T> {
        self.0.get()
    }

    /// Downloads the code unless it is here. After a failure, the next call tries again.
    pub async fn get(&self) -> Option<T> {
        if self.0.peek().is_none() {
            platform::call_and_wait(&window(), "chefdashLoad", &T::NAME.into()).await?;
            let start = T::load().await?;
            // Another call may have finished first.
            if self.0.peek().is_none() {
                self.0.set(Some(start()));
            }
        }
        self.0.peek()
    }

    /// Starts the download, without waiting for it.
    pub fn begin(&self) {
        self.then(|_| {});
    }

    /// Runs `act` now if the code is here, and otherwise once it has arrived or has failed to.
    pub fn then(&self, act: impl FnOnce(Option<T>) + 'static) {
        self.then_boxed(Box::new(act));
    }

    /// This takes a boxed closure so that it is not compiled again for each caller of
    /// [`Self::then`].
    fn then_boxed(&self, act: Box<dyn FnOnce(Option<T>)>) {
        let download = self.clone();
        match self.0.peek() {
            Some(code) => act(Some(code)),
            None => spawn_local(async move { act(download.get().await) }),
        }
    }
}
