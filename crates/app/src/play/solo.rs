//! Playing alone: starting a session, passing its commands to the store, and showing its results.

use super::{
    Exit, PlayEffect, PlayMessage, RoundReport, RoundRequest, Session, SessionState, confirmations,
};
use crate::Effect;
use crate::child::Context;
use crate::request::Request;
use crate::store::{Answer, Command};
use chefdash_formats::save::Claim;
use chefdash_rules::chance::Chance;
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::Input;
use std::collections::VecDeque;
use std::rc::Rc;

/// What a command was sent for, which decides what is done with its answer.
enum Awaited {
    /// The answer is for the session with this number.
    Session(u32),
    /// The current round is being resumed or ended.
    CurrentRound,
    /// A won Food Truck run is going on into its endless shifts.
    Endless,
    /// These results are shown once the store has said which honours are new.
    Honours(Box<RoundReport>),
    Nothing,
}

pub struct Solo {
    pub session: Option<Session>,
    pub report: Option<Rc<RoundReport>>,
    sessions_started: u32,
    chance: Chance,
    /// One for each command that has not been answered, oldest first.
    awaited: VecDeque<Awaited>,
}

fn emit(context: &mut Context, effect: PlayEffect) {
    context.emit(Effect::Play(effect));
}

impl Solo {
    pub fn new(seed: u64) -> Self {
        Self {
            session: None,
            report: None,
            sessions_started: 0,
            chance: Chance::from_state(seed),
            awaited: VecDeque::new(),
        }
    }

    pub fn update(&mut self, context: &mut Context, message: PlayMessage) {
        if let Some(session) = &mut self.session {
            session.tick(context.now);
        }
        let was_just_interrupted = self
            .session
            .as_ref()
            .is_some_and(Session::was_just_interrupted);
        match message {
            PlayMessage::Confirmed(message) => self.handle(context, *message),
            // A tap that was meant for the grid must not press a button of the pause menu.
            PlayMessage::Leave(_) | PlayMessage::PutAside if was_just_interrupted => {}
            message => self.handle_or_ask(context, message),
        }
        self.finish_update(context);
    }

    /// Catches up with the store after any command. `answer` is given if the command was sent from
    /// here, and `was_read_anew` says whether the reply held a new state of the save.
    pub fn follow_store(
        &mut self,
        context: &mut Context,
        answer: Option<Answer>,
        was_read_anew: bool,
    ) {
        if let Some(answer) = answer {
            self.take_answer(context, answer);
        }
        if let Some(session) = &mut self.session {
            // While a command is on its way, the save may not show the session's claim yet.
            if was_read_anew && self.awaited.is_empty() {
                session.check_claim(context.saved);
            }
            // Advance the clock first, so that the next tick is scheduled from now.
            session.tick(context.now);
        }
        self.finish_update(context);
    }

    fn take_answer(&mut self, context: &mut Context, answer: Answer) {
        match (self.awaited.pop_front(), answer, &mut self.session) {
            (Some(Awaited::Session(number)), answer, Some(session))
                if number == self.sessions_started =>
            {
                session.take_answer(&answer);
            }
            (Some(Awaited::CurrentRound), Answer::Resumed(claim, round), _) => {
                let session = Session::resumed(claim, *round, context.saved, context.now);
                self.enter(context, session);
            }
            (Some(Awaited::Endless), Answer::Resumed(claim, round), _) => {
                let mut session = Session::resumed(claim, *round, context.saved, context.now);
                session.count_down();
                self.enter(context, session);
            }
            (Some(Awaited::CurrentRound), Answer::Ended(round, receipt, to_beat), _) => {
                let request = RoundRequest::of(&round);
                self.show_results_after_honours(
                    context,
                    RoundReport::new(request, *round, Some(receipt), to_beat),
                );
            }
            (Some(Awaited::Honours(mut report)), Answer::NewHonours(honours), _) => {
                report.honours = honours;
                self.show_results(context, *report);
            }
            _ => {}
        }
    }

    /// Handles the message, unless the player has to confirm it first. If it would end both the
    /// current round and a Food Truck run, the question about the round comes first.
    fn handle_or_ask(&mut self, context: &mut Context, message: PlayMessage) {
        let (saved, session) = (context.saved, self.session.as_ref());
        let first_try_at_stake = confirmations::first_try_at_stake(&message, saved, session);
        let ends_paused_round = confirmations::ends_paused_round(&message, saved);
        let then = if confirmations::ends_run(&message, saved, session) {
            PlayMessage::AskAboutRun(message.into())
        } else {
            message
        };
        if let Some((day, orders)) = first_try_at_stake {
            self.handle(context, PlayMessage::Pause);
            emit(context, PlayEffect::AskToEndTry { day, orders, then });
        } else if ends_paused_round {
            emit(context, PlayEffect::AskToEndPausedRound(then));
        } else {
            self.handle(context, then);
        }
    }

    fn handle(&mut self, context: &mut Context, message: PlayMessage) {
        match (message, &mut self.session) {
            (PlayMessage::Start(request), _) => self.start(context, request),
            (PlayMessage::ResumeCurrent, _) => {
                let holder = self.random();
                self.send(context, Awaited::CurrentRound, Command::Resume(holder));
            }
            (PlayMessage::ResumeParked, _) => {
                self.send(context, Awaited::Nothing, Command::Unpark);
                self.handle(context, PlayMessage::ResumeCurrent);
            }
            (PlayMessage::ResumeChallenge(request, round), _) => {
                let session =
                    Session::resumed_challenge(request, *round, context.saved, context.now);
                self.enter(context, session);
            }
            (PlayMessage::StartEndless(mut round), _) => {
                round.input(round.now(), Input::Deal(Deal::Endless));
                if round.is_past_the_win() {
                    let claim = Claim::first(self.random());
                    self.send(
                        context,
                        Awaited::Endless,
                        Command::BeginEndless(claim, round),
                    );
                }
            }
            (PlayMessage::EndCurrent, _) => {
                self.send(context, Awaited::CurrentRound, Command::EndCurrent)
            }
            (PlayMessage::Recall(request, round), _) => {
                self.show_results(context, RoundReport::new(request, *round, None, None));
            }
            (PlayMessage::Confirmed(message), _) => self.handle(context, *message),
            (PlayMessage::AskAboutRun(message), _) => {
                self.handle(context, PlayMessage::Pause);
                emit(context, PlayEffect::AskToEndRun(*message));
            }
            (_, None) => {}
            (
                PlayMessage::Seeds {
                    countdown,
                    seed,
                    grid_seed,
                },
                Some(session),
            ) => {
                session.reseed(countdown, seed, grid_seed);
            }
            (PlayMessage::PermitRequested(countdown), Some(session)) => {
                session.mark_permit_requested(countdown)
            }
            (PlayMessage::PlayUnranked, Some(session)) => session.stop_waiting_for_permit(),
            (PlayMessage::Practise, Some(session)) => session.become_practice(),
            (PlayMessage::Tick, Some(session)) => session.save_if_due(),
            (PlayMessage::Press(control), Some(session)) => session.press(control),
            (PlayMessage::Release(control), Some(session)) => session.release(control),
            (PlayMessage::Touch(place), Some(session)) => session.touch(place),
            (PlayMessage::Deal(deal), Some(session)) => session.input(Input::Deal(deal)),
            (PlayMessage::Seek(to), Some(session)) => session.seek(to),
            (PlayMessage::SetSpeed(percent), Some(session)) => session.playback.speed_pct = percent,
            (PlayMessage::Pause, Some(session)) => session.pause(),
            (PlayMessage::Interrupt, Some(session)) => session.interrupt(context.now),
            (PlayMessage::Resume, Some(session)) => session.count_down(),
            (PlayMessage::Leave(exit), Some(session)) => session.leave(exit),
            (PlayMessage::PutAside, Some(session)) => {
                let (back, changes_save) = (
                    session.request.way_to_resume(),
                    session.request.changes_save(),
                );
                self.handle(context, PlayMessage::WalkAway);
                if changes_save {
                    self.send(context, Awaited::Nothing, Command::Park);
                }
                emit(context, PlayEffect::GoBack(back));
            }
            (PlayMessage::WalkAway, Some(session)) => {
                session.pause();
                self.pass_on_effects(context);
                self.session = None;
                emit(context, PlayEffect::Left);
                self.send(context, Awaited::Nothing, Command::Reread);
            }
        }
    }

    fn random(&mut self) -> u32 {
        (self.chance.draw() >> 32) as u32
    }

    fn send(&mut self, context: &mut Context, awaited: Awaited, command: Command) {
        self.awaited.push_back(awaited);
        context.request(Request::Store(command));
    }

    fn start(&mut self, context: &mut Context, request: RoundRequest) {
        let (seeds, id) = ([self.random(), self.random()], self.random());
        self.enter(
            context,
            Session::new(request, context.saved, seeds, id, context.now),
        );
    }

    fn enter(&mut self, context: &mut Context, session: Session) {
        self.pass_on_effects(context);
        self.session = Some(session);
        self.sessions_started += 1;
        emit(context, PlayEffect::Enter);
    }

    /// Shows a round's results. If the round counted, they wait for the honours that it has won.
    fn show_results_after_honours(&mut self, context: &mut Context, report: RoundReport) {
        if report.receipt.is_none() {
            return self.show_results(context, report);
        }
        emit(context, PlayEffect::Persist);
        self.send(
            context,
            Awaited::Honours(report.into()),
            Command::TakeNewHonours,
        );
    }

    fn show_results(&mut self, context: &mut Context, report: RoundReport) {
        self.report = Some(Rc::new(report));
        emit(context, PlayEffect::Results);
    }

    /// Sends on the commands and effects that the session has gathered.
    fn pass_on_effects(&mut self, context: &mut Context) {
        let Some(session) = &mut self.session else {
            return;
        };
        let effects = session.take_effects();
        for command in session.take_commands() {
            self.send(context, Awaited::Session(self.sessions_started), command);
        }
        for effect in effects {
            emit(context, effect);
        }
    }

    fn finish_update(&mut self, context: &mut Context) {
        self.pass_on_effects(context);
        // A session that is over waits for the save, so that the next screen shows what it earned.
        let is_saved = self.awaited.is_empty();
        if let Some(session) = self
            .session
            .take_if(|session| session.is_done() && is_saved)
        {
            self.close(context, session);
        }
        if let Some(session) = self.session.as_mut().filter(|session| !session.is_done()) {
            emit(context, PlayEffect::Show(session.take_events()));
            emit(context, PlayEffect::Wake(session.next_tick()));
        }
    }

    fn close(&mut self, context: &mut Context, session: Session) {
        emit(context, PlayEffect::Left);
        match session.state {
            SessionState::Done(Exit::Results) => {
                self.show_results_after_honours(context, session.into_report())
            }
            SessionState::Done(Exit::Again) => {
                self.start(context, session.request.again(&session.round))
            }
            state => {
                if state == SessionState::Done(Exit::ResumedElsewhere) {
                    emit(context, PlayEffect::ResumedElsewhere);
                }
                emit(context, PlayEffect::GoBack(session.request.back));
                self.send(context, Awaited::Nothing, Command::Reread);
            }
        }
    }
}
