//! The class reports on this device. Each has a key of its own, so that two tabs do not overwrite each
//! other's.

use crate::store::Storage;
use chefdash_formats::class_report::ClassReport;
use chefdash_formats::room::WordRound;

const KEY_PREFIX: &str = "chefdash.report.";

pub struct ClassReports<S>(pub S);

fn key_of(report: &ClassReport) -> String {
    format!("{KEY_PREFIX}{}.{}", report.since, report.code)
}

impl<S: Storage> ClassReports<S> {
    /// Every report, with the latest first.
    pub fn all(&self) -> Vec<ClassReport> {
        let keys = self
            .0
            .keys()
            .into_iter()
            .filter(|key| key.starts_with(KEY_PREFIX));
        let mut reports =
            Vec::from_iter(keys.filter_map(|key| ClassReport::read(&self.0.get(&key)?)));
        reports.sort_by_key(|report| std::cmp::Reverse(report.since));
        reports
    }

    /// Adds a round to `report`, together with any that another tab has stored. Returns false if the
    /// result could not be stored.
    pub fn add_round(&self, report: &mut ClassReport, round: WordRound) -> bool {
        let key = key_of(report);
        let stored = self.0.get(&key).and_then(|text| ClassReport::read(&text));
        for round in stored
            .into_iter()
            .flat_map(|stored| stored.rounds)
            .chain([round])
        {
            report.add(round);
        }
        let text = report.to_json();
        self.0.set(&key, &text);
        self.0.get(&key) == Some(text)
    }

    pub fn remove(&self, report: &ClassReport) {
        self.0.remove(&key_of(report));
    }
}
