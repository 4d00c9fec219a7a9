//! The builder behind `scripts/site` and `scripts/wasm-cargo`. Run it in the workspace's root.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use chefdash_site::{Build, Compression, Profile, Toolchain};

const USAGE: &str = "\
Usage: chefdash-site DIR [--quick]   build the site into DIR
       chefdash-site --cargo ARGS…   run a cargo that has the WebAssembly target";

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let is_dir = |arg: &OsString| !arg.as_encoded_bytes().starts_with(b"-");
    let outcome = match args.as_slice() {
        [flag, rest @ ..] if flag == "--cargo" => cargo(rest),
        [dir] if is_dir(dir) => build(dir.as_ref(), Profile::Small, Compression::Best),
        [dir, flag] if is_dir(dir) && flag == "--quick" => {
            build(dir.as_ref(), Profile::Quick, Compression::None)
        }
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

fn say(news: &str) {
    eprintln!("==> {news}");
}

fn cargo(args: &[OsString]) -> Result<ExitCode> {
    let status = Toolchain::set_up(say)?.cargo().args(args).status()?;
    Ok(ExitCode::from(u8::from(!status.success())))
}

fn build(out: &Path, profile: Profile, compression: Compression) -> Result<ExitCode> {
    let workspace = env::current_dir()?;
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    Build {
        workspace: &workspace,
        scratch: &workspace.join(target).join("wasm"),
        toolchain: &Toolchain::set_up(say)?,
        profile,
        compression,
        say,
    }
    .run(out)?;
    say(&format!("The site is in {}", out.display()));
    Ok(ExitCode::SUCCESS)
}
