//! The server's process: its limits, and the signals that stop it.

use std::io;

/// Many systems start a process with room for only 256 or 1,024 open files, and let it ask for more.
pub fn raise_open_file_limit() {
    if let Err(cause) = rlimit::increase_nofile_limit(u64::MAX) {
        crate::terminal::warn(&format!("Cannot raise the limit on open files: {cause}"));
    }
}

/// glibc's allocator reads its settings from variables, before the program starts. So the program
/// sets those that the operator has not, and starts itself again in the same process.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn configure_allocator() {
    use std::env;
    use std::os::unix::process::CommandExt;
    let mut variables = Vec::from(chefdash_server::limits::GLIBC_VARIABLES);
    // Each arena takes 64 MB of address space, which would use up a `ulimit -v` while still empty.
    let address_space = rlimit::Resource::AS.get_soft();
    if address_space.is_ok_and(|limit| limit != rlimit::INFINITY) {
        variables.push(("MALLOC_ARENA_MAX", "1"));
    }
    variables.retain(|(name, _)| env::var_os(name).is_none());
    // glibc removes these variables for a program with added privileges, such as a capability to
    // use port 80. This one survives, so that such a program does not start again for ever.
    const RESTARTED: &str = "CHEFDASH_RESTARTED";
    if !variables.is_empty()
        && env::var_os(RESTARTED).is_none()
        && let Ok(program) = env::current_exe()
    {
        let mut arguments = env::args_os();
        let cause = std::process::Command::new(program)
            .arg0(arguments.next().unwrap_or_default())
            .args(arguments)
            .envs(variables)
            .env(RESTARTED, "1")
            .exec();
        crate::terminal::warn(&format!("Cannot configure the allocator: {cause}"));
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn configure_allocator() {}

/// Returns a future that completes at SIGTERM or Ctrl+C.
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

/// Returns a future that completes when the terminal is closed, unless the server was started with
/// `nohup`.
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
