//! The few texts that the page needs before the game has loaded, in every language.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::assets;

/// By language tag.
pub(crate) struct Locales(BTreeMap<String, Value>);

impl Locales {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let mut all = BTreeMap::new();
        for (name, bytes) in assets::read_tree(folder)? {
            if let Some(tag) = name.strip_suffix(".json") {
                let texts = serde_json::from_str(&assets::text(&name, &bytes)?);
                all.insert(
                    tag.into(),
                    texts.with_context(|| format!("locales/{name}"))?,
                );
            }
        }
        Ok(Self(all))
    }

    /// Replaces each `{{page.KEY}}` with a span for every language.
    pub(crate) fn fill_html(&self, html: &str) -> String {
        let mut spans = BTreeMap::<_, String>::new();
        for (tag, texts) in &self.0 {
            for (key, text) in texts["page"].as_object().into_iter().flatten() {
                let text = text
                    .as_str()
                    .unwrap_or_default()
                    .replace('&', "&amp;")
                    .replace('<', "&lt;");
                *spans.entry(key).or_default() += &format!("<span lang=\"{tag}\">{text}</span>");
            }
        }
        let fill = |html: String, (key, spans): (_, String)| {
            html.replace(&format!("{{{{page.{key}}}}}"), &spans)
        };
        spans.into_iter().fold(html.into(), fill)
    }

    /// The manifest in each language, by its file's name.
    pub(crate) fn manifests(&self, source: &str) -> Result<Vec<(String, String)>> {
        let mut manifest: Value =
            serde_json::from_str(source).context("page/manifest.webmanifest")?;
        let translate = |(tag, texts): (&String, &Value)| {
            manifest["lang"] = tag.as_str().into();
            manifest["description"] = texts["page"]["tagline"].clone();
            let infix = if tag == "en" {
                String::new()
            } else {
                format!(".{tag}")
            };
            (format!("manifest{infix}.webmanifest"), manifest.to_string())
        };
        Ok(self.0.iter().map(translate).collect())
    }

    /// The rules that leave the title in the page's language alone.
    pub(crate) fn title_style(&self) -> String {
        let rule = |tag| format!("html:not([lang={tag}]) #title [lang={tag}] {{ display: none }}");
        self.0.keys().map(rule).collect()
    }

    /// The `page` area of every language, as a script's string of JSON.
    pub(crate) fn for_script(&self) -> String {
        let areas = self
            .0
            .iter()
            .map(|(tag, texts)| (tag.clone(), texts["page"].clone()));
        let json = Value::Object(areas.collect()).to_string();
        Value::String(json).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_stays_text_in_the_page() {
        let texts = |text| serde_json::json!({ "page": { "hi": text } });
        let locales = Locales([("en".into(), texts("a<b")), ("fr".into(), texts("&"))].into());
        assert_eq!(
            locales.fill_html("<p>{{page.hi}}</p>"),
            r#"<p><span lang="en">a&lt;b</span><span lang="fr">&amp;</span></p>"#
        );
    }
}
