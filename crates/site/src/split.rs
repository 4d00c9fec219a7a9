//! Cuts the compiled program into `game_bg.wasm` and the chunks that are downloaded later, and makes
//! its JavaScript glue.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::Options;

use crate::shrink::Shrinkers;

const LOADER: &str = "./loader.js";

/// The JSON file that lists the `.wasm` files of each later download, without their extension.
pub(crate) const DOWNLOADS: &str = "downloads.json";

/// Fills `out` with `game.js`, every `.wasm`, and [`DOWNLOADS`].
pub(crate) fn split(module: &Path, out: &Path, shrinkers: &Shrinkers, small: bool) -> Result<()> {
    let (program, main) = (fs::read(module)?, out.join("game.wasm"));
    let mut options = Options::new(&program);
    options.output_dir = out;
    options.main_out_path = &main;
    options.link_name = LOADER;
    options.main_module = "./game.js";
    let chunks = wasm_split_cli_support::transform(options)
        .map_err(|cause| anyhow!("cannot split the page: {cause:#}"))?;

    let mut bound = Bindgen::new()
        .input_path(&main)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        // The chunks are linked to the main module through the linker's exports.
        .keep_lld_exports(true)
        .demangle(false)
        // wasm-opt sorts by the names before it drops them.
        .remove_name_section(small && !shrinkers.has_wasm_opt())
        .remove_producers_section(small)
        .generate_output()
        .context("wasm-bindgen failed")?;
    // Give the imports short names. Each long name ends in a hash, which does not compress and is
    // in both the module and the glue.
    let mut renamed = Vec::new();
    for import in bound
        .wasm_mut()
        .imports
        .iter_mut()
        .filter(|import| small && import.name.starts_with("__wbg_"))
    {
        let short = format!("_{}", renamed.len());
        renamed.push((std::mem::replace(&mut import.name, short.clone()), short));
    }
    bound.emit(out)?;
    fs::remove_file(main)?;
    shrinkers.first_wasm(&out.join("game_bg.wasm"))?;
    for chunk in &chunks.split_modules {
        shrinkers.later_wasm(chunk)?;
    }
    let downloads = BTreeMap::from_iter(&chunks.prefetch_map);
    fs::write(out.join(DOWNLOADS), serde_json::to_string(&downloads)?)?;

    let (glue, loader) = (out.join("game.js"), out.join(LOADER));
    let script = join(&fs::read_to_string(&glue)?, &fs::read_to_string(&loader)?);
    let script = renamed
        .iter()
        .fold(script, |script, (long, short)| script.replace(long, short));
    fs::remove_file(loader)?;
    Ok(fs::write(glue, shrinkers.script(&script)?)?)
}

/// Joins the glue and the chunks' loader, which import each other, into one script. That saves a
/// round trip, and lets the loader download through `boot.js` instead of `fetch`.
fn join(glue: &str, loader: &str) -> String {
    let loader = loader.lines().filter(|line| !line.starts_with("import "));
    let loader = loader.collect::<Vec<_>>().join("\n");
    let loader = loader
        .replace("export const ", "loaders.")
        .replace(" fetch(", " chefdashChunk(");
    let mut script = format!("const loaders = {{}};\n{{\n{loader}\n}}\n");
    // The glue's import object repeats the loader's key for each chunk, and only the first is kept.
    let (key, mut is_named) = (format!("\"{LOADER}\":"), false);
    let is_needed = |line: &&str| !(line.contains(&key) && std::mem::replace(&mut is_named, true));
    for line in glue.lines().filter(is_needed) {
        match line
            .strip_prefix("import * as ")
            .filter(|_| line.contains(LOADER))
        {
            Some(rest) => {
                script += &format!(
                    "const {} = loaders;\n",
                    rest.split(' ').next().unwrap_or(rest)
                )
            }
            None => script.extend([line, "\n"]),
        }
    }
    script
}
