//! Reads the source code of the workspace's crates, for the tests that hold its structure.

use std::fs;
use std::path::Path;

/// A path within a crate, such as `["rooms", "room", "seats"]`.
pub type ModulePath = Vec<String>;

pub struct SourceFile {
    /// The file's module. It is empty for `lib.rs` and `main.rs`.
    pub module: ModulePath,
    /// The file's text, without the lines that are comments.
    pub code: String,
}

/// Reads every Rust file in `crates/NAME/src`.
pub fn source_files(crate_name: &str) -> Vec<SourceFile> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{crate_name}/src"));
    let mut files = Vec::new();
    read_folder(&folder, &[], &mut files);
    files
}

fn read_folder(folder: &Path, module: &[String], files: &mut Vec<SourceFile>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy();
        let is_crate_root = module.is_empty() && (name == "lib" || name == "main");
        let mut module = module.to_vec();
        if name != "mod" && !is_crate_root {
            module.push(name.into());
        }
        if path.is_dir() {
            read_folder(&path, &module, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let code = Vec::from_iter(lines).join("\n");
            files.push(SourceFile { module, code });
        }
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl SourceFile {
    /// Resolves every path in the file that starts with `crate::` or `super::`.
    pub fn imports(&self) -> Vec<ModulePath> {
        let code = &self.code;
        let tests_start = code.find("mod tests {").unwrap_or(code.len());
        let mut imports = Vec::new();
        for (start, _) in code
            .match_indices("crate::")
            .chain(code.match_indices("super::"))
        {
            if code[..start].ends_with(|letter| is_in_name(letter) || letter == ':') {
                continue;
            }
            let mut module = self.module.clone();
            if start > tests_start {
                module.push("tests".into());
            }
            read_path(&code[start..], module, &mut imports);
        }
        imports
    }
}

/// Reads the path that `code` starts with, relative to `path`, and returns the code after it. A path
/// that ends in braces gives one import for each name in them.
fn read_path<'a>(
    mut code: &'a str,
    mut path: ModulePath,
    imports: &mut Vec<ModulePath>,
) -> &'a str {
    loop {
        if let Some(mut list) = code.strip_prefix('{') {
            loop {
                list = list.trim_start_matches([',', ' ', '\n', '\r']);
                if let Some(rest) = list.strip_prefix('}') {
                    return rest;
                }
                let rest = read_path(list, path.clone(), imports);
                // This skips a `*`, or an `as` and its name.
                list = &rest[rest.find([',', '}']).expect("the braces are closed")..];
            }
        }
        let (name, rest) = code.split_at(
            code.find(|letter| !is_in_name(letter))
                .unwrap_or(code.len()),
        );
        match name {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "" => {}
            _ => path.push(name.into()),
        }
        let Some(rest) = rest.strip_prefix("::") else {
            imports.push(path);
            return rest;
        };
        code = rest;
    }
}
