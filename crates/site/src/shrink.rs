//! The two outside tools that make the download smaller. The site works without either.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::{PrintProgress, Profile};

/// Older releases of binaryen mangle the table of JavaScript values, and the page fails to start.
const OLDEST_BINARYEN: u32 = 121;

/// These passes take several times as long as the usual one, so only the first download gets them.
const THOROUGH_PASSES: &[&str] = &["-Oz", "--flatten", "--rereloop", "-Oz"];

const USUAL_PASSES: &[&str] = &[
    "-Oz",
    "--zero-filled-memory",
    // This puts the copies of a generic function side by side, where they compress better.
    "--reorder-functions-by-name",
];

const WASM_OPT_FLAGS: &[&str] = &[
    "--strip-debug",
    "--strip-producers",
    "--strip-target-features",
    "--enable-bulk-memory",
    "--enable-nontrapping-float-to-int",
    "--enable-sign-ext",
    "--enable-mutable-globals",
    "--enable-reference-types",
    "--enable-multivalue",
];

const ESBUILD_FLAGS: &[&str] = &[
    "--minify",
    "--charset=utf8",
    // Minifying brings in the target's syntax, and browsers too old to play must parse boot.js.
    "--target=es2017",
    "--supported:dynamic-import=true",
    "--supported:import-meta=true",
];

/// The tools to use. Each is known by its version, and is `None` if it is not used.
#[derive(Default)]
pub(crate) struct Shrinkers {
    wasm_opt: Option<String>,
    esbuild: Option<String>,
    /// The passes of wasm-opt that the later downloads get.
    later_passes: &'static [&'static str],
}

impl Shrinkers {
    pub(crate) fn find(profile: Profile, say: PrintProgress) -> Self {
        if profile == Profile::Quick {
            return Self::default();
        }
        let found = Self {
            wasm_opt: version("wasm-opt").filter(|version| is_recent_binaryen(version)),
            esbuild: version("esbuild"),
            later_passes: if profile == Profile::Local {
                &[]
            } else {
                USUAL_PASSES
            },
        };
        if found.wasm_opt.is_none() {
            say(&format!(
                "No wasm-opt {OLDEST_BINARYEN} or later on the path: the game works, but is a larger download"
            ));
        }
        found
    }

    /// The tools' versions and flags. It changes whenever the same input could give another output.
    pub(crate) fn settings(&self) -> String {
        let Self {
            wasm_opt,
            esbuild,
            later_passes,
        } = self;
        let flags = [
            THOROUGH_PASSES,
            USUAL_PASSES,
            later_passes,
            WASM_OPT_FLAGS,
            ESBUILD_FLAGS,
        ];
        format!("{wasm_opt:?} {esbuild:?} {flags:?}")
    }

    pub(crate) fn has_wasm_opt(&self) -> bool {
        self.wasm_opt.is_some()
    }

    /// Optimises the first download's module in place, and drops its names.
    pub(crate) fn first_wasm(&self, module: &Path) -> Result<()> {
        self.run_wasm_opt(module, &[THOROUGH_PASSES, USUAL_PASSES].concat())
    }

    /// Does the same, more quickly, for a module of a later download.
    pub(crate) fn later_wasm(&self, module: &Path) -> Result<()> {
        self.run_wasm_opt(module, self.later_passes)
    }

    fn run_wasm_opt(&self, module: &Path, passes: &[&str]) -> Result<()> {
        if self.has_wasm_opt() {
            let status = Command::new("wasm-opt")
                .args(passes)
                .args(WASM_OPT_FLAGS)
                .arg(module)
                .arg("-o")
                .arg(module)
                .status()?;
            ensure!(status.success(), "wasm-opt failed on {}", module.display());
        }
        Ok(())
    }

    pub(crate) fn script(&self, source: &str) -> Result<String> {
        if self.esbuild.is_none() {
            return Ok(source.to_owned());
        }
        let mut esbuild = Command::new("esbuild")
            .args(ESBUILD_FLAGS)
            // esbuild may shorten top-level names only in a module.
            .args(source.contains("\nexport ").then_some("--format=esm"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        // esbuild reads all of its input before it writes, so neither pipe can fill and block the other.
        let input = esbuild.stdin.take();
        input
            .context("esbuild has no input")?
            .write_all(source.as_bytes())?;
        let output = esbuild.wait_with_output()?;
        ensure!(output.status.success(), "esbuild could not read a script");
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn version(program: &str) -> Option<String> {
    let output = Command::new(program).arg("--version").output().ok()?;
    String::from_utf8(output.stdout)
        .ok()
        .filter(|_| output.status.success())
}

fn is_recent_binaryen(version: &str) -> bool {
    version
        .split_whitespace()
        .find_map(|word| word.parse::<u32>().ok())
        .is_some_and(|number| number >= OLDEST_BINARYEN)
}

#[cfg(test)]
mod tests {
    use super::is_recent_binaryen;

    #[test]
    fn a_binaryen_that_breaks_the_page_is_not_used() {
        assert!(!is_recent_binaryen("wasm-opt version 108\n"));
        assert!(!is_recent_binaryen("something else"));
        assert!(is_recent_binaryen("wasm-opt version 121 (version_121)\n"));
    }
}
