//! Writes into `index.html` what is known only when the game is served or exported.

use crate::online;

/// The picture of the preview card, which lies beside the page.
const CARD_PICTURE: &str = "chefdash-card.png";
const MANIFEST_LINK: &str = r#"<link rel="manifest" href="manifest.webmanifest">"#;

#[derive(Default, PartialEq)]
pub struct Publishing<'a> {
    /// The address of another site's server, which the page has to be allowed to call.
    pub server: Option<&'a str>,
    /// The address for shared links and for the preview card.
    pub public_url: Option<&'a str>,
    /// Whether a portal shows the game in a frame. Its public address is then that of the portal's
    /// page, which passes no fragment on to the game and has none of the game's files.
    pub is_for_portal: bool,
}

impl Publishing<'_> {
    /// `policy` is the page's Content-Security-Policy.
    pub fn rewrite(&self, page: &str, policy: &str) -> String {
        let mut page = page.to_owned();
        if let Some(server) = self.server {
            let origin = online::origin_of(server);
            let sockets = origin.replacen("http", "ws", 1);
            page = page.replacen(
                policy,
                &format!("connect-src 'self' {origin} {sockets}; {policy}"),
                1,
            );
        }
        if let Some(url) = self.public_url {
            page = page.replacen(&picture_tag(CARD_PICTURE), &self.card_tags(url), 1);
        }
        if self.is_for_portal {
            page = page
                .replacen(MANIFEST_LINK, "", 1)
                .replacen("<html ", "<html data-portal ", 1);
        }
        page
    }

    fn card_tags(&self, public_url: &str) -> String {
        if self.is_for_portal {
            return url_tag(public_url) + &picture_tag(CARD_PICTURE);
        }
        let address = public_url.split('?').next().unwrap_or_default();
        let folder = address.trim_end_matches("index.html").trim_end_matches('/');
        // The game's own addresses are relative, so they work only if its folder ends in a slash.
        let page = if address.ends_with("index.html") {
            address.into()
        } else {
            format!("{folder}/")
        };
        url_tag(&page) + &picture_tag(&format!("{folder}/{CARD_PICTURE}"))
    }
}

fn url_tag(url: &str) -> String {
    card_tag("og:url", url)
}

fn picture_tag(url: &str) -> String {
    card_tag("og:image", url)
}

fn card_tag(property: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('"', "&quot;");
    format!(r#"<meta property="{property}" content="{content}">"#)
}
