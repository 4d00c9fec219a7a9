//! `chefdash admin`: the operator's commands.

use crate::online::DatabaseOption;
use crate::terminal::{self, plain};
use anyhow::{Context, Result, ensure};
use chefdash_formats::wire::Subject;
use chefdash_server::admin::Case;
use chefdash_server::{Database, backups};
use std::io::Write;
use std::path::{Path, PathBuf};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("database", |argument| argument.global(true)))]
pub struct Options {
    #[command(flatten)]
    source: DatabaseOption,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
struct Listing {
    /// Print JSON, which has each score's replay
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct Target {
    /// score, name or pack
    #[arg(value_parser = subject)]
    kind: Subject,
    /// The id of the score or the pack, or the id of the player whose name it is
    id: String,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    OnDatabase(DatabaseCommand),
    /// Copy a SQLite database to a new file, while it is in use
    Backup { file: PathBuf },
    /// Put a backup in the place of a SQLite database, and keep its accounts, bans and deletions
    RestoreBackup { file: PathBuf },
}

/// The commands that work on the open database, while servers run.
#[derive(clap::Subcommand)]
enum DatabaseCommand {
    /// List what players have reported
    Reports(Listing),
    /// List the scores that are held for their pace
    Held(Listing),
    /// Hide a score, a name or a pack, and close its reports
    Hide(Target),
    /// Show a hidden score, name or pack again, or list a held score, and close its reports
    Restore(Target),
    /// Close the reports of a score, a name or a pack, and leave it as it is
    Dismiss(Target),
    /// Take a player off every board, and hide their packs
    Ban { player: String },
    /// Undo a ban
    Unban { player: String },
    /// Give a player any name, even one that the filter refuses
    Rename { player: String, name: String },
    /// Print a new recovery code for a player who has lost theirs
    Recover { player: String },
    /// Hide the scores that a board was sent in a period
    Void {
        /// The name of the board, such as campaign/1
        board: String,
        /// A date in Greenwich, or a time such as 2027-01-04T12:00:00Z
        #[arg(long, value_parser = unix_ms)]
        from: i64,
        /// The first unix_ms after the period [default: no end]
        #[arg(long, value_parser = unix_ms)]
        until: Option<i64>,
    },
}

fn subject(text: &str) -> Result<Subject> {
    Subject::ALL
        .into_iter()
        .find(|subject| subject.id().eq_ignore_ascii_case(text))
        .context("it is score, name or pack")
}

fn unix_ms(text: &str) -> Result<i64> {
    let midnight = if text.contains(':') { "" } else { "T00:00:00Z" };
    Ok(OffsetDateTime::parse(&format!("{text}{midnight}"), &Rfc3339)?.unix_timestamp() * 1000)
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let url = options.source.url()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    match &options.command {
        Command::OnDatabase(command) => runtime.block_on(open_and_carry_out(&url, command, out)),
        Command::Backup { file } => {
            runtime.block_on(chefdash_server::backups::back_up(&url, file))?;
            Ok(writeln!(out, "Done.")?)
        }
        Command::RestoreBackup { file } => runtime.block_on(restore_backup(&url, file, out)),
    }
}

async fn restore_backup(url: &str, file: &Path, out: &mut dyn Write) -> Result<()> {
    let restored = backups::restore(url, file).await?;
    match (&restored.replaced_file, &restored.unreadable) {
        (Some(_), None) => writeln!(
            out,
            "Players, devices, bans and deletions were carried over."
        )?,
        (Some(_), Some(cause)) => writeln!(
            out,
            "The old database cannot be read, so nothing was carried over: {cause}"
        )?,
        (None, _) => writeln!(
            out,
            "There was no old database, so nothing was carried over."
        )?,
    }
    if let Some(path) = &restored.replaced_file {
        writeln!(out, "The old database is kept as {}", path.display())?;
    }
    Ok(writeln!(out, "Done.")?)
}

async fn open_and_carry_out(
    url: &str,
    command: &DatabaseCommand,
    out: &mut dyn Write,
) -> Result<()> {
    // Opening a missing file would make an empty database, in which any command would seem to work.
    if let Some(path) = chefdash_server::sqlite_path(url) {
        ensure!(path.is_file(), "there is no database at {}", path.display());
    }
    let database = Database::open(url).await?;
    let done = carry_out(&database, command, out).await;
    database.close().await;
    done
}

async fn carry_out(
    database: &Database,
    command: &DatabaseCommand,
    out: &mut dyn Write,
) -> Result<()> {
    match command {
        DatabaseCommand::Reports(listing) => return list(&database.reports().await?, listing, out),
        DatabaseCommand::Held(listing) => return list(&database.held().await?, listing, out),
        DatabaseCommand::Hide(target) => database.set_hidden(target.kind, &target.id, true).await?,
        DatabaseCommand::Restore(target) => {
            database.set_hidden(target.kind, &target.id, false).await?
        }
        DatabaseCommand::Dismiss(target) => database.dismiss(target.kind, &target.id).await?,
        DatabaseCommand::Ban { player } => database.set_banned(player, true).await?,
        DatabaseCommand::Unban { player } => database.set_banned(player, false).await?,
        DatabaseCommand::Rename { player, name } => database.rename(player, name).await?,
        DatabaseCommand::Recover { player } => {
            return Ok(writeln!(out, "{}", database.recover(player).await?)?);
        }
        DatabaseCommand::Void { board, from, until } => {
            let count = database
                .void(board, *from..until.unwrap_or(i64::MAX))
                .await?;
            return Ok(writeln!(out, "Scores hidden: {count}")?);
        }
    }
    Ok(writeln!(out, "Done.")?)
}

fn list(cases: &[Case], listing: &Listing, out: &mut dyn Write) -> Result<()> {
    if listing.json {
        return terminal::json(out, &cases);
    }
    for Case {
        kind,
        id,
        player,
        name,
        what,
        reports,
        reason,
        ..
    } in cases
    {
        writeln!(out, "{}", plain(format!("{kind} {id} {what}").trim_end()))?;
        writeln!(out, "  {}", plain(&format!("Player: {player} ({name})")))?;
        writeln!(
            out,
            "  {}",
            plain(&format!("Reports: {reports}. Reason: {reason}"))
        )?;
    }
    Ok(writeln!(out, "Listed: {}", cases.len())?)
}
