//! Draws what a level asks of the player, and the player's best rounds on it.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, figure, hint, icon_button, stars, symbol};
use crate::widgets::guests::Mood;
use crate::widgets::names::{Named, find};
use crate::widgets::{art, guests, launch};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_career::progress::{Class, Mark};
use chefdash_formats::save::Kept;
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::Stage;
use chefdash_rules::twists::{Dial, Scale, Twist};
use chefdash_rules::units::Ms;
use chefdash_texts::Value;
use chefdash_texts::level_card::*;

/// Draws the level's tiles. Their art must already be loaded.
pub fn ingredients(level: &Level) -> El {
    if let Some(list) = level.word_list() {
        return hint(
            "pencil",
            &HOW_TO_SPELL.fill(&[&words::spellings(list.words.len())]),
        );
    }
    let names: Vec<_> = level.ingredients.iter().map(|food| food.name()).collect();
    el("div.larder")
        .attr("role", "img")
        .label(&names.join(", "))
        .children(level.ingredients.iter().map(|food| art::tile(food)))
}

/// Draws the level's time and the orders that each star needs. A number that several stars share is
/// shown once.
pub fn goals(level: &Level) -> El {
    let clock = level.has_clock().then(|| level.base_time());
    let time = el("b").bind(move |element| {
        let time = clock.and_then(|clock| state::settings().assists.stretch(clock));
        element.set_text(&time.map_or("∞".into(), words::seconds));
    });
    let amount = |need| match level.words {
        Some(_) => words::spellings(need as usize),
        None => words::orders(need),
    };
    let mut needs = level.star_orders().to_vec();
    needs.dedup();
    let needs = needs
        .into_iter()
        .map(|need| figure(stars(level.stars(need)), &amount(need)));
    el("div.figures.goals")
        .child(figure(time, TIME.t()))
        .children(needs)
}

/// Returns a twist's icon. `twist` is the twist's name in a pack's file.
pub fn twist_icon(twist: &str) -> &'static str {
    match twist {
        "boss" => "crown",
        "fight" => "flame",
        "line" => "profile",
        "memory" => "eye",
        "timing" => "clock",
        "vip" => "bolt",
        "spoiled" => "warning",
        _ => "pencil",
    }
}

/// Formats a dial's setting.
pub fn setting(level: &Level, dial: &Dial) -> String {
    let number = (dial.get)(&level.twists);
    match dial.scale {
        Scale::Count => words::number(number),
        Scale::Percent => format!("{number}%"),
        Scale::Milliseconds => words::seconds(Ms(number)),
        Scale::Ingredient => level
            .ingredients
            .get(number as usize)
            .map_or("", |food| food.name())
            .into(),
        Scale::Choice(ids) => find(chefdash_texts::lesson::BY_ID, ids[number as usize]).into(),
    }
}

/// Draws a line for each of the level's twists, newest first. The slots of each text are filled
/// with the boss's name and then the twist's dials.
pub fn twists(level: &Level) -> Vec<El> {
    let line = |twist: &Twist| {
        let settings = twist.dials.iter().map(|dial| setting(level, dial));
        let values = Vec::from_iter(
            [guests::boss(level.dish).name().into()]
                .into_iter()
                .chain(settings),
        );
        let values = Vec::from_iter(values.iter().map(|value| value as &dyn Value));
        Some(hint(
            twist_icon(twist.id),
            &chefdash_texts::twist_line::BY_ID
                .find(twist.id)?
                .fill(&values),
        ))
    };
    let mut lines = Vec::from_iter(level.twists.on().filter_map(line));
    lines.reverse();
    lines
}

/// Draws the level's boss with their attack, if the level has a boss. The art must already be
/// loaded.
pub fn poster(level: &Level) -> Option<El> {
    let boss = level.twists.has_boss().then(|| guests::boss(level.dish))?;
    let attack = level
        .twists
        .fight
        .map(|fight| symbol("svg.food", &format!("attack-{}", fight.attack.id())));
    let taunt = el("p").children([
        el("b").text(boss.name()),
        el("span").text(boss.line(Mood::Wait)),
    ]);
    Some(
        el("div.poster")
            .attr("data-boss", boss.id)
            .children([art::scene(level.dish), art::guest(boss.id, "wait"), taunt])
            .children(attack),
    )
}

pub fn class_name(class: Class) -> &'static str {
    [PLAIN, UPGRADED, ASSISTED][class as usize].t()
}

/// Draws a best round. While its replay is kept, it has buttons to watch and race it.
pub fn best_row(stage: &Stage, best: Mark) -> El {
    let name = class_name(best.class);
    let time = words::seconds(best.last_serve_ms);
    let result = if stage.level.twists.fight.is_some() && best.orders >= stage.level.target {
        KNOCKOUT_IN.fill(&[&time])
    } else {
        BEST_ROUND.fill(&[&words::orders(best.orders), &time])
    };
    row(
        stage,
        name,
        &result,
        state::history().best_on(stage, best.class),
    )
}

/// Draws a best round from the version of this boss level that had no fight. Its ghost is raced on
/// that version.
pub fn old_best_row(stage: &Stage, best: Mark) -> El {
    let result = BEST_ROUND.fill(&[
        &words::orders(best.orders),
        &words::seconds(best.last_serve_ms),
    ]);
    let name = BEFORE_FIGHTS.fill(&[&class_name(best.class)]);
    row(
        stage,
        &name,
        &result,
        state::history().best(&stage.pack, stage.level.id, best.class),
    )
}

fn row(stage: &Stage, name: &str, result: &str, kept: Option<&Kept>) -> El {
    let row =
        el("div.best").child(el("span").children([el("small").text(name), el("b").text(result)]));
    let Some(replay) = kept.and_then(Kept::replay) else {
        return row;
    };
    let (watch, race) = (
        RoundRequest::watch(&replay, Route::lobby(stage)),
        RoundRequest::versus(&replay, None, Route::lobby(stage)),
    );
    row.children([
        icon_button("eye", &WATCH.fill(&[&name]))
            .attr("data-action", "watch")
            .click(move || launch::start(watch.clone())),
        button("ghost", RACE.t())
            .class("small")
            .label(&RACE_LABEL.fill(&[&name]))
            .attr("data-action", "race")
            .click(move || launch::start(race.clone())),
    ])
}
