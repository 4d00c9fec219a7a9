//! The builder behind `scripts/site`, `scripts/wasm-cargo` and `./play --watch`. Run it in the
//! workspace's root.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use chefdash_site::{Build, Compression, Profile, Sources, Toolchain};

const USAGE: &str = "\
Usage: chefdash-site DIR             build the site into DIR
       chefdash-site DIR --local     spend no time on shrinking what comes after the first download
       chefdash-site DIR --quick     spend no time on shrinking anything
       chefdash-site DIR --watch     build a quick site that reloads itself, again after each edit
       chefdash-site --cargo ARGS…   run a cargo that has the WebAssembly target";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Release,
    Local,
    Quick,
    Watch,
}

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let is_dir = |arg: &OsString| !arg.as_encoded_bytes().starts_with(b"-");
    let outcome = match args.as_slice() {
        [flag, rest @ ..] if flag == "--cargo" => cargo(rest),
        [dir] if is_dir(dir) => build(dir.as_ref(), Mode::Release),
        [dir, flag] if is_dir(dir) && flag == "--local" => build(dir.as_ref(), Mode::Local),
        [dir, flag] if is_dir(dir) && flag == "--quick" => build(dir.as_ref(), Mode::Quick),
        [dir, flag] if is_dir(dir) && flag == "--watch" => build(dir.as_ref(), Mode::Watch),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn say(message: &str) {
    eprintln!("==> {message}");
}

fn cargo(args: &[OsString]) -> Result<ExitCode> {
    let status = Toolchain::set_up(say)?.cargo().args(args).status()?;
    Ok(ExitCode::from(u8::from(!status.success())))
}

fn build(out: &Path, mode: Mode) -> Result<ExitCode> {
    let workspace = env::current_dir()?;
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    let (profile, compression) = match mode {
        Mode::Release => (Profile::Small, Compression::Best),
        Mode::Local => (Profile::Local, Compression::BestForFirstDownload),
        Mode::Quick | Mode::Watch => (Profile::Quick, Compression::None),
    };
    let build = Build {
        workspace: &workspace,
        scratch: &workspace.join(target).join("wasm"),
        toolchain: &Toolchain::set_up(say)?,
        profile,
        compression,
        live_reload: mode == Mode::Watch,
        say,
    };
    if mode == Mode::Watch {
        build_after_each_edit(&build, out);
    }
    build.run(out)?;
    say(&format!("The site is in {}", out.display()));
    Ok(ExitCode::SUCCESS)
}

/// A build writes nothing until all of it has succeeded, so a failure leaves the last site in place.
fn build_after_each_edit(build: &Build, out: &Path) -> ! {
    loop {
        // The scan comes first, so that an edit made during the build starts another.
        let (sources, started) = (Sources::scan(build.workspace), Instant::now());
        match build.run(out) {
            Ok(()) => say(&format!(
                "Built the page in {:.1} s. Watching for edits",
                started.elapsed().as_secs_f32()
            )),
            Err(error) => say(&format!(
                "The last good page stays until this is fixed: {error:#}"
            )),
        }
        sources.wait_for_edit(build.workspace);
    }
}
