//! Compiles the page's programs and makes their JavaScript glue.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::shrink::Shrinkers;
use crate::toolchain::{TARGET, cargo_home};
use crate::{Build, Files, assets, fingerprint};

/// What the WebAssembly is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// Builds in seconds, and keeps function names for stack traces.
    Quick,
    /// What players download.
    Small,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Self::Quick => "page-quick",
            Self::Small => "page",
        }
    }
}

/// `NAME.js` and `NAME_bg.wasm` for each binary of the web crate.
pub(crate) fn build(build: &Build, shrinkers: &Shrinkers) -> Result<Files> {
    let mut files = Files::new();
    for module in compile(build)? {
        files.extend(bind(build, &module, shrinkers)?);
    }
    ensure!(
        files.contains_key("game.js"),
        "chefdash-web has no binary named `game`"
    );
    Ok(files)
}

fn compile(build: &Build) -> Result<Vec<PathBuf>> {
    let flags = match build.profile {
        Profile::Quick => Vec::new(),
        Profile::Small => path_flags(),
    };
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
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok())
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .collect())
}

/// Panic messages hold source paths, and those of dependencies would name a home folder.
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

/// Binding and shrinking take a while, so their result is kept until the module changes.
fn bind(build: &Build, module: &Path, shrinkers: &Shrinkers) -> Result<Files> {
    let name = module.file_stem().unwrap_or_default().to_string_lossy();
    let bound = module.with_extension("bound");
    let stamp = module.with_extension("stamp");
    let inputs = fingerprint([&fs::read(module)?, shrinkers.recipe().as_bytes()]);
    if !bound.is_dir() || !fs::read_to_string(&stamp).is_ok_and(|last| last == inputs) {
        fs::write(&stamp, "")?;
        if bound.exists() {
            fs::remove_dir_all(&bound)?;
        }
        let small = build.profile == Profile::Small;
        if small {
            (build.say)(&format!("Shrinking the {name}"));
        }
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(false)
            .omit_default_module_path(true)
            // wasm-opt sorts by the names before it drops them.
            .remove_name_section(small && !shrinkers.has_wasm_opt())
            .remove_producers_section(small)
            .generate(&bound)
            .with_context(|| format!("wasm-bindgen failed on {}", module.display()))?;
        shrinkers.wasm(&bound.join(format!("{name}_bg.wasm")))?;
        let glue = bound.join(format!("{name}.js"));
        fs::write(&glue, shrinkers.script(&fs::read_to_string(&glue)?)?)?;
        fs::write(&stamp, inputs)?;
    }
    assets::read_tree(&bound)
}
