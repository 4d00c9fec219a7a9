//! Shows the goals that a level has besides its stars: its side goal and its crown.

use super::KitchenElements;
use crate::kitchen::extra::{Extra, Topic};
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon};
use crate::widgets::art;
use crate::widgets::menu::levels::goals;
use chefdash_app::play::Session;
use chefdash_career::badges::Badge;
use chefdash_career::crowns::Crown;
use chefdash_rules::modes::journey::{GoalProgress, SideGoal};
use chefdash_rules::round::{Event, Round};
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::goals::*;

struct Goals {
    parts: KitchenElements,
    /// The crown that is still to be won. This and `side_goal` are `None` if the player has already won
    /// them.
    crown: Option<Crown>,
    side_goal: Option<SideGoal>,
    crown_mark: El,
    tag: El,
    /// The two texts in the tag: the goal with the player's count, and the ghost's count.
    counts: [El; 2],
    ghost: El,
    /// The side goal's progress and the ghost's orders, as they were last shown.
    last_shown: Option<(GoalProgress, Option<u32>)>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let (progress, round, stage) = (state::progress(), &session.round, session.round.stage());
    if session.teaching || !session.request.changes_save() || session.request.rival().is_some() {
        return None;
    }
    let crowned = progress
        .record(&stage.pack, stage.level.id)
        .is_some_and(|record| record.crown);
    let crown = Crown::of(stage, round.options().upgrades).filter(|_| !crowned);
    let side_goal = SideGoal::of(stage).filter(|_| !progress.has(Badge::SideGoal(stage.level.id)));
    let (tag, ghost) = (el("p.side-goal"), el("span.runner.ghost"));
    if let Some(side_goal) = side_goal {
        parts.counter.append(&tag);
        if let SideGoal::Outpace { regular, .. } = side_goal {
            parts
                .track
                .append(&ghost.clone().child(art::guest(regular, "wait")));
        }
    }
    let crown_mark = el("span.mark").flag("hidden", true).child(icon("crown"));
    parts.track.append(&crown_mark);
    let goals = Goals {
        parts: parts.clone(),
        crown,
        side_goal,
        crown_mark,
        tag,
        counts: [el("span"), el("span")],
        ghost,
        last_shown: None,
    };
    (crown.is_some() || side_goal.is_some()).then(|| Box::new(goals) as _)
}

impl Extra for Goals {
    fn play(&mut self, session: &Session, _: &[Event]) {
        let (round, served) = (&session.round, session.round.score().orders());
        match self.crown {
            Some(Crown::Orders(needed))
                if served >= round.level().target && round.time_left().is_some() =>
            {
                self.crown_mark.set_flag("hidden", false);
                self.crown_mark.set_var("--at", &needed);
                self.crown_mark.set_flag("data-won", served >= needed);
                self.parts.track.set_flag("data-crown", true);
                self.parts.run_to(served, needed);
                self.parts.goal.set_text(
                    &if served < needed { TO_CROWN } else { CROWNED }
                        .fill(&[&needed.saturating_sub(served)]),
                );
            }
            Some(Crown::KnockoutBy(time))
                if state::progress().stars(&round.stage().pack, round.level().id) == 3
                    && round.now() <= time =>
            {
                self.parts
                    .goal
                    .set_text(&CROWN_BY.fill(&[&words::seconds(time)]));
            }
            _ => {}
        }
    }

    fn tick(&mut self, session: &Session) {
        let Some(side_goal) = self.side_goal else {
            return;
        };
        let (standing, ghost) = (
            side_goal.standing(&session.round),
            side_goal.ghost(&session.round),
        );
        let before = self.last_shown.replace((standing, ghost));
        if before == self.last_shown {
            return;
        }
        self.ghost.set_var("--ghost", &ghost.unwrap_or(0));
        self.ghost
            .set_flag("hidden", !matches!(standing, GoalProgress::Open { .. }));
        let (state, glyph, count) = match standing {
            GoalProgress::Open { done, goal } => {
                ("open", "flag", format!(" · {}", words::out_of(done, goal)))
            }
            GoalProgress::Met => ("met", "check", String::new()),
            GoalProgress::Missed => ("missed", "close", String::new()),
        };
        let [ours, theirs] = &self.counts;
        ours.set_text(&format!("{}{count}", goals::short(side_goal)));
        if let (GoalProgress::Open { goal, .. }, Some(served)) = (standing, ghost) {
            theirs.set_text(&words::out_of(served, goal));
        }
        if self.tag.get("data-goal").as_deref() == Some(state) {
            return;
        }
        self.tag.set("data-goal", state);
        self.tag.replace([icon(glyph), ours.clone()]);
        if let (SideGoal::Outpace { regular, .. }, GoalProgress::Open { .. }) =
            (side_goal, standing)
        {
            self.tag.append(&art::guest(regular, "wait"));
            self.tag.append(theirs);
        }
        if standing == GoalProgress::Met && before.is_some() {
            sound::play(Cue::Coin);
        }
    }

    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        let side_goal = self
            .side_goal
            .filter(|_| matches!(topic, Topic::Standing))?;
        Some(match side_goal.standing(round) {
            GoalProgress::Open { done, goal } => {
                format!("{} {}.", goals::short(side_goal), words::out_of(done, goal))
            }
            GoalProgress::Met => MET.t().into(),
            GoalProgress::Missed => return None,
        })
    }
}
