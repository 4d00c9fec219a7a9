//! Notices edits to the site's sources.
//!
//! It compares file times, which takes about a millisecond and works the same on every system.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::INPUTS;

const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// When each of the site's source files was last changed.
#[derive(Debug, PartialEq, Eq)]
pub struct Sources(BTreeMap<PathBuf, SystemTime>);

impl Sources {
    pub fn scan(workspace: &Path) -> Self {
        let mut sources = Self(BTreeMap::new());
        for input in INPUTS {
            sources.add(workspace.join(input));
        }
        sources
    }

    /// A file that cannot be read is left out, because an editor may be replacing it.
    fn add(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_editors_scratch_file = name.starts_with('.') || name.ends_with('~');
        if is_editors_scratch_file {
            return;
        }
        if let Ok(entries) = fs::read_dir(&path) {
            for entry in entries.flatten() {
                self.add(entry.path());
            }
        } else if let Ok(changed) = fs::metadata(&path).and_then(|file| file.modified()) {
            self.0.insert(path, changed);
        }
    }

    /// Returns once a file has been changed, added or removed since this scan.
    pub fn wait_for_edit(&self, workspace: &Path) {
        while Self::scan(workspace) == *self {
            thread::sleep(POLL_INTERVAL);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_added_or_removed_source_is_an_edit_and_other_files_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let (workspace, screens) = (folder.path(), folder.path().join("crates/web/src/screens"));
        fs::create_dir_all(&screens).unwrap();
        let empty = Sources::scan(workspace);
        for ignored in [screens.join(".shop.rs.swp"), workspace.join("README.md")] {
            fs::write(ignored, "").unwrap();
        }
        assert_eq!(Sources::scan(workspace), empty);

        let sheet = fs::File::create(screens.join("shop.css")).unwrap();
        let added = Sources::scan(workspace);
        assert_ne!(added, empty);
        sheet.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_ne!(Sources::scan(workspace), added);
        fs::remove_file(screens.join("shop.css")).unwrap();
        assert_eq!(Sources::scan(workspace), empty);
    }
}
