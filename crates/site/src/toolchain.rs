//! Finds a Rust toolchain that can compile to WebAssembly.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::PrintProgress;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
const PRIVATE_VERSION: &str = "1.96.0";

/// A toolchain that has the WebAssembly target.
pub enum Toolchain {
    Installed,
    /// A toolchain from conda-forge, in this folder of the user's cache.
    Private(PathBuf),
}

impl Toolchain {
    /// Like [`Toolchain::find`], but first asks rustup to add the target to the installed toolchain.
    pub fn set_up(say: PrintProgress) -> Result<Self> {
        if let Some(toolchain) = Self::ready() {
            return Ok(toolchain);
        }
        if runs("rustup") {
            say("Adding the WebAssembly target with rustup");
            // If rustup cannot download the target, it says why, and `find` fetches a private toolchain.
            let _ = Command::new("rustup")
                .args(["target", "add", TARGET])
                .status();
        }
        Self::find(say)
    }

    /// Returns the installed toolchain if it has the target, and otherwise a private one. It changes
    /// nothing outside the user's cache.
    pub fn find(say: PrintProgress) -> Result<Self> {
        if let Some(toolchain) = Self::ready() {
            return Ok(toolchain);
        }
        if !runs("micromamba") {
            bail!(
                "this Rust toolchain has no WebAssembly target.\n\
                 Run `rustup target add {TARGET}`, or install your system's package for that \
                 target, or install micromamba (a private toolchain is then fetched for you). \
                 Then try again."
            );
        }
        let prefix = private_prefix().context("there is no home folder to keep a toolchain in")?;
        say(&format!(
            "Fetching Rust {PRIVATE_VERSION} with the WebAssembly target into {}",
            prefix.display()
        ));
        let fetched = Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--override-channels"])
            .args(["--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .arg(format!("rust={PRIVATE_VERSION}"))
            .arg(format!("rust-std-{TARGET}={PRIVATE_VERSION}"))
            .output()?;
        ensure!(
            fetched.status.success() && is_complete(&prefix),
            "micromamba could not fetch a toolchain; `rustup target add {TARGET}` is the other way.\n{}",
            String::from_utf8_lossy(&fetched.stderr)
        );
        Ok(Self::Private(prefix))
    }

    fn ready() -> Option<Self> {
        if installed_has_target() {
            return Some(Self::Installed);
        }
        private_prefix()
            .filter(|prefix| is_complete(prefix))
            .map(Self::Private)
    }

    /// A command for this toolchain's cargo, without the variables in which an outer cargo describes
    /// the host to a build script.
    pub fn cargo(&self) -> Command {
        let mut cargo = match self {
            Self::Installed => Command::new(program("CARGO", "cargo")),
            Self::Private(prefix) => private_cargo(&prefix.join("bin")),
        };
        let about_the_host = [
            "CARGO_CFG_",
            "CARGO_FEATURE_",
            "CARGO_ENCODED_RUSTFLAGS",
            "RUSTC_WORKSPACE_WRAPPER",
        ];
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if about_the_host.iter().any(|start| text.starts_with(start)) {
                cargo.env_remove(&name);
            }
        }
        cargo
    }
}

fn private_cargo(bin: &Path) -> Command {
    let mut cargo = Command::new(bin.join("cargo"));
    // The toolchain's linker is found on the path. Cargo looks for `cargo clippy` in rustup's folder
    // first, unless that folder is on the path too, so the folder is added at the end.
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = [bin.to_owned()]
        .into_iter()
        .chain(env::split_paths(&inherited))
        .chain(cargo_home().map(|home| home.join("bin")));
    cargo
        .env("PATH", env::join_paths(path).unwrap_or(inherited.clone()))
        .env("RUSTC", bin.join("rustc"))
        .env_remove("CARGO")
        .env_remove("RUSTDOC");
    cargo
}

pub(crate) fn cargo_home() -> Option<PathBuf> {
    folder("CARGO_HOME", ".cargo")
}

fn private_prefix() -> Option<PathBuf> {
    let cache = folder("XDG_CACHE_HOME", ".cache")?;
    Some(cache.join(format!("chefdash/rust-{PRIVATE_VERSION}")))
}

/// The folder that an environment variable names, or else `under_home` in the home folder.
fn folder(variable: &str, under_home: &str) -> Option<PathBuf> {
    match env::var_os(variable) {
        Some(path) if !path.is_empty() => Some(path.into()),
        _ => Some(env::home_dir()?.join(under_home)),
    }
}

fn is_complete(prefix: &Path) -> bool {
    prefix.join("bin/cargo").exists() && prefix.join("lib/rustlib").join(TARGET).exists()
}

fn installed_has_target() -> bool {
    Command::new(program("RUSTC", "rustc"))
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

fn program(variable: &str, usual: &str) -> OsString {
    env::var_os(variable).unwrap_or_else(|| usual.into())
}

fn runs(program: &str) -> bool {
    Command::new(program)
        .arg("--version")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}
