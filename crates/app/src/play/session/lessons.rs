//! Stops the clock to teach a twist or an attack, the first time that the player meets it.

use super::{Session, SessionState};
use crate::store::Command;
use chefdash_career::progress::Progress;
use chefdash_rules::units::Ms;
use std::rc::Rc;

/// A lesson ends by itself after this long. The assist that lengthens the clock lengthens a lesson
/// too, and with no clock a lesson waits for a tap.
const LESSON_LENGTH: Ms = Ms(6000);

pub(super) struct Lessons {
    /// The progress as it was when the session began, which lists the lessons that the player has had.
    progress: Rc<Progress>,
    /// The lessons that have come up in this session.
    met: Vec<&'static str>,
}

impl Lessons {
    pub fn new(progress: Rc<Progress>) -> Self {
        Self {
            progress,
            met: Vec::new(),
        }
    }
}

impl Session {
    pub(super) fn teach_if_due(&mut self) {
        let is_new = |lesson: &&str| !self.lessons.met.contains(lesson);
        let Some(lesson) = self.round.lessons().find(is_new) else {
            return;
        };
        self.lessons.met.push(lesson);
        if !self.lessons.progress.knows(lesson) {
            let length = self.round.options().assists.stretch(LESSON_LENGTH);
            self.state = SessionState::ShowingLesson {
                lesson,
                until: self.now + f64::from(length.unwrap_or(Ms::MAX).0),
            };
            self.saving.commands.push(Command::NoteTaught(lesson));
        }
    }
}
