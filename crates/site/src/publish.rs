//! Writes a site to a folder, with compressed copies beside its files.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::write::GzEncoder;

use crate::{FINGERPRINT_DIGITS, Files};

/// How hard to work on the `.br` and `.gz` copies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    None,
    Fast,
    /// The first download gets the best compression, and the large later ones get a quick one.
    BestForFirstDownload,
    Best,
}

const ALREADY_COMPRESSED: [&str; 2] = [".png", ".woff2"];
const BROTLI_BUFFER_BYTES: usize = 1 << 16;
/// Brotli's window is 2 to this power bytes, which is 4 MiB.
const BROTLI_WINDOW_BITS: u32 = 22;

/// Refuses a folder that holds another site. ChefDash's own `index.html` is recognised by its
/// `data-assets` attribute.
pub(crate) fn check_destination(out: &Path) -> Result<()> {
    let page = fs::read(out.join("index.html"));
    ensure!(
        page.map_or(true, |page| {
            String::from_utf8_lossy(&page).contains(" data-assets=\"a/")
        }),
        "{} holds another site's index.html; choose an empty folder",
        out.display()
    );
    Ok(())
}

/// Writes the site, and removes earlier releases. Unchanged files are left alone, so that cargo does
/// not rebuild the binary that embeds them.
pub(crate) fn write(site: &Files, out: &Path, compression: Compression) -> Result<()> {
    // The page comes last, so that it never names a release that is not there yet.
    let (page, rest): (Vec<_>, Vec<_>) = site.iter().partition(|(path, _)| *path == "index.html");
    for (path, bytes) in rest.into_iter().chain(page) {
        write_file(out, path, bytes, compression)
            .with_context(|| format!("cannot write {}", out.join(path).display()))?;
    }
    for entry in fs::read_dir(out.join("a"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_release =
            name.len() == FINGERPRINT_DIGITS && name.bytes().all(|b| b.is_ascii_hexdigit());
        if is_release && !site.contains_key(&format!("a/{name}/files.json")) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

fn write_file(out: &Path, path: &str, bytes: &[u8], compression: Compression) -> Result<()> {
    let file = out.join(path);
    let [br, gz] = ["br", "gz"].map(|suffix| out.join(format!("{path}.{suffix}")));
    if !fs::read(&file).is_ok_and(|old| old == bytes) {
        for stale in [&br, &gz].into_iter().filter(|copy| copy.exists()) {
            fs::remove_file(stale)?;
        }
        fs::create_dir_all(file.parent().unwrap_or(out))?;
        fs::write(&file, bytes)?;
    }
    let (brotli_quality, gzip_level) = match compression {
        Compression::None => return Ok(()),
        Compression::Fast => (1, 1),
        Compression::BestForFirstDownload if is_later_download(path) => (5, 6),
        Compression::BestForFirstDownload | Compression::Best => (11, 9),
    };
    // The `.gz` copy is written last, so if it exists then both copies are up to date.
    if gz.exists() || ALREADY_COMPRESSED.iter().any(|end| path.ends_with(end)) {
        return Ok(());
    }
    let mut brotli = brotli::CompressorWriter::new(
        Vec::new(),
        BROTLI_BUFFER_BYTES,
        brotli_quality,
        BROTLI_WINDOW_BITS,
    );
    brotli.write_all(bytes)?;
    fs::write(br, brotli.into_inner())?;
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::new(gzip_level));
    gzip.write_all(bytes)?;
    Ok(fs::write(gz, gzip.finish()?)?)
}

/// Whether this is one of the large files that level 1 starts without.
fn is_later_download(path: &str) -> bool {
    ["/chunk_", "/split_", "menus.", "online.", "/maps/"]
        .iter()
        .any(|part| path.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::read_tree;

    fn site(release: &str) -> Files {
        let page = format!("<html data-assets=\"a/{release}/\">");
        Files::from([
            ("index.html".into(), page.into_bytes()),
            (format!("a/{release}/files.json"), b"{}".into()),
        ])
    }

    #[test]
    fn a_new_build_replaces_the_old_one_and_nothing_else() {
        let out = tempfile::tempdir().unwrap();
        write(&site("000000000000"), out.path(), Compression::Best).unwrap();
        assert!(out.path().join("index.html.br").exists());
        fs::write(out.path().join("a/notes.txt"), "mine").unwrap();

        check_destination(out.path()).unwrap();
        write(&site("111111111111"), out.path(), Compression::None).unwrap();
        let left: Vec<_> = read_tree(out.path()).unwrap().into_keys().collect();
        assert_eq!(
            left,
            ["a/111111111111/files.json", "a/notes.txt", "index.html"]
        );
    }

    #[test]
    fn a_local_build_compresses_the_first_download_as_a_release_does() {
        let text: Vec<u8> = (0..2000_u32)
            .flat_map(|n| format!("order {} ", n * n).into_bytes())
            .collect();
        let copy = |path: &str, compression| {
            let out = tempfile::tempdir().unwrap();
            write_file(out.path(), path, &text, compression).unwrap();
            fs::read(out.path().join(format!("{path}.br"))).unwrap()
        };
        let is_as_in_a_release =
            |path| copy(path, Compression::BestForFirstDownload) == copy(path, Compression::Best);
        assert!(is_as_in_a_release("a/0/game_bg.wasm"));
        assert!(!is_as_in_a_release("a/0/split_menus.wasm"));
    }

    #[test]
    fn another_site_is_not_overwritten() {
        let out = tempfile::tempdir().unwrap();
        fs::write(out.path().join("index.html"), "<h1>My blog</h1>").unwrap();
        assert!(check_destination(out.path()).is_err());
    }
}
