//! The `chefdash` command: serves the game, exports it, and holds the command-line tools.

mod admin;
mod balance;
mod export;
mod health;
mod lan;
mod lan_switch;
mod levels;
mod node_address;
mod online;
mod pack;
mod page;
mod process;
mod replay;
mod respond;
mod serve;
mod site;
mod terminal;
mod text_file;

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::io::{self, Write};
use std::process::ExitCode;

const VERSION: &str = concat!(
    env!("CARGO_PKG_VERSION"),
    " (",
    env!("CHEFDASH_COMMIT"),
    ")"
);

/// Stack burgers against the clock. With no command, serves the game and opens it in a browser.
#[derive(Parser)]
#[command(version = VERSION, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exits with 0 on success, 1 on bad input, and 2 on bad usage.")]
struct Cli {
    #[command(flatten)]
    serve: serve::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Look after a server's players, scores and packs
    Admin(admin::Options),
    /// Measure the campaign, the World Tour or a pack with simulated players
    Balance(balance::Options),
    /// Write the game as a static site for any web host, or as a zip file for a game portal
    Export(export::Options),
    /// Succeed if a server on this machine is ready, for a container's health check
    Health(health::Options),
    /// List the levels of the campaign
    Levels(levels::Options),
    /// Play a replay through the rules and print its outcome
    Replay(replay::Options),
    /// Check a level pack, or print the schema of one
    #[command(subcommand)]
    Pack(pack::PackCommand),
}

/// Commands write to `out` and never use `println!`, which panics on a closed pipe.
fn run(cli: Cli, out: &mut dyn Write) -> Result<()> {
    match cli.command {
        None => serve::run(&cli.serve, out),
        Some(Command::Admin(options)) => admin::run(&options, out),
        Some(Command::Balance(options)) => balance::run(&options, out),
        Some(Command::Export(options)) => export::run(&options, out),
        Some(Command::Health(options)) => health::run(&options, out),
        Some(Command::Levels(options)) => levels::run(&options, out),
        Some(Command::Replay(options)) => replay::run(&options, out),
        Some(Command::Pack(command)) => pack::run(&command, out),
    }?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    match run(Cli::parse(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::warn(&format!("error: {error:#}"));
            terminal::keep_window_open();
            ExitCode::FAILURE
        }
    }
}
