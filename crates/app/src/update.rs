//! The one owner of a tab's state.

use crate::play::{Booking, Exit, Report, Session, State};
use crate::store::{Answer, Command, Reply, RoundInHand, Saved};
use crate::{Effect, Message};
use chefdash_formats::v1::save::Control;
use chefdash_rules::chance::Chance;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::Input;
use std::collections::VecDeque;
use std::rc::Rc;

/// Who is waiting for a command's answer.
enum Asker {
    Page,
    /// The session with this number.
    Session(u32),
    /// The round in hand is being resumed or ended.
    InHand,
    /// These results want their news.
    Results(Box<Report>),
    Nobody,
}

pub struct App {
    saved: Saved,
    session: Option<Session>,
    /// How many sessions have started.
    sessions: u32,
    report: Option<Rc<Report>>,
    chance: Chance,
    /// One for each command that has not been answered, oldest first.
    askers: VecDeque<Asker>,
    effects: Vec<Effect>,
}

impl App {
    /// `seed` is a random number, from which every round's seeds are drawn.
    pub fn new(seed: u64) -> Self {
        Self {
            saved: Saved::default(),
            session: None,
            sessions: 0,
            report: None,
            chance: Chance::from_state(seed),
            askers: VecDeque::new(),
            effects: Vec::new(),
        }
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// The results of the last round.
    pub fn report(&self) -> Option<Rc<Report>> {
        self.report.clone()
    }

    /// `now` is in milliseconds, on a clock that never runs back for long.
    pub fn update(&mut self, now: f64, message: Message) -> Vec<Effect> {
        if let Some(session) = &mut self.session {
            session.tick(now);
        }
        match message {
            Message::Confirmed(message) => self.handle(now, *message),
            Message::Leave(_) | Message::PutAside
                if self
                    .session
                    .as_ref()
                    .is_some_and(Session::was_just_interrupted) => {}
            message => self.handle_or_ask(now, message),
        }
        self.finish_turn(now)
    }

    /// Asks first about whatever the message would end: the round in hand, and then a run.
    fn handle_or_ask(&mut self, now: f64, message: Message) {
        let try_at_stake = self.try_at_stake(&message);
        let ends_paused_round = self.ends_paused_round(&message);
        let then = if self.ends_run(&message) {
            Message::AskAboutRun(message.into())
        } else {
            message
        };
        if let Some((day, orders)) = try_at_stake {
            self.handle(now, Message::Pause);
            self.effects.push(Effect::AskToEndTry { day, orders, then });
        } else if ends_paused_round {
            self.effects.push(Effect::AskToEndPausedRound(then));
        } else {
            self.handle(now, then);
        }
    }

    /// Sends the save a command of the page's own.
    pub fn ask(&mut self, command: Command) -> Vec<Effect> {
        self.send(Asker::Page, command);
        std::mem::take(&mut self.effects)
    }

    /// Takes the reply to the oldest unanswered command.
    pub fn stored(&mut self, now: f64, Reply { answer, saved }: Reply) -> Vec<Effect> {
        let read_anew = saved.is_some();
        if let Some(saved) = saved {
            self.saved = saved;
            self.effects.push(Effect::Saved);
        }
        match (self.askers.pop_front(), answer) {
            (Some(Asker::Page), answer) => self.effects.push(Effect::Answer(answer)),
            (Some(Asker::Session(number)), answer) if number == self.sessions => {
                self.session.iter_mut().for_each(|own| own.hear(&answer));
            }
            (Some(Asker::InHand), Answer::Resumed(claim, round)) => {
                self.enter(Session::resumed(claim, *round, &self.saved, now));
            }
            (Some(Asker::InHand), Answer::Ended(round, receipt, to_beat)) => {
                self.present(Report::new(
                    Booking::of(&round),
                    *round,
                    Some(receipt),
                    to_beat,
                ));
            }
            (Some(Asker::Results(mut report)), Answer::News(honours)) => {
                report.honours = honours;
                self.show(*report);
            }
            _ => {}
        }
        // With a command still on its way, the save may not show the session's claim yet.
        if let Some(session) = self
            .session
            .as_mut()
            .filter(|_| read_anew && self.askers.is_empty())
        {
            session.check_claim(&self.saved);
        }
        // Or the next tick would be asked for from a moment that has passed.
        self.session.iter_mut().for_each(|own| own.tick(now));
        self.finish_turn(now)
    }

    /// The day and the orders of the Daily first try that `message` would give up. Finishing one
    /// that has served something gives up nothing.
    fn try_at_stake(&self, message: &Message) -> Option<(Day, u32)> {
        let in_hand = self.saved.in_hand.as_ref().filter(|own| own.first_try);
        let in_hand = in_hand.map(|own| (Day(own.stage.level.id), own.orders));
        let in_play = self.session.as_ref().and_then(Session::first_try);
        match message {
            Message::Start(booking) if booking.counts() => in_hand,
            Message::ResumeParked => in_hand,
            Message::EndInHand => in_hand.filter(|own| own.1 == 0),
            Message::Leave(Exit::Again) | Message::Press(Control::Retry) => in_play,
            Message::Leave(_) => in_play.filter(|own| own.1 == 0),
            _ => None,
        }
    }

    /// Whether `message` would end, in passing, a round in hand that has served something. A level
    /// is short and keeps what it has earned, so starting another round just replaces it. A Rush has
    /// no fixed length, and going on with a run does not look like starting anything.
    fn ends_paused_round(&self, message: &Message) -> bool {
        let Some(paused) = self.saved.in_hand.as_ref().filter(|round| round.orders > 0) else {
            return false;
        };
        match message {
            Message::Start(booking) => booking.counts() && paused.stage.mode() == Mode::Rush,
            Message::ResumeParked => true,
            _ => false,
        }
    }

    /// Whether `message` would give up a Food Truck run that has served something.
    fn ends_run(&self, message: &Message) -> bool {
        let is_run = |own: &RoundInHand| own.stage.mode() == Mode::Truck && own.orders > 0;
        let in_play = self
            .session
            .as_ref()
            .is_some_and(Session::has_truck_progress);
        let in_hand = in_play || self.saved.in_hand.as_ref().is_some_and(is_run);
        match message {
            Message::Start(booking) if booking.counts() && booking.stage.mode() == Mode::Truck => {
                in_hand || self.saved.parked.is_some()
            }
            Message::Start(booking) if booking.is_truck_challenge() => {
                self.saved.notes.truck_challenge.is_some()
            }
            Message::EndInHand => in_hand,
            Message::Leave(_) | Message::Press(Control::Retry) => in_play,
            _ => false,
        }
    }

    fn handle(&mut self, now: f64, message: Message) {
        match (message, &mut self.session) {
            (Message::Start(booking), _) => self.start(booking, now),
            (Message::ResumeInHand, _) => {
                let holder = self.luck();
                self.send(Asker::InHand, Command::Resume(holder));
            }
            (Message::ResumeParked, _) => {
                self.send(Asker::Nobody, Command::Unpark);
                self.handle(now, Message::ResumeInHand);
            }
            (Message::ResumeChallenge(booking, round), _) => {
                self.enter(Session::resumed_challenge(
                    booking,
                    *round,
                    &self.saved,
                    now,
                ));
            }
            (Message::EndInHand, _) => self.send(Asker::InHand, Command::EndInHand),
            (Message::Recall(booking, round), _) => {
                self.show(Report::new(booking, *round, None, None))
            }
            (Message::Confirmed(message), _) => self.handle(now, *message),
            (Message::AskAboutRun(message), _) => {
                self.handle(now, Message::Pause);
                self.effects.push(Effect::AskToEndRun(*message));
            }
            (_, None) => {}
            (
                Message::Seeds {
                    session: number,
                    seed,
                    grid_seed,
                },
                Some(session),
            ) => session.reseed(number, seed, grid_seed),
            (Message::TicketRequested(number), Some(session)) => session.expect_ticket(number),
            (Message::PlayUnranked, Some(session)) => session.stop_waiting_for_ticket(),
            (Message::Practise, Some(session)) => session.become_practice(),
            (Message::Tick, Some(session)) => session.do_chores(),
            (Message::Press(control), Some(session)) => session.press(control),
            (Message::Release(control), Some(session)) => session.release(control),
            (Message::Touch(place), Some(session)) => session.touch(place),
            (Message::Deal(deal), Some(session)) => session.input(Input::Deal(deal)),
            (Message::Seek(to), Some(session)) => session.seek(to),
            (Message::SetSpeed(percent), Some(session)) => session.playback.speed_pct = percent,
            (Message::Pause, Some(session)) => session.pause(),
            (Message::Interrupt, Some(session)) => session.interrupt(now),
            (Message::Resume, Some(session)) => session.count_down(),
            (Message::Leave(exit), Some(session)) => session.leave(exit),
            (Message::PutAside, Some(session)) => {
                let (back, counts) = (session.booking.way_to_resume(), session.booking.counts());
                self.handle(now, Message::WalkAway);
                if counts {
                    self.send(Asker::Nobody, Command::Park);
                }
                self.effects.push(Effect::GoBack(back));
            }
            (Message::WalkAway, Some(session)) => {
                session.pause();
                self.pass_on_requests();
                self.session = None;
                self.effects.push(Effect::Left);
                self.send(Asker::Nobody, Command::Reread);
            }
        }
    }

    fn luck(&mut self) -> u32 {
        (self.chance.draw() >> 32) as u32
    }

    fn send(&mut self, asker: Asker, command: Command) {
        self.askers.push_back(asker);
        self.effects.push(Effect::Store(command));
    }

    fn start(&mut self, booking: Booking, now: f64) {
        let luck = [(); 3].map(|()| self.luck());
        self.enter(Session::new(booking, &self.saved, luck, now));
    }

    fn enter(&mut self, session: Session) {
        self.pass_on_requests();
        self.session = Some(session);
        self.sessions += 1;
        self.effects.push(Effect::Enter);
    }

    fn present(&mut self, report: Report) {
        match report.receipt {
            Some(_) => {
                self.effects.push(Effect::Persist);
                self.send(Asker::Results(report.into()), Command::TakeNews);
            }
            None => self.show(report),
        }
    }

    fn show(&mut self, report: Report) {
        self.report = Some(Rc::new(report));
        self.effects.push(Effect::Results);
    }

    fn pass_on_requests(&mut self) {
        for effect in self
            .session
            .as_mut()
            .map(Session::take_effects)
            .unwrap_or_default()
        {
            match effect {
                Effect::Store(command) => self.send(Asker::Session(self.sessions), command),
                effect => self.effects.push(effect),
            }
        }
    }

    fn finish_turn(&mut self, now: f64) -> Vec<Effect> {
        self.pass_on_requests();
        // A session that is over waits for the save, so that what comes next sees what it earned.
        let over = self
            .session
            .take_if(|own| matches!(own.state, State::Done(_)) && self.askers.is_empty());
        if let Some(session) = over {
            self.close(session, now);
        }
        if let Some(session) = self
            .session
            .as_mut()
            .filter(|own| !matches!(own.state, State::Done(_)))
        {
            let (events, rest) = (session.take_events(), session.rest());
            self.effects
                .extend([Effect::Show(events), Effect::Wake(rest)]);
        }
        std::mem::take(&mut self.effects)
    }

    fn close(&mut self, session: Session, now: f64) {
        self.effects.push(Effect::Left);
        match session.state {
            State::Done(Exit::Results) => self.present(session.into_report()),
            State::Done(Exit::Again) => self.start(session.booking.again(&session.round), now),
            state => {
                self.effects
                    .extend((state == State::Done(Exit::Taken)).then_some(Effect::Taken));
                self.effects.push(Effect::GoBack(session.booking.back));
                self.send(Asker::Nobody, Command::Reread);
            }
        }
    }
}
