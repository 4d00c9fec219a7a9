//! Builds `crates/web` into a static site.
//!
//! The site is `index.html`, `sw.js`, a manifest for each language, the preview card's picture, and
//! one folder, `a/HASH/`. That folder holds everything else and is named after its contents, so a
//! browser may keep it for ever.

mod assets;
mod css;
mod locales;
mod minify;
mod page;
mod publish;
mod shrink;
mod split;
mod toolchain;
mod wasm;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

pub use publish::Compression;
pub use toolchain::Toolchain;
pub use wasm::Profile;
pub use watch::Sources;

/// Files' contents by their paths, with `/` between folders on every system.
type Files = BTreeMap<String, Vec<u8>>;

/// Tells the person who is waiting what is going on.
pub type PrintProgress = fn(&str);

/// The files and folders that a site is made from, relative to the workspace.
pub const INPUTS: [&str; 10] = [
    "crates/app",
    "crates/career",
    "crates/formats",
    "crates/rules",
    "crates/sound",
    "crates/texts",
    "crates/web",
    "locales",
    "Cargo.toml",
    "Cargo.lock",
];

/// One build of the site.
pub struct Build<'a> {
    pub workspace: &'a Path,
    /// Holds the nested cargo build and whatever else makes the next build quick.
    pub scratch: &'a Path,
    pub toolchain: &'a Toolchain,
    pub profile: Profile,
    pub compression: Compression,
    /// Whether the page reloads itself when the site has been built again, for `./play --watch`.
    pub live_reload: bool,
    pub say: PrintProgress,
}

impl Build<'_> {
    /// Builds the site into `out`, replacing an earlier build there.
    pub fn run(&self, out: &Path) -> Result<()> {
        publish::check_destination(out)?;
        let web = self.workspace.join("crates/web");
        let mut release = assets::gather(&web, &self.workspace.join("crates/rules"))?;
        let locales = locales::Locales::read(&self.workspace.join("locales"))?;
        let shell = page::Shell::read(&web, &locales, self.live_reload)?;
        let shrinkers = shrink::Shrinkers::find(self.profile, self.say);
        release.extend(wasm::build(self, &shrinkers)?);
        let site = shell.assemble(release, &shrinkers)?;
        publish::write(&site, out, self.compression)
    }
}

/// A short name that changes whenever any of the parts does.
fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    use sha2::{Digest, Sha256};
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    let bytes = hash.finalize().into_iter().take(FINGERPRINT_DIGITS / 2);
    bytes.map(|byte| format!("{byte:02x}")).collect()
}

const FINGERPRINT_DIGITS: usize = 12;
