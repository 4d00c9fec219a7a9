//! `chefdash admin`: the operator's commands.

use crate::online::Source;
use crate::terminal::{self, plain};
use anyhow::{Context, Result, ensure};
use chefdash_formats::wire::Subject;
use chefdash_server::Database;
use chefdash_server::admin::Case;
use std::io::Write;
use std::path::Path;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("database", |own| own.global(true)))]
pub struct Options {
    #[command(flatten)]
    source: Source,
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
    /// For a name, its player's id
    id: String,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List what players have reported
    Reports(Listing),
    /// List the scores that are held for their pace
    Held(Listing),
    /// Hide a score, a name or a pack, and close its reports
    Hide(Target),
    /// Show it again, or list a held score, and close its reports
    Restore(Target),
    /// Close its reports, and leave it as it is
    Dismiss(Target),
    /// Take a player off every board, and hide their packs
    Ban { player: String },
    /// Undo a ban
    Unban { player: String },
    /// Give a player any name, even one that the filter refuses
    Rename { player: String, name: String },
    /// Hide the scores that a board was sent in a period
    Void {
        /// Such as campaign/1
        board: String,
        /// A date in Greenwich, or a time such as 2027-01-04T12:00:00Z
        #[arg(long, value_parser = moment)]
        from: i64,
        /// The first moment after the period [default: no end]
        #[arg(long, value_parser = moment)]
        until: Option<i64>,
    },
    /// Copy a SQLite database to a new file, while it is in use
    Backup { file: String },
}

fn subject(text: &str) -> Result<Subject> {
    Subject::ALL
        .into_iter()
        .find(|own| own.id().eq_ignore_ascii_case(text))
        .context("it is score, name or pack")
}

fn moment(text: &str) -> Result<i64> {
    let midnight = if text.contains(':') { "" } else { "T00:00:00Z" };
    Ok(OffsetDateTime::parse(&format!("{text}{midnight}"), &Rfc3339)?.unix_timestamp() * 1000)
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let url = options.source.url()?;
    // Opening would make an empty one, and a backup of that would look like success.
    if let Some(path) = url
        .strip_prefix("sqlite:")
        .map(|own| own.strip_prefix("//").unwrap_or(own))
    {
        ensure!(Path::new(path).is_file(), "there is no database at {path}");
    }
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async {
            let database = Database::open(&url).await?;
            let done = carry_out(&database, &options.command, out).await;
            database.close().await;
            done
        })
}

async fn carry_out(database: &Database, command: &Command, out: &mut dyn Write) -> Result<()> {
    match command {
        Command::Reports(listing) => return list(&database.reports().await?, listing, out),
        Command::Held(listing) => return list(&database.held().await?, listing, out),
        Command::Hide(own) => database.set_hidden(own.kind, &own.id, true).await?,
        Command::Restore(own) => database.set_hidden(own.kind, &own.id, false).await?,
        Command::Dismiss(own) => database.dismiss(own.kind, &own.id).await?,
        Command::Ban { player } => database.set_banned(player, true).await?,
        Command::Unban { player } => database.set_banned(player, false).await?,
        Command::Rename { player, name } => database.rename(player, name).await?,
        Command::Void { board, from, until } => {
            let count = database
                .void(board, *from..until.unwrap_or(i64::MAX))
                .await?;
            return Ok(writeln!(out, "Scores hidden: {count}")?);
        }
        Command::Backup { file } => database.back_up(file).await?,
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
