//! The few texts that the page needs before the game has loaded, in every language.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::assets;

/// The contents of each file of `locales/`, by its language tag.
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
        let mut html = html.to_owned();
        for (key, in_every_language) in spans {
            html = html.replace(&format!("{{{{page.{key}}}}}"), &in_every_language);
        }
        html
    }

    /// The file name and the text of each language's web app manifest.
    pub(crate) fn manifests(&self, source: &str) -> Result<Vec<(String, String)>> {
        let mut manifest: Value =
            serde_json::from_str(source).context("page/manifest.webmanifest")?;
        let mut files = Vec::new();
        for (tag, texts) in &self.0 {
            manifest["lang"] = tag.as_str().into();
            manifest["description"] = texts["page"]["tagline"].clone();
            let infix = if tag == "en" {
                String::new()
            } else {
                format!(".{tag}")
            };
            files.push((format!("manifest{infix}.webmanifest"), manifest.to_string()));
        }
        Ok(files)
    }

    /// The CSS rules that hide the title screen's texts in every language but the page's.
    pub(crate) fn title_style(&self) -> String {
        let rule = |tag| format!("html:not([lang={tag}]) #title [lang={tag}] {{ display: none }}");
        self.0.keys().map(rule).collect()
    }

    /// The `page` area of every language, as a JavaScript string literal that holds JSON.
    pub(crate) fn page_texts_as_js_string(&self) -> String {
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

    #[test]
    fn a_regional_language_has_its_title_and_its_manifest() {
        let texts = serde_json::json!({ "page": { "tagline": "你好" } });
        let locales = Locales([("zh-TW".into(), texts)].into());
        assert!(locales.title_style().contains("#title [lang=zh-TW]"));
        let (name, manifest) = locales.manifests("{}").unwrap().remove(0);
        assert_eq!(name, "manifest.zh-TW.webmanifest");
        assert_eq!(manifest, r#"{"description":"你好","lang":"zh-TW"}"#);
    }
}
