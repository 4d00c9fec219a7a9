//! The operator's commands that only look. Each prints text, or JSON with `--json`.

use crate::terminal::{self, plain};
use anyhow::Result;
use chefdash_server::admin::{
    Case, Found, LogEntry, NamedKind, Operator, OperatorSession, Retention, Stats,
};
use serde::Serialize;
use std::io::Write;
use time::OffsetDateTime;

/// A list of cases shows at most this many, the oldest ones.
const CASES: i64 = 200;

#[derive(clap::Args)]
pub struct Layout {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
pub enum ListCommand {
    /// List what players have reported, with every reason and every text of a pack
    Reports(Layout),
    /// List the scores that are held for their pace
    Held(Layout),
    /// Find players, clubs and packs by a part of their name, or by the start of their id
    Find {
        name: String,
        #[command(flatten)]
        layout: Layout,
    },
    /// Show the players, rounds and rooms of each day, who comes back, and where players stop
    Stats(Layout),
    /// List what the operator has done, newest first
    Log(Layout),
    /// List the sessions of the operator's page, and the unused links
    Sessions(Layout),
}

impl ListCommand {
    pub async fn run(&self, operator: &Operator<'_>, out: &mut dyn Write) -> Result<()> {
        let game = operator.server_address().await?.unwrap_or_default();
        let describe_case = |case: &Case| case_lines(case, &game);
        match self {
            Self::Reports(layout) => {
                layout.print_list(&operator.reports(CASES).await?, describe_case, out)
            }
            Self::Held(layout) => {
                layout.print_list(&operator.held(CASES).await?, describe_case, out)
            }
            Self::Find { name, layout } => {
                layout.print_list(&operator.find(name).await?, found_lines, out)
            }
            Self::Log(layout) => layout.print_list(&operator.log().await?, log_lines, out),
            Self::Sessions(layout) => {
                layout.print_list(&operator.sessions().await?, session_lines, out)
            }
            Self::Stats(layout) => {
                let stats = operator.stats().await?;
                layout.print(&stats, stats_lines(&stats), out)
            }
        }
    }
}

impl Layout {
    fn print(&self, value: &impl Serialize, lines: Vec<String>, out: &mut dyn Write) -> Result<()> {
        if self.json {
            return terminal::json(out, value);
        }
        for line in lines {
            writeln!(out, "{}", plain(line.trim_end()))?;
        }
        Ok(())
    }

    fn print_list<T: Serialize>(
        &self,
        items: &[T],
        describe: impl Fn(&T) -> Vec<String>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let total = format!("Listed: {}", items.len());
        self.print(
            &items,
            items.iter().flat_map(describe).chain([total]).collect(),
            out,
        )
    }
}

fn date_and_time(unix_ms: i64) -> String {
    let time =
        OffsetDateTime::from_unix_timestamp(unix_ms / 1000).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    format!(
        "{} {:02}:{:02} UTC",
        time.date(),
        time.hour(),
        time.minute()
    )
}

/// `game` is the game's address, for the links that show a round.
fn case_lines(case: &Case, game: &str) -> Vec<String> {
    let mut lines = vec![
        format!("{} {} {}", case.kind, case.id, case.title),
        format!("  Player: {} ({})", case.player, case.name),
        format!("  Since: {}", date_and_time(case.sent)),
    ];
    for reason in &case.reasons {
        lines.push(format!(
            "  Reports: {}. Reason: {}",
            reason.reports, reason.text
        ));
    }
    for text in &case.texts {
        lines.push(format!(
            "  Text of {} ({}): {}",
            text.place, text.language, text.text
        ));
    }
    for round in &case.rounds {
        lines.push(format!(
            "  Level {}. {} Watch: {game}{}",
            round.level, round.summary, round.link
        ));
    }
    lines
}

fn found_lines(found: &Found) -> Vec<String> {
    let mut line = format!("{} {} {}", found.kind.word(), found.id, found.name);
    if found.kind != NamedKind::Player {
        line += &format!(" (of {})", found.owner);
    }
    if found.is_blocked {
        line += if found.kind == NamedKind::Player {
            " [banned]"
        } else {
            " [hidden]"
        };
    }
    let hidden_names = found
        .hidden_names
        .iter()
        .map(|name| format!("  Hidden name: {name}"));
    [line].into_iter().chain(hidden_names).collect()
}

fn log_lines(entry: &LogEntry) -> Vec<String> {
    let by = if entry.session.is_empty() {
        "command line".into()
    } else {
        format!("session {}", entry.session)
    };
    let undone = if entry.is_undone { " [undone]" } else { "" };
    vec![format!(
        "{} {} ({by}) {}{undone}",
        entry.id,
        date_and_time(entry.done),
        entry.description
    )]
}

fn session_lines(session: &OperatorSession) -> Vec<String> {
    let kind = if session.is_link {
        "unused link"
    } else {
        "session"
    };
    let [started, expires] = [session.started, session.expires].map(date_and_time);
    vec![format!(
        "{} {kind}, from {started} until {expires}",
        session.id
    )]
}

fn stats_lines(stats: &Stats) -> Vec<String> {
    let mut lines = vec!["Day (UTC)   Players      New   Rounds    Rooms".to_owned()];
    for day in &stats.days {
        let counts = day.counts;
        lines.push(format!(
            "{} {:8} {:8} {:8} {:8}",
            day.date, counts.players, counts.new_players, counts.rounds, counts.rooms
        ));
    }
    for (wait, Retention { joined, came_back }) in
        [("day", &stats.after_a_day), ("week", &stats.after_a_week)]
    {
        lines.push(format!(
            "Came back after a {wait} or more: {came_back} of {joined}"
        ));
    }
    for level in &stats.stopped_at {
        lines.push(format!(
            "Stopped at {} ({}): {}",
            level.board, level.name, level.players
        ));
    }
    lines
}
