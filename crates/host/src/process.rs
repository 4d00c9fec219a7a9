//! The server's process: its limits, and the signals that stop it.

use std::io;

/// Many systems start a process with room for only 256 or 1,024 open files, and let it ask for more.
pub fn raise_open_file_limit() {
    if let Err(cause) = rlimit::increase_nofile_limit(u64::MAX) {
        crate::terminal::warn(&format!("Cannot raise the limit on open files: {cause}"));
    }
}

/// glibc sets aside 64 MB of address space for each thread that allocates. Under `ulimit -v` that
/// uses up the limit while little memory is in use. Only a variable that is set before the program
/// starts can prevent it, so the program starts itself again, in the same process.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn fit_in_address_space_limit() {
    use std::env;
    use std::os::unix::process::CommandExt;
    const ARENAS: &str = "MALLOC_ARENA_MAX";
    let limit = rlimit::Resource::AS.get_soft();
    if limit.is_ok_and(|limit| limit != rlimit::INFINITY)
        && env::var_os(ARENAS).is_none()
        && let Ok(program) = env::current_exe()
    {
        let mut again = std::process::Command::new(program);
        let cause = again.args(env::args_os().skip(1)).env(ARENAS, "1").exec();
        crate::terminal::warn(&format!("Cannot start with {ARENAS}=1: {cause}"));
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn fit_in_address_space_limit() {}

/// Ends at SIGTERM or Ctrl+C.
#[cfg(unix)]
pub fn interrupted() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn interrupted() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Ends when the terminal is closed, unless the server was started with `nohup`.
#[cfg(unix)]
pub fn hung_up() -> io::Result<impl Future<Output = ()>> {
    use std::process::Command;
    use tokio::signal::unix::{SignalKind, signal};
    // A child inherits an ignored signal, so it survives this only under `nohup`.
    let child = Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status();
    let is_ignored = child.is_ok_and(|status| status.success());
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        if is_ignored {
            std::future::pending::<()>().await;
        }
        hangup.recv().await;
    })
}

#[cfg(not(unix))]
pub fn hung_up() -> io::Result<impl Future<Output = ()>> {
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move { _ = close.recv().await })
}
