//! Draws a fight: the boss's health bar, each attack and its warning, and the knockout. A duel uses
//! only the attacks.

use super::{KitchenElements, lay_over};
use crate::kitchen::cues;
use crate::kitchen::extra::{Extra, Topic};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, symbol};
use crate::widgets::names::find;
use crate::widgets::{art, guests};
use chefdash_app::play::{Session, TAP_GUARD_MS};
use chefdash_rules::modes::together::Kind;
use chefdash_rules::round::{Event, FLASH, Phase, Round, Tile};
use chefdash_rules::twists::Attack;
use chefdash_rules::twists::fight::{FightState, Stance};
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::kitchen_fight::*;
use chefdash_texts::{Phrase, attack, attack_cry, boss_beaten, boss_desperate, boss_hurt};

struct Fight {
    parts: KitchenElements,
    bar: El,
    warning: El,
    /// The overlay of each place of the grid, on which an attack is drawn.
    covers: Vec<El>,
    /// The attack that the overlays are drawn for.
    attack: Option<Attack>,
    /// The page's time at the last tap or other event. A tap is drawn in full only a frame later.
    last_event_at: f64,
    /// The page's time at the knockout, and the scene that follows once the dish has been served.
    knockout: Option<(f64, El)>,
}

fn emblem(attack: Attack) -> El {
    symbol("svg.food", &format!("attack-{}", attack.id()))
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let (round, level, bar) = (&session.round, session.round.level(), el("div.boss-bar"));
    match level.twists.fight {
        // The boss's bar takes the place of the track, whose figures stay for screen readers.
        Some(fight) => {
            parts.hud.set_flag("data-fight", true);
            parts.hud.append(&bar.clone().decor().children([
                emblem(fight.attack),
                el("i").child(el("i")),
                parts.goal.clone(),
            ]));
        }
        None if round.side().is_some_and(|side| side.kind == Kind::Duel) => {}
        None => return None,
    }
    let warning = el("div.attack").decor().flag("hidden", true);
    let covers = Vec::from_iter((0..round.grid().len()).map(|place| {
        let cover = el("span.face.cover").decor();
        lay_over(&cover, round, place);
        parts.grid.append(&cover);
        cover
    }));
    parts.counter.append(&warning);
    Some(Box::new(Fight {
        parts: parts.clone(),
        bar,
        warning,
        covers,
        attack: None,
        last_event_at: session.now,
        knockout: None,
    }))
}

/// Returns the state of a place's overlay, which the styles and a page hook use.
fn cover_state(fight_state: &FightState, place: usize) -> &'static str {
    let covers = [Attack::Fire, Attack::Steam]
        .iter()
        .any(|&attack| fight_state.holds(attack, place));
    match fight_state.stance {
        _ if covers || fight_state.ice.has(place) => "on",
        Stance::Warning if fight_state.aimed_at.has(place) => "aimed",
        _ => "",
    }
}

impl Fight {
    fn draw(&self, attack: Attack) {
        let id = attack.id();
        self.warning
            .replace([emblem(attack), el("b").text(find(attack_cry::BY_ID, id))]);
        for cover in &self.covers {
            cover.replace([symbol("svg", &format!("cover-{id}"))]);
        }
        self.parts.root.set("data-attack", id);
    }

    fn set_flash_text(&self, words: Phrase) {
        if let Some(label) = self.parts.counter.find(".flash b") {
            label.set_text(words.t());
        }
    }

    /// Lets the boss's words follow the bar, from the second of its three phases on.
    fn show_boss_line(&self, round: &Round) {
        let lines = match round.fight_state().map_or(0, |state| state.phase) {
            0 => return,
            1 => boss_hurt::BY_ID,
            _ => boss_desperate::BY_ID,
        };
        let line = find(lines, guests::at_counter(round).id);
        let words = self.parts.counter.find(".bubble .words");
        if let Some(words) = words.filter(|words| words.0.text_content().as_deref() != Some(line)) {
            words.set_text(line);
        }
    }

    fn show_boss_mood(&self, round: &Round, mood: &str) {
        let picture = format!("#guest-{}-{mood}", guests::at_counter(round).id);
        if let Some(element) = self.parts.counter.find(".seat .portrait use") {
            element.set("href", &picture);
        }
    }
}

impl Extra for Fight {
    fn mark(&mut self, session: &Session) {
        self.last_event_at = session.now;
        let Some(fight_state) = session.round.fight_state() else {
            return;
        };
        if self.attack.replace(fight_state.attack) != Some(fight_state.attack) {
            self.draw(fight_state.attack);
        }
        for (place, element) in self.covers.iter().enumerate() {
            element.set("data-cover", cover_state(&fight_state, place));
        }
        let stance = ["resting", "warning", "striking"][fight_state.stance as usize];
        // The attribute goes only on the parts that it affects, because setting it on the root
        // would restyle the whole kitchen.
        for part in [&self.parts.grid, &self.parts.rail, &self.parts.counter] {
            part.set("data-stance", stance);
        }
        // These two attacks each have a flag, so that no other attack restyles the tiles.
        for (flag, attack) in [("data-dark", Attack::Dark), ("data-stomped", Attack::Stomp)] {
            let strikes = (fight_state.attack, fight_state.stance) == (attack, Stance::Striking);
            self.parts.grid.set_flag(flag, strikes);
        }
        self.warning
            .set_flag("hidden", fight_state.stance != Stance::Warning);
    }

    fn play(&mut self, session: &Session, events: &[Event]) {
        let round = &session.round;
        let (left, whole) = round.boss_bar();
        self.bar.set_var(
            "--percent",
            &(u64::from(left) * 100).div_ceil(whole.max(1).into()),
        );
        for event in cues::audible_events(round, events) {
            sound::play(match event {
                Event::Boss(Stance::Warning) => Cue::Warning,
                Event::Boss(Stance::Striking) | Event::Enraged => Cue::Strike,
                Event::Cracked | Event::Blocked => Cue::Crack,

                Event::Attacked => Cue::Perk,
                _ => continue,
            });
        }
        let has_boss = round.level().twists.fight.is_some();
        for event in events {
            match event {
                Event::Boss(Stance::Warning) if has_boss => self.show_boss_mood(round, "cheer"),
                Event::Boss(Stance::Resting) if has_boss => self.show_boss_mood(round, "wait"),
                Event::Enraged => self.set_flash_text(ENRAGED),
                Event::Blocked => self.set_flash_text(BLOCKED),
                Event::Attacked => self.set_flash_text(ATTACKED),
                Event::Knockout => self.knockout = Some((self.last_event_at, draw_knockout(round))),
                _ => {}
            }
        }
        if has_boss && round.phase() == Phase::Cooking {
            self.show_boss_line(round);
        }
    }

    fn tick(&mut self, session: &Session) {
        let Some((since, scene)) = &self.knockout else {
            return;
        };
        let scene_time = session.now - since - f64::from(FLASH.0);
        // In the Food Truck the shop opens under the scene, which goes before the shop takes taps.
        if scene_time >= TAP_GUARD_MS && !session.round.is_over() {
            scene.remove();
            self.knockout = None;
        } else if scene_time >= 0.0 && !self.parts.root.contains(scene) {
            self.parts.root.append(scene);
            if !cues::audible_events(&session.round, &[Event::Knockout]).is_empty() {
                sound::play(Cue::Knockout);
            }
            if let Some(element) = self.parts.root.find(".play") {
                element.set_flag("inert", true);
            }
        }
    }

    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        if let Topic::Event(Event::Attacked) = topic {
            return Some(ATTACKED.t().into());
        }
        let attack = round.fight_state()?.attack;
        Some(match topic {
            Topic::Event(Event::Blocked) => BLOCKED.t().into(),
            Topic::Event(Event::Boss(Stance::Warning)) => {
                find(attack_cry::BY_ID, attack.id()).into()
            }
            Topic::Event(Event::Boss(Stance::Striking)) => {
                format!("{}.", find(attack::BY_ID, attack.id()))
            }
            Topic::Event(Event::Enraged) => ENRAGED.t().into(),
            Topic::Event(Event::Knockout) => KNOCKOUT.t().into(),
            // In a word level, a warning about the next tile would tell the player where it is.
            Topic::Warning if round.level().words.is_none() => {
                let next = round.next_layer().filter(|&layer| round.has_tile(layer))?;
                let (fight_state, place) =
                    (round.fight_state()?, round.place_of(Tile::Fresh(next)));
                match cover_state(&fight_state, place) {
                    _ if fight_state.ice.has(place) => TAP_TWICE,
                    "on" | "aimed" if attack == Attack::Fire => HOLD_OFF,
                    _ => return None,
                }
                .t()
                .into()
            }
            _ => return None,
        })
    }
}

fn draw_knockout(round: &Round) -> El {
    let stars = (0..5).map(|index| icon("star").var("--i", &index));
    let boss = guests::boss(round.level().dish).id;
    let time = round.run().is_none().then(|| {
        el("span.pill")
            .child(icon("clock"))
            .text(&words::seconds(round.now()))
    });
    el("div.knockout")
        .decor()
        .child(el("div.fallen").children([
            symbol("svg.blast", "knockout"),
            art::guest(boss, "wince"),
            el("div.dizzy").children(stars),
        ]))
        .child(el("b.outlined").text(KNOCKOUT.t()))
        .child(el("p.last-words.paper").text(find(boss_beaten::BY_ID, boss)))
        .children(time)
}
