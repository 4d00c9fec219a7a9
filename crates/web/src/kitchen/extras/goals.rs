//! Shows the goals that a level has besides its stars: its side goal, and a fight's crown.

use super::KitchenElements;
use crate::kitchen::extra::{Extra, Topic};
use crate::kitchen::hud;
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
use chefdash_rules::units::Ms;
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::goals::*;

struct Goals {
    parts: KitchenElements,
    /// The time for the crown's knockout, if the player has three stars and lacks the crown.
    crown_time: Option<Ms>,
    /// The side goal, unless the player has met it already.
    side_goal: Option<SideGoal>,
    tag: El,
    /// The two texts in the tag: the goal with the player's count, and the ghost's count.
    counts: [El; 2],
    ghost: El,
    /// The side goal's progress and the ghost's orders, as they were last shown.
    last_shown: Option<(GoalProgress, Option<u32>)>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let (progress, stage) = (state::progress(), session.round.stage());
    if session.is_tutorial || !session.request.changes_save() || session.request.rival().is_some() {
        return None;
    }
    let crown_time = match session.crown {
        Some(Crown::KnockoutBy(time)) if progress.stars(&stage.pack, stage.level.id) == 3 => {
            Some(time)
        }
        _ => None,
    };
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
    let goals = Goals {
        parts: parts.clone(),
        crown_time,
        side_goal,
        tag,
        counts: [el("span"), el("span")],
        ghost,
        last_shown: None,
    };
    (crown_time.is_some() || side_goal.is_some()).then(|| Box::new(goals) as _)
}

impl Extra for Goals {
    fn play(&mut self, session: &Session, _: &[Event]) {
        if let Some(time) = self.crown_time.filter(|&time| session.round.now() <= time) {
            self.parts
                .goal
                .set_text(&CROWN_BY.fill(&[&words::seconds(time)]));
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
        self.ghost.set_var(
            "--ghost",
            &hud::position_among_stars(session.round.level(), ghost.unwrap_or(0)),
        );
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
