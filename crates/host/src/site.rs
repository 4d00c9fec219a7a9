//! The built site, which this binary carries.

pub const PAGE: &str = "index.html";

/// A file of the site. A compressed copy is a file too, named with `.br` or `.gz` added.
pub struct File {
    pub path: &'static str,
    pub etag: &'static str,
    pub bytes: &'static [u8],
}

// Defines `POLICY`, the page's Content-Security-Policy, and `FILES`, in order of path.
include!(concat!(env!("OUT_DIR"), "/site.rs"));

pub fn find(path: &str) -> Option<&'static File> {
    let index = FILES.binary_search_by(|file| file.path.cmp(path)).ok()?;
    Some(&FILES[index])
}

/// Whether the path is in the release's folder, which is named after its contents.
pub fn is_in_release(path: &str) -> bool {
    path.starts_with("a/")
}
