//! Embeds the site in the binary: the one that `CHEFDASH_SITE` names, or one built here. It also
//! finds the commit for `--version`.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use anyhow::{Context, Result};

fn main() {
    if let Err(error) = embed() {
        eprintln!("error: {error:#}");
        process::exit(1);
    }
}

fn embed() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let workspace = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?)
        .ancestors()
        .nth(2)
        .context("this crate is not in its workspace")?
        .to_owned();
    let commit = commit(&workspace).unwrap_or_else(|| "unknown commit".into());
    println!("cargo::rustc-env=CHEFDASH_COMMIT={commit}");
    println!("cargo::rerun-if-env-changed=CHEFDASH_SITE");
    let site = match env::var_os("CHEFDASH_SITE").filter(|site| !site.is_empty()) {
        Some(site) => {
            let site = workspace.join(site);
            println!("cargo::rerun-if-changed={}", site.display());
            site
        }
        None => build_site(&workspace, &out)?,
    };

    let page = fs::read_to_string(site.join("index.html"))
        .with_context(|| format!("there is no site in {}", site.display()))?;
    let policy = page
        .split_once("\"Content-Security-Policy\" content=\"")
        .and_then(|(_, rest)| rest.split('"').next())
        .context("the site's page has no Content-Security-Policy")?;

    let mut files = Vec::new();
    list(&site, "", &mut files)?;
    files.sort();
    let mut code =
        format!("pub const POLICY: &str = {policy:?};\npub static FILES: &[File] = &[\n");
    for (path, file) in files {
        let mut hash = DefaultHasher::new();
        hash.write(&fs::read(&file)?);
        let etag = format!("\"{:016x}\"", hash.finish());
        writeln!(
            code,
            "File {{ path: {path:?}, etag: {etag:?}, bytes: include_bytes!({file:?}) }},"
        )?;
    }
    Ok(fs::write(out.join("site.rs"), code + "];\n")?)
}

/// Returns `None` if the workspace is not a git checkout, as when it came in an archive.
fn commit(workspace: &Path) -> Option<String> {
    let git = |arguments: &[&str]| {
        let output = process::Command::new("git")
            .current_dir(workspace)
            .args(arguments)
            .output()
            .ok()?;
        let printed = String::from_utf8(output.stdout).ok()?;
        output.status.success().then(|| printed.trim().to_owned())
    };
    if !workspace.join(".git").exists() {
        return None;
    }
    // Git adds a line to this log whenever the checkout moves to another commit.
    let log = workspace.join(git(&["rev-parse", "--git-path", "logs/HEAD"])?);
    if log.exists() {
        println!("cargo::rerun-if-changed={}", log.display());
    }
    git(&["rev-parse", "--short=10", "HEAD"])
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{path}/"), files)?;
        } else {
            files.push((path, entry.path()));
        }
    }
    Ok(())
}

#[cfg(feature = "build-site")]
fn build_site(workspace: &Path, out: &Path) -> Result<PathBuf> {
    use chefdash_site::{Build, Compression, INPUTS, Profile, Toolchain};

    for input in INPUTS {
        println!(
            "cargo::rerun-if-changed={}",
            workspace.join(input).display()
        );
    }
    let say = |message: &str| println!("cargo::warning={message}");
    let toolchain = Toolchain::find(say)?;
    if let Toolchain::Private(prefix) = &toolchain {
        say(&format!(
            "This toolchain has no WebAssembly target, so the page is built with the one in {}",
            prefix.display()
        ));
    }
    let (profile, compression) = match env::var("PROFILE")?.as_str() {
        "release" => (Profile::Small, Compression::Best),
        _ => (Profile::Quick, Compression::Fast),
    };
    let site = out.join("site");
    Build {
        workspace,
        scratch: &out.join("wasm"),
        toolchain: &toolchain,
        profile,
        compression,
        live_reload: false,
        say,
    }
    .run(&site)?;
    Ok(site)
}

#[cfg(not(feature = "build-site"))]
fn build_site(_workspace: &Path, _out: &Path) -> Result<PathBuf> {
    anyhow::bail!(
        "without the `build-site` feature, CHEFDASH_SITE must name a folder made by `scripts/site`"
    )
}
