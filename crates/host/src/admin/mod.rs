//! `chefdash admin`: the operator's commands.

mod backups;
mod changes;
mod lists;

use crate::online::{self, DatabaseOption};
use crate::{lan, terminal};
use anyhow::{Context, Result, ensure};
use chefdash_server::Database;
use chefdash_server::admin::Operator;
use std::io::{self, IsTerminal, Write};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("database", |argument| argument.global(true)))]
#[command(
    after_help = "A player, a club or a pack is given by its whole name, or by the first four or more letters of its id."
)]
pub struct Options {
    #[command(flatten)]
    database: DatabaseOption,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    OnDatabase(DatabaseCommand),
    #[command(flatten)]
    OnFile(backups::BackupCommand),
}

/// The commands that work on the open database, while servers run.
#[derive(clap::Subcommand)]
enum DatabaseCommand {
    /// Print a link that signs one browser in to the operator's page
    Link {
        /// Where the server is reached [default: the address that it last started with]
        #[arg(long, value_name = "URL", env = "CHEFDASH_PUBLIC_URL", value_parser = online::web_address)]
        public_url: Option<String>,
    },
    #[command(flatten)]
    List(lists::ListCommand),
    #[command(flatten)]
    Change(changes::ChangeCommand),
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let url = options.database.url()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    match &options.command {
        Command::OnDatabase(command) => runtime.block_on(open_and_run(&url, command, out)),
        Command::OnFile(command) => runtime.block_on(command.run(&url, out)),
    }
}

async fn open_and_run(url: &str, command: &DatabaseCommand, out: &mut dyn Write) -> Result<()> {
    // Opening a missing file would make an empty database, in which any command would seem to work.
    if let Some(path) = chefdash_server::sqlite_path(url) {
        ensure!(
            path.is_file(),
            "there is no database at {}; if the server keeps it elsewhere, name it with --database",
            path.display()
        );
    }
    let database = Database::open(url).await?;
    let operator = Operator::at_command_line(&database);
    let outcome = match command {
        DatabaseCommand::Link { public_url } => {
            print_link(&operator, public_url.clone(), out).await
        }
        DatabaseCommand::List(command) => command.run(&operator, out).await,
        DatabaseCommand::Change(command) => command.run(&operator, out).await,
    };
    database.close().await;
    outcome
}

/// Only the link goes to standard output, unless that is a terminal, so that a script can take it.
async fn print_link(
    operator: &Operator<'_>,
    public_url: Option<String>,
    out: &mut dyn Write,
) -> Result<()> {
    let address = public_url.or(operator.server_address().await?);
    let address =
        address.context("no server has started on this database, so give --public-url")?;
    let link = operator.create_link(&address).await?;
    writeln!(out, "{link}")?;
    if io::stdout().is_terminal() {
        let in_colour = true;
        write!(out, "{}", lan::qr_code(&link, in_colour)?)?;
    }
    terminal::warn(
        "This link works once, within 15 minutes. Whoever opens it is signed in as the operator.",
    );
    Ok(())
}
