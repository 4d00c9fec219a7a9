//! Draws the whole kitchen on screen, and keeps its parts in step with the session.

use super::counter::Counter;
use super::curtain::{self, Curtain};
use super::extra::{Extras, ExtrasCode, PlaySender};
use super::grid::Grid;
use super::heat::Heat;
use super::hud::Hud;
use super::ticket::Ticket;
use super::{cues, speech};
use crate::state::{self, InputDevice};
use crate::ui::words;
use crate::ui::{El, Watched, el};
use crate::widgets::{art, names};
use chefdash_app::play::{Session, SessionState};
use chefdash_rules::round::{Event, Flash, Phase};

/// With this many seconds left or fewer, the clock, the room and the music all signal urgency.
pub const URGENT_SECONDS: u32 = 10;

pub struct KitchenView {
    pub root: El,
    hud: Hud,
    counter: Counter,
    ticket: Ticket,
    grid: Grid,
    heat: Heat,
    pub extras: Extras,
    curtain: Watched<Curtain>,
    /// Whether the view's first update makes no sound and takes no focus.
    quiet: bool,
    /// The curtain and the seconds left at the last update, or `None` before the first update.
    last_shown: Option<(Curtain, Option<u32>)>,
    phase: &'static str,
    /// The events of a tap, which are held back until the frame that answers the tap has been
    /// painted.
    held: Vec<Event>,
}

impl KitchenView {
    pub fn new(
        session: &Session,
        sender: &PlaySender,
        extras_code: Option<ExtrasCode>,
        quiet: bool,
    ) -> Self {
        let level = session.round.level();
        let (hud, counter, ticket, grid) = (
            Hud::new(session, sender),
            Counter::new(session),
            Ticket::new(session, sender),
            Grid::new(&session.round, sender),
        );
        let heat = Heat::new(&grid.root);
        let curtain = Watched::new(Curtain::of(session));
        let name = &names::stage(session.round.stage());
        let room = el("div.room").children([
            art::round_scene(&session.round),
            heat.glow.clone(),
            hud.root.clone(),
            counter.root.clone(),
        ]);
        let prep = el("div.prep").children([ticket.root.clone(), grid.root.clone()]);
        // The role `application` makes screen readers pass the letter keys to the game.
        let play = el("div.play").attr("role", "application").label(name);
        let root = match session.round.side() {
            Some(side) => el("div.kitchen").num("data-chef", side.chef as u32 + 1),
            None => el("main.kitchen")
                .attr("data-screen", "kitchen")
                .child(el("h1.unseen").text(name)),
        };
        let root = root
            .attr("data-dish", level.dish.id())
            .attr("data-phase", phase(session))
            .attr("data-curtain", Curtain::of(session).id())
            .child(play.children([room, prep]))
            .child(curtain::view(session, sender, extras_code, curtain.clone()))
            .on("contextmenu", |event| event.prevent_default());
        Self {
            extras: extras_code.map_or(Vec::new(), |extras_code| {
                (extras_code.mount)(session, &root, sender)
            }),
            quiet,
            root,
            hud,
            counter,
            ticket,
            grid,
            heat,
            curtain,
            last_shown: None,
            phase: "",
            held: Vec::new(),
        }
    }

    /// Updates the view. This runs on every tick, so it touches the page only where something has
    /// changed.
    pub fn show(&mut self, session: &Session, events: &[Event]) {
        let round = &session.round;
        let (curtain, seconds) = (
            Curtain::of(session),
            round.time_left().map(|left| left.seconds_rounded_up()),
        );
        let before = self.last_shown.replace((curtain, seconds));
        let curtain_moved = before.is_none_or(|(old, _)| old != curtain);
        let opened = curtain_moved && curtain == Curtain::Open;

        if !events.is_empty() || curtain_moved {
            self.catch_up(session);
            self.grid.show(session);
            self.counter.show(round);
            for extra in &mut self.extras {
                extra.mark(session);
            }
            if !curtain_moved && matches!(events, [Event::Stacked(_), ..]) {
                self.hold(session, events);
            } else {
                self.play(session, events);
            }
        }
        if before.is_none_or(|(_, old)| old != seconds) {
            self.hud.show_clock(round);
            // The value alternates each second, and the styles use that to rock the clock and pulse
            // the room.
            match seconds.filter(|&left| left <= URGENT_SECONDS) {
                Some(left) if left % 2 == 0 => self.root.set("data-urgent", "tick"),
                Some(_) => self.root.set("data-urgent", "tock"),
                None => self.root.set_flag("data-urgent", false),
            }
            if let Some(seconds) = seconds
                && curtain == Curtain::Open
                && !curtain_moved
                && cues::is_primary(round)
            {
                cues::play_second(seconds);
                speech::second(seconds, before.and_then(|(_, old)| old));
            }
        }
        if !self.is_behind() {
            for extra in &mut self.extras {
                extra.tick(session);
            }
        }
        if phase(session) != self.phase {
            self.phase = phase(session);
            self.root.set("data-phase", self.phase);
        }
        if curtain_moved {
            self.move_curtain(session, curtain);
        }
        if !self.is_behind() {
            cues::play(round, events);
        }
        if !self.is_behind() || !speech_can_wait() {
            speech::announce_events(session, &self.extras, events, opened);
        }
    }

    /// Holds back most of a tap's drawing. To be quick, the tap's first frame shows only the
    /// shuffle and the ticket's cursor. The page hooks are still set at once, because they must
    /// never be out of date.
    fn hold(&mut self, session: &Session, events: &[Event]) {
        self.ticket.point(&session.round);
        if events.len() > 1 {
            self.hud.count(&session.round, |figure, value| {
                figure.set("data-value", &value.to_string());
            });
        }
        self.held = events.to_vec();
    }

    /// Whether a tap is waiting for [`KitchenView::catch_up`].
    pub fn is_behind(&self) -> bool {
        !self.held.is_empty()
    }

    /// Shows the rest of a tap that was held back, if there is one.
    pub fn catch_up(&mut self, session: &Session) {
        let events = std::mem::take(&mut self.held);
        if !events.is_empty() {
            cues::play(&session.round, &events);
            self.play(session, &events);
            for extra in &mut self.extras {
                extra.tick(session);
            }
            if speech_can_wait() {
                let opened = false;
                speech::announce_events(session, &self.extras, &events, opened);
            }
        }
    }

    fn play(&mut self, session: &Session, events: &[Event]) {
        self.hud.show(session, events);
        self.ticket.show(session);
        self.heat.show(&session.round);
        self.counter.drop_layers();
        for &event in events {
            self.counter.play(session, event);
        }
        for extra in &mut self.extras {
            extra.play(session, events);
        }
    }

    fn move_curtain(&mut self, session: &Session, curtain: Curtain) {
        self.curtain.update(curtain);
        self.root.set("data-curtain", curtain.id());
        let quiet = std::mem::take(&mut self.quiet) || !cues::is_primary(&session.round);
        if !quiet {
            cues::play_curtain(&session.round, curtain);
        }
        if let Curtain::Count(count) = curtain
            && !quiet
        {
            crate::ui::notice::announce(&words::number(count));
        }
        let Some(play) = self.root.find(".play") else {
            return;
        };
        let shows_dialog = matches!(curtain, Curtain::Paused | Curtain::Offer);
        play.set_flag("inert", shows_dialog);
        if !shows_dialog && !quiet && curtain != Curtain::Over {
            // The caret goes first, because a word level passes the focus to a field that needs one.
            crate::platform::drop_caret();
            self.grid.root.focus();
        }
    }
}

/// Whether an announcement can wait for a later frame. With keys or a pad it cannot, because the
/// player may need to hear it before the next tap.
fn speech_can_wait() -> bool {
    state::devices().last.get() == InputDevice::Pointer
}

/// Returns the value of the `data-phase` page hook.
fn phase(session: &Session) -> &'static str {
    match (session.state, session.round.phase()) {
        (SessionState::Countdown { .. }, _) => "countdown",
        (SessionState::Paused, _) => "paused",
        (_, Phase::Cooking) => "cooking",
        (
            _,
            Phase::Flash {
                kind: Flash::Perfect,
                ..
            },
        ) => "perfect",
        (_, Phase::Flash { .. }) => "mistake",
        (_, Phase::Choosing(_) | Phase::Shopping) => "choosing",
        (_, Phase::Over) => "over",
    }
}
