//! The built site, which this binary carries, and the adapter through which `tower-http` reads it.

use std::future::{Ready, ready};
use std::io::{self, Cursor, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::SystemTime;

use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs;

pub const PAGE: &str = "index.html";

/// A file of the site. A compressed copy is a file too, named with `.br` or `.gz` added.
pub struct File {
    pub path: &'static str,
    pub etag: &'static str,
    pub bytes: &'static [u8],
}

// The build script defines `POLICY`, the page's Content-Security-Policy, and `FILES`, sorted by path.
include!(concat!(env!("OUT_DIR"), "/site.rs"));

pub fn find(path: &str) -> Option<&'static File> {
    let index = FILES.binary_search_by(|file| file.path.cmp(path)).ok()?;
    Some(&FILES[index])
}

/// Whether the path is in the release's folder, which is named after its contents.
pub fn is_in_release(path: &str) -> bool {
    path.starts_with("a/")
}

/// The site as a file system for [`fs::ServeDir`].
#[derive(Clone)]
pub struct Embedded;

pub struct EmbeddedFile(Cursor<&'static [u8]>);

pub struct FileLength(usize);

fn contents(path: &Path) -> io::Result<&'static [u8]> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let names = Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy()));
    let file = find(&names.join("/")).ok_or(io::ErrorKind::NotFound)?;
    Ok(file.bytes)
}

impl fs::Backend for Embedded {
    type File = EmbeddedFile;
    type Metadata = FileLength;
    type OpenFuture = Ready<io::Result<EmbeddedFile>>;
    type MetadataFuture = Ready<io::Result<FileLength>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        ready(contents(&path).map(|bytes| EmbeddedFile(Cursor::new(bytes))))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        ready(contents(&path).map(|bytes| FileLength(bytes.len())))
    }
}

impl fs::Metadata for FileLength {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn len(&self) -> u64 {
        self.0 as u64
    }
}

impl fs::File for EmbeddedFile {
    type Metadata = FileLength;
    type MetadataFuture<'a> = Ready<io::Result<FileLength>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(FileLength(self.0.get_ref().len())))
    }
}

impl AsyncRead for EmbeddedFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncSeek for EmbeddedFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(context)
    }
}
