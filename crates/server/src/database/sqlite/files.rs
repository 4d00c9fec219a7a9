//! A SQLite file and the files beside it: who may read them, and who has them open.

use super::{RETRY_PAUSE, SET_UP_TIME};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The endings of SQLite's write-ahead log, of that log's index, and of its rollback journal.
pub const LOG: &str = "-wal";
pub const LOG_INDEX: &str = "-shm";
pub const JOURNAL: &str = "-journal";
/// Whoever has the database open holds a shared lock on this file. A restore holds an exclusive one.
const LOCK: &str = "-lock";

pub fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// SQLite follows a symbolic link, and keeps its other files beside the link's target.
pub fn real_path(path: &Path) -> PathBuf {
    if path.is_symlink() {
        path.canonicalize().unwrap_or_else(|_| path.into())
    } else {
        path.into()
    }
}

fn private_file_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes an empty file that only its owner can read. SQLite gives its other files the same mode.
pub fn create_private(path: &Path) -> io::Result<()> {
    private_file_options().create_new(true).open(path).map(drop)
}

/// Makes a folder that only its owner can open, unless the folder exists.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Restricts a file to its owner if every user has access to it. Any other mode, such as one that
/// admits a group, is the operator's choice and is kept.
#[cfg(unix)]
fn make_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;
    let is_public =
        |metadata: fs::Metadata| metadata.is_file() && metadata.permissions().mode() & 0o007 != 0;
    if path.metadata().is_ok_and(is_public)
        && let Err(cause) = fs::set_permissions(path, fs::Permissions::from_mode(0o600))
    {
        tracing::warn!(%cause, path = %path.display(), "every user can read this file");
    }
}

/// On Windows a file takes its permissions from its folder, and a user's data folder is private.
#[cfg(not(unix))]
fn make_private(_: &Path) {}

/// Gives `path` the owner of `model`, so that a server can open what root has made for it.
pub fn copy_owner(model: &Path, path: &Path) {
    #[cfg(unix)]
    if let Ok(metadata) = model.metadata() {
        use std::os::unix::fs::{MetadataExt, chown};
        // Only root may give a file away, and other users have no need to.
        _ = chown(path, Some(metadata.uid()), Some(metadata.gid()));
    }
    #[cfg(not(unix))]
    let _ = (model, path);
}

fn open_lock(path: &Path) -> io::Result<File> {
    let lock = private_file_options()
        .create(true)
        .open(beside(path, LOCK))?;
    copy_owner(path, &beside(path, LOCK));
    #[cfg(unix)]
    if let Ok(database) = path.metadata() {
        use std::os::unix::fs::PermissionsExt;
        // A group that shares the database has to share its lock. Only the lock file's owner can
        // change its mode, so a failure is ignored.
        if database.permissions().mode() & 0o007 == 0 {
            _ = lock.set_permissions(database.permissions());
        }
    }
    Ok(lock)
}

/// Keeps everyone else from opening the database. Returns `None` if someone has it open.
pub fn try_lock_exclusive(path: &Path) -> io::Result<Option<File>> {
    let lock = open_lock(path)?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

async fn lock_shared(path: &Path) -> io::Result<File> {
    let (lock, started) = (open_lock(path)?, Instant::now());
    loop {
        match lock.try_lock_shared() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(cause)) => return Err(cause),
            Err(TryLockError::WouldBlock) if started.elapsed() > SET_UP_TIME => {
                return Err(io::Error::other("a backup is being restored over it"));
            }
            Err(TryLockError::WouldBlock) => tokio::time::sleep(RETRY_PAUSE).await,
        }
    }
}

/// Makes the file ready for SQLite to open, and gives the lock to hold while it is open.
pub(super) async fn prepare(path: &Path) -> io::Result<File> {
    if let Some(_lock) = try_lock_exclusive(path)? {
        set_aside_foreign_log(path)?;
    }
    let lock = lock_shared(path).await?;
    match create_private(path) {
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cause),
        _ => {}
    }
    for ending in ["", LOG, LOG_INDEX] {
        make_private(&beside(path, ending));
    }
    Ok(lock)
}

/// If a backup was copied over the file of a server that was killed, that server's log is still
/// there, and SQLite would corrupt the backup with it. A backup's header says that it has no log.
///
/// The caller must hold the exclusive lock. This function opens and closes the database file, and
/// on Unix that releases every lock that SQLite holds on the file in this process.
pub fn set_aside_foreign_log(path: &Path) -> io::Result<()> {
    /// The header's byte at this offset is 2 in a file that uses a log, and 1 in any other.
    const WRITE_VERSION: usize = 18;
    let mut header = [0; WRITE_VERSION + 1];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut header));
    let log = beside(path, LOG);
    if read.is_ok() && header[WRITE_VERSION] == 1 && log.exists() {
        tracing::warn!("the database was replaced by a backup, so its old -wal file is set aside");
        make_private(&log);
        fs::rename(&log, beside(&log, ".replaced"))?;
    }
    Ok(())
}

pub fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

/// Removes a database that only this process has used, with the files beside it.
pub fn remove_database(path: &Path) -> io::Result<()> {
    for ending in ["", LOG, LOG_INDEX, JOURNAL, LOCK] {
        remove_if_present(&beside(path, ending))?;
    }
    Ok(())
}

/// Renames a file, and waits until both its contents and its new name would survive a power cut.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    OpenOptions::new().write(true).open(from)?.sync_all()?;
    fs::rename(from, to)?;
    if cfg!(unix)
        && let Some(folder) = std::path::absolute(to)?.parent()
    {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
