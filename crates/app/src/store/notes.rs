//! Noting the challenges that were sent, and the news that was told.

use super::Save;
use chefdash_career::honours::Honour;
use chefdash_career::progress::Progress;
use chefdash_formats::ReplayFile;
use chefdash_formats::v1::save::Notes;
use chefdash_rules::round::Replay;

/// About the most bytes of sent challenges that are kept. Past it, the oldest go.
const SENT_BUDGET: usize = 30_000;

impl Save {
    /// Remembers a round that was sent as a challenge, to set beside the answer.
    pub fn note_sent(&self, replay: &Replay) {
        let code = replay.code();
        self.change(|notes: &mut Notes| {
            notes.sent.retain(|own| *own != code);
            notes.sent.push(code);
            while notes.sent[1..].iter().map(String::len).sum::<usize>() > SENT_BUDGET {
                notes.sent.remove(0);
            }
        });
    }

    /// The honours that have not been announced, however long ago they were won. Each comes once.
    pub fn take_news(&self) -> Vec<Honour> {
        let mut honours = Honour::all(&self.load::<Progress>());
        let ids = honours.iter().map(Honour::id).collect();
        let told = self.change(|notes: &mut Notes| notes.told.replace(ids));
        honours.retain(|own| told.as_ref().is_some_and(|told| !told.contains(&own.id())));
        honours
    }

    /// What a save held before its first round on this device is no news.
    pub(super) fn expect_news(&self) {
        if self.load::<Notes>().told.is_none() {
            self.take_news();
        }
    }
}
