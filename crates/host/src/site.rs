//! The built site, which this binary carries, and the adapter through which `tower-http` reads it.

use std::future::{Ready, ready};
use std::io::{self, Cursor, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::SystemTime;

use crate::page::Publishing;
use flate2::write::GzEncoder;
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs;

pub const PAGE: &str = "index.html";

/// A file of the site. A compressed copy is a file too, named with `.br` or `.gz` added.
#[derive(Clone, Copy)]
pub struct File {
    pub path: &'static str,
    pub etag: &'static str,
    pub bytes: &'static [u8],
}

// The build script defines `POLICY`, the page's Content-Security-Policy, and `FILES`, sorted by path.
include!(concat!(env!("OUT_DIR"), "/site.rs"));

/// The files of the site, sorted by path. It is also a file system for [`fs::ServeDir`].
#[derive(Clone, Copy)]
pub struct Site(pub &'static [File]);

impl Site {
    /// Returns the site with its page rewritten. A new page is kept for as long as the program runs.
    pub fn published_as(publishing: &Publishing) -> io::Result<Self> {
        if *publishing == Publishing::default() {
            return Ok(Self(FILES));
        }
        let built = Self(FILES).find(PAGE).ok_or(io::ErrorKind::NotFound)?;
        let page = publishing.rewrite(&String::from_utf8_lossy(built.bytes), POLICY);
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(page.as_bytes())?;

        let mut files = Vec::from(FILES);
        files.retain(|file| !file.path.starts_with(PAGE));
        files.extend([
            File::new(PAGE, page.into_bytes()),
            File::new("index.html.gz", gzip.finish()?),
        ]);
        files.sort_by_key(|file| file.path);
        Ok(Self(files.leak()))
    }

    pub fn find(self, path: &str) -> Option<&'static File> {
        let index = self.0.binary_search_by(|file| file.path.cmp(path)).ok()?;
        Some(&self.0[index])
    }

    fn contents(self, path: &Path) -> io::Result<&'static [u8]> {
        let parts = path.components().filter(|part| *part != Component::CurDir);
        let names = Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy()));
        let file = self.find(&names.join("/")).ok_or(io::ErrorKind::NotFound)?;
        Ok(file.bytes)
    }
}

impl File {
    fn new(path: &'static str, bytes: Vec<u8>) -> Self {
        let etag = format!("\"{}\"", &chefdash_server::hash_secret(&bytes)[..16]);
        Self {
            path,
            etag: etag.leak(),
            bytes: bytes.leak(),
        }
    }
}

/// Whether the path is in the release's folder, which is named after its contents.
pub fn is_in_release(path: &str) -> bool {
    path.starts_with("a/")
}

pub struct EmbeddedFile(Cursor<&'static [u8]>);

pub struct FileLength(usize);

impl fs::Backend for Site {
    type File = EmbeddedFile;
    type Metadata = FileLength;
    type OpenFuture = Ready<io::Result<EmbeddedFile>>;
    type MetadataFuture = Ready<io::Result<FileLength>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        ready(
            self.contents(&path)
                .map(|bytes| EmbeddedFile(Cursor::new(bytes))),
        )
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        ready(self.contents(&path).map(|bytes| FileLength(bytes.len())))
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
