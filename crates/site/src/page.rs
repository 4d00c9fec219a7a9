//! Fills in the page around a release, and names the release after its contents.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::locales::Locales;
use crate::shrink::Shrinkers;
use crate::{Files, assets, css, fingerprint, minify, split};

const CARD: &str = "chefdash-card.png";

/// The sources of the files that keep their address from one release to the next.
pub(crate) struct Shell {
    html: String,
    style: String,
    boot: String,
    worker: String,
    /// The file name and the text of each language's manifest.
    manifests: Vec<(String, String)>,
    /// The picture of the preview card. It is outside the release, so that no player downloads it.
    card: Vec<u8>,
}

impl Shell {
    pub(crate) fn read(web: &Path, locales: &Locales, live_reload: bool) -> Result<Self> {
        let read = |name: &str| {
            let bytes = fs::read(web.join(name))
                .with_context(|| format!("cannot read crates/web/{name}"))?;
            assets::text(name, &bytes)
        };
        let index = read("page/index.html")?;
        let (head, inline_style, body) = split_style(&index)?;
        let html = format!("{head}<style>{{{{style}}}}</style>{body}")
            .replace("{{title}}", &read("page/title.html")?);
        let mut boot =
            read("page/boot.js")?.replace("\"{{texts}}\"", &locales.page_texts_as_js_string());
        let mut worker = read("page/sw.js")?;
        if live_reload {
            boot += &read("page/live-reload.js")?;
            // An empty worker replaces one from a normal run, which would serve the page that it kept.
            worker = "skipWaiting();".into();
        }
        Ok(Self {
            html: locales
                .fill_html(&minify::html(&html))
                .replace("{{logo}}", &minify::svg(&read("art/logo.svg")?)),
            style: inline_style.to_owned() + &read("page/title.css")? + &locales.title_style(),
            boot,
            worker,
            manifests: locales.manifests(&read("page/manifest.webmanifest")?)?,
            card: fs::read(web.join("page").join(CARD)).context("cannot read the preview card")?,
        })
    }

    /// Returns every file of the site.
    pub(crate) fn assemble(self, mut release: Files, shrinkers: &Shrinkers) -> Result<Files> {
        let downloads = release.remove(split::DOWNLOADS);
        let downloads = downloads.context("the program has no list of its downloads")?;
        let downloads = serde_json::to_string(str::from_utf8(&downloads)?)?;
        let boot = shrinkers.script(&self.boot.replace("\"{{downloads}}\"", &downloads))?;

        // Players' installed workers read both keys, and cannot take a release that lacks one.
        let (lazy, eager): (Vec<_>, Vec<_>) = release
            .keys()
            .partition(|path| path.starts_with("locales/"));
        let list = serde_json::json!({ "eager": eager, "lazy": lazy }).to_string();
        release.insert("files.json".into(), list.into_bytes());

        // The service worker knows a release by this name, so a change to the page must change it.
        let manifests = self.manifests.iter().map(|(_, text)| text);
        let page = [&self.html, &self.style, &boot]
            .into_iter()
            .chain(manifests)
            .map(|text| text.as_bytes());
        let contents = release
            .iter()
            .flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        let folder = format!("a/{}/", fingerprint(contents.chain(page)));
        let locate = |text: &str| text.replace("{{assets}}", &folder);

        let boot = locate(&boot);
        let style = css::lower("the page's style", &locate(&self.style))?;
        let html = locate(&self.html)
            .replace("{{policy}}", &policy(&boot, &style))
            .replace("{{style}}", &style)
            .replace("{{boot}}", &boot);
        ensure!(
            html.matches("<style").count() == 1 && !html.contains(" style="),
            "the title or the logo has inline style, which the Content-Security-Policy blocks"
        );

        let shell = [
            ("index.html", html),
            ("sw.js", locate(&shrinkers.script(&self.worker)?)),
        ];
        let manifests = self
            .manifests
            .iter()
            .map(|(name, text)| (name.clone(), locate(text).into_bytes()));
        Ok(release
            .into_iter()
            .map(|(path, bytes)| (format!("{folder}{path}"), bytes))
            .chain(shell.map(|(path, text)| (path.to_owned(), text.into_bytes())))
            .chain(manifests)
            .chain([(CARD.to_owned(), self.card)])
            .collect())
    }
}

fn split_style(html: &str) -> Result<(&str, &str, &str)> {
    let parts = html.split_once("<style>").and_then(|(head, rest)| {
        let (style, body) = rest.split_once("</style>")?;
        Some((head, style, body))
    });
    parts.context("page/index.html has no <style> element")
}

fn policy(script: &str, style: &str) -> String {
    let [script, style] = [script, style].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-{script}'; \
         style-src 'self' 'sha256-{style}'; base-uri 'none'; object-src 'none'"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shell(html: &str) -> Shell {
        Shell {
            html: format!("{html} {{{{policy}}}}<style>{{{{style}}}}</style>{{{{boot}}}}"),
            style: String::new(),
            boot: "alert('Hello, world.');".into(),
            worker: String::new(),
            card: Vec::new(),
            manifests: vec![("manifest.webmanifest".into(), "{{assets}}icon.png".into())],
        }
    }

    fn site(html: &str, game: &str) -> Result<Files> {
        let release = Files::from([
            ("game.js".into(), game.into()),
            (split::DOWNLOADS.into(), "{}".into()),
        ]);
        shell(html).assemble(release, &Shrinkers::default())
    }

    fn folder(html: &str, game: &str) -> String {
        let manifest = site(html, game).unwrap().remove("manifest.webmanifest");
        let icon = String::from_utf8(manifest.unwrap()).unwrap();
        icon.replace("icon.png", "")
    }

    #[test]
    fn a_release_is_named_after_its_files_and_its_page() {
        let name = folder("page", "game");
        assert!(site("page", "game").unwrap()[&format!("{name}game.js")] == b"game");
        assert_eq!(name, folder("page", "game"));
        assert_ne!(name, folder("page", "new game"));
        assert_ne!(name, folder("new page", "game"));
    }

    #[test]
    fn the_policy_holds_the_hash_of_the_inline_script() {
        let html = String::from_utf8(site("", "").unwrap().remove("index.html").unwrap()).unwrap();
        assert!(html.contains("'sha256-qznLcsROx4GACP2dm0UCKCzCG+HiZ1guq6ZZDob/Tng='"));
    }

    #[test]
    fn only_a_watched_site_reloads_itself_and_it_keeps_nothing_offline() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let locales = Locales::read(&root.join("locales")).unwrap();
        let reloader = fs::read(root.join("crates/web/page/live-reload.js")).unwrap();
        let reloader = assets::text("live-reload.js", &reloader).unwrap();
        for live_reload in [false, true] {
            let shell = Shell::read(&root.join("crates/web"), &locales, live_reload).unwrap();
            assert_eq!(shell.boot.contains(&reloader), live_reload);
            assert_eq!(shell.worker.contains("caches"), !live_reload);
        }
    }

    #[test]
    fn a_style_attribute_in_the_title_stops_the_build() {
        let error = site("<p style=\"top:0\">", "").unwrap_err();
        assert!(error.to_string().contains("inline style"));
    }
}
