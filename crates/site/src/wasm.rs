//! Compiles the page's program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shrink::Shrinkers;
use crate::toolchain::{TARGET, cargo_home};
use crate::{Build, Files, assets, fingerprint};

/// What the WebAssembly is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// An unoptimised build, which takes seconds and keeps function names for stack traces.
    Quick,
    /// The build for one computer or its own network. Its first download is as small as a release's,
    /// but the later ones are left as the compiler made them.
    Local,
    /// The build that players download.
    Small,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Self::Quick => "page-quick",
            Self::Local | Self::Small => "page",
        }
    }
}

/// The program's files, and the list of texts in each language that goes with them.
pub(crate) fn build(build: &Build, shrinkers: &Shrinkers) -> Result<Files> {
    let messages = compile(build)?;
    let path = |message: &Value, field| message[field].as_str().map(PathBuf::from);
    let module = messages
        .iter()
        .find_map(|message| path(message, "executable"));
    let mut files = bind(
        build,
        &module.context("chefdash-web has no binary")?,
        shrinkers,
    )?;
    for folder in messages
        .iter()
        .filter_map(|message| path(message, "out_dir"))
    {
        let lists = assets::read_tree(&folder.join("locales"))?.into_iter();
        files.extend(lists.map(|(name, list)| (format!("locales/{name}"), list)));
    }
    Ok(files)
}

/// Compiles the page, and returns cargo's JSON messages.
fn compile(build: &Build) -> Result<Vec<Value>> {
    // The tool that splits the program into downloads needs the linker's relocations.
    let mut flags = vec!["-Clink-args=--emit-relocs".to_owned()];
    if build.profile != Profile::Quick {
        flags.extend(path_flags());
    }
    let output = build
        .toolchain
        .cargo()
        .current_dir(build.workspace)
        .args(["build", "--package", "chefdash-web", "--bins"])
        .args(["--target", TARGET, "--profile", build.profile.name()])
        .arg("--message-format=json-render-diagnostics")
        // An outer cargo holds the lock on its own folders until this build ends.
        .arg("--target-dir")
        .arg(build.scratch)
        .env("CARGO_BUILD_BUILD_DIR", build.scratch)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the page did not compile");
    Ok(String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect())
}

/// Compiler flags that shorten the source paths of dependencies. Panic messages hold those paths,
/// which would otherwise reveal the builder's home folder.
fn path_flags() -> Vec<String> {
    let registries = cargo_home()
        .and_then(|home| fs::read_dir(home.join("registry/src")).ok())
        .into_iter()
        .flatten()
        .filter_map(|entry| Some(entry.ok()?.path()));
    // The last prefix that matches is the one that counts.
    let prefixes = cargo_home().into_iter().chain(registries);
    prefixes
        .map(|path| format!("--remap-path-prefix={}=", path.display()))
        .collect()
}

/// Splits the module, makes its JavaScript glue and shrinks both. That takes a while, so the result
/// is kept until the module or the tools change.
fn bind(build: &Build, module: &Path, shrinkers: &Shrinkers) -> Result<Files> {
    let bound = module.with_extension("bound");
    let stamp = module.with_extension("stamp");
    let inputs = fingerprint([&fs::read(module)?, shrinkers.settings().as_bytes()]);
    if !bound.is_dir() || !fs::read_to_string(&stamp).is_ok_and(|last| last == inputs) {
        // Clear the stamp first, so that an interrupted build is not taken for a finished one.
        fs::write(&stamp, "")?;
        if bound.exists() {
            fs::remove_dir_all(&bound)?;
        }
        let small = build.profile != Profile::Quick;
        if small {
            (build.say)("Shrinking the game");
        }
        fs::create_dir_all(&bound)?;
        crate::split::split(module, &bound, shrinkers, small)?;
        fs::write(&stamp, inputs)?;
    }
    assets::read_tree(&bound)
}
