//! Plays every level with every player, on all cores.

use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::modes::Stage;
use chefdash_rules::sim::{SimulatedPlayer, Trial};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

/// A run shorter than this shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(300);
const CELLS_PER_LEVEL: usize = 2 * SimulatedPlayer::ALL.len();

/// One player's chances on one level.
#[derive(Clone, Copy)]
pub struct Cell {
    pub player: SimulatedPlayer,
    pub oven: bool,
    /// The chances of at least one, two and three stars, in percent.
    pub chances: [u32; 3],
}

pub struct Measured {
    pub id: &'static str,
    pub pack: Pack,
    cells: Vec<Cell>,
}

impl Measured {
    /// Each level with its cells: every player without the oven, then every player with it.
    pub fn levels(&self) -> impl Iterator<Item = (&Level, &[Cell])> {
        let cells = self.cells.chunks(CELLS_PER_LEVEL);
        self.pack.levels.iter().zip(cells)
    }
}

pub fn packs(packs: Vec<(&'static str, Pack)>, rounds: u32, seed: u32) -> Vec<Measured> {
    let mut jobs = Vec::new();
    for (id, pack) in &packs {
        for level in &pack.levels {
            for oven in [false, true] {
                jobs.extend(SimulatedPlayer::ALL.map(|player| (*id, level, player, oven)));
            }
        }
    }
    let cells = on_all_cores(&jobs, |&(id, level, player, oven)| {
        let stage = Stage::new(id, level.clone());
        let trial = Trial {
            seed,
            ..Trial::new(&stage, player, rounds).with_oven(oven)
        };
        Cell {
            player,
            oven,
            chances: trial.star_chances(),
        }
    });
    let mut cells = cells.into_iter();
    let measured = packs.into_iter().map(|(id, pack)| {
        let count = pack.levels.len() * CELLS_PER_LEVEL;
        let cells = cells.by_ref().take(count).collect();
        Measured { id, pack, cells }
    });
    measured.collect()
}

/// Returns the cells in the order of their jobs. Progress goes to standard error, if that is a
/// terminal.
fn on_all_cores<Job: Sync>(jobs: &[Job], play: impl Fn(&Job) -> Cell + Sync) -> Vec<Cell> {
    let style = ProgressStyle::with_template("Simulating {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::hidden().with_style(style.expect("the template is valid"));
    bar.set_length(jobs.len() as u64);
    let cells: Vec<_> = jobs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            cells[index].get_or_init(|| play(job));
            if bar.is_hidden() && bar.elapsed() > LONG_RUN {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    bar.finish_and_clear();
    cells.into_iter().filter_map(OnceLock::into_inner).collect()
}
