//! A level's card: what it asks, the player's bests, and the upgrades to take in.

use crate::art::{self, icon};
use crate::kitchen::{self, Booking, guests};
use crate::route::Route;
use crate::screens::{assists, upgrades};
use crate::state;
use crate::ui::{El, Watched, button, dialog, el, figure, hint, icon_button, live, stars, wallet};
use crate::words::{self, Say};
use chefdash_rules::assists::Assists;
use chefdash_rules::level::{Level, Mode, Stage};
use chefdash_rules::progress::{Class, Mark};
use chefdash_rules::save::History;
use chefdash_rules::shop::{Upgrade, Upgrades};
use chefdash_rules::{campaign, crowns};

phrases! {
    START = "Start", "Empezar";
    TIME = "Time", "Tiempo";
    UPGRADES = "Upgrades", "Mejoras";
    CROWN = "Crown", "Corona";
    CROWN_NEEDS_CLOCK = "With no clock the round ends at its target, so the crown needs a clock.",
        "Sin reloj la ronda acaba en la meta, así que la corona necesita reloj.";
    OVEN = "From here on, three stars usually take the Industrial Oven.",
        "A partir de aquí, las tres estrellas suelen requerir el Horno Industrial.";
    PLAIN = "Best", "Récord";
    UPGRADED = "Best with upgrades", "Récord con mejoras";
    ASSISTED = "Best with assists", "Récord con ayudas";
    BEST_ROUND = "{0} in {1}", "{0} en {1}";
    WATCH = "Watch: {0}", "Ver: {0}";
    RACE = "Race", "Competir";
    RACE_LABEL = "Race: {0}", "Competir: {0}";
    REQUESTS = "Read the note on the ticket: customers may hold or double a layer.",
        "Lee la nota del pedido: pueden pedir quitar o duplicar una capa.";
    SPOILED = "One tile is a spoiled copy. Never tap it.", "Una ficha es una copia podrida. No la toques.";
    VIP = "VIPs pay triple and add time, but leave when their fuse runs out.",
        "Los VIP pagan el triple y dan tiempo, pero se van si se agota su paciencia.";
    TIMING = "{0} has to cook. Wait for “Now!”, then tap it.", "{0}: hay que cocinarlo. Espera a “¡Ahora!” y tócalo.";
    MEMORY = "The ticket fades as you build. A peek costs a second.", "El pedido se borra mientras cocinas. Mirarlo cuesta un segundo.";
    BOSS = "Boss: {0} orders the whole menu, and a mistake costs {1}.", "Jefe: {0} pide todo el menú y un error cuesta {1}.";
}

pub fn open(stage: Stage) {
    let dismissed = || {
        if let Route::Map { pack, .. } = Route::current() {
            Route::map(&pack).redirect();
        }
    };
    dialog::show(
        stage.level.name.get(words::language()),
        &|| body(&stage),
        dismissed,
    );
}

fn body(stage: &Stage) -> El {
    let (level, progress) = (&stage.level, state::progress());
    let takes_upgrades = stage.mode().takes_upgrades();
    let ticks = Watched::new(if takes_upgrades {
        progress.usual_upgrades()
    } else {
        Upgrades::default()
    });
    let note = level
        .note
        .as_ref()
        .map(|note| el("p.muted").child(el("bdi").text(note.get(words::language()))));
    let needs_oven = stage.mode() == Mode::Campaign && level.id >= campaign::OVEN_ADVISED_FROM;
    let bests = progress
        .record(&stage.pack, level.id)
        .map_or(&[][..], |record| &record.bests);
    let shelf = takes_upgrades.then(|| {
        let heading = el("div.shelf").children([el("h3").text(UPGRADES.t()), wallet()]);
        el("div")
            .child(heading)
            .children(Upgrade::ALL.map(|upgrade| upgrades::tick_row(upgrade, &ticks)))
    });
    let (booked, ticked, spent) = (stage.clone(), ticks.clone(), ticks.clone());
    let spends = live("span", move || {
        let in_stock = |&own: &Upgrade| state::progress().stock(own) > 0;
        let taken = spent.get().iter().filter(in_stock).collect();
        Vec::from_iter(upgrades::on_button(taken, true))
    });
    let start = button("play", START.t())
        .child(spends)
        .class("primary")
        .attr("data-action", "start")
        .flag("autofocus", true);
    let start = start.click(move || kitchen::start(Booking::own(booked.clone(), ticked.peek())));
    let crown = crown(stage, ticks);
    let out_of_reach = crown.as_ref().map(|own| own.1.clone());
    let oven = hint("oven", OVEN.t()).bind(move |own| {
        let useful = Upgrade::Oven.is_useful(&state::settings().assists);
        own.set_flag("hidden", !useful);
    });
    let facts = el("div.stack")
        .child(ingredients(level))
        .children(note)
        .child(goals(level).children(crown.map(|own| own.0)))
        .children(twists(level))
        .children(out_of_reach)
        .children(needs_oven.then_some(oven))
        .children(bests.iter().map(|&best| best_row(stage, best)));
    el("div.stack.card")
        .child(facts)
        .children(shelf)
        .child(el("div.row.launch").children([assists::opener(), start]))
}

/// The level's tiles. Its art has to be loaded.
pub fn ingredients(level: &Level) -> El {
    let names: Vec<_> = level.ingredients.iter().map(|food| food.name.t()).collect();
    el("div.larder")
        .attr("role", "img")
        .label(&names.join(", "))
        .children(level.ingredients.iter().map(|food| art::tile(food)))
}

/// The time, and the orders that the stars need. A threshold that stars share shows once.
pub fn goals(level: &Level) -> El {
    let time = state::settings().assists.stretch(level.base_time());
    let level_time = level.base_time();
    let time = el("b")
        .text(&time.map_or("∞".into(), words::seconds))
        .bind(move |own| {
            own.set_text(
                &state::settings()
                    .assists
                    .stretch(level_time)
                    .map_or("∞".into(), words::seconds),
            );
        });
    let mut needs = level.star_orders().to_vec();
    needs.dedup();
    let needs = needs
        .into_iter()
        .map(|need| figure(stars(level.stars(need)), &words::orders(need)));
    el("div.figures.goals")
        .child(figure(time, TIME.t()))
        .children(needs)
}

/// The crown's figure, and the line that takes its place while it cannot be won.
fn crown(stage: &Stage, ticks: Watched<Upgrades>) -> Option<(El, El)> {
    let (pack, id, target) = (stage.pack.clone(), stage.level.id, stage.level.target);
    crowns::orders(&pack, id, ticks.peek())?;
    let picture = el("span")
        .attr("role", "img")
        .label(CROWN.t())
        .child(icon("crown"));
    let (need, line) = (el("span"), hint("crown", CROWN_NEEDS_CLOCK.t()));
    let (figure, shown) = (
        el("div.figure").children([picture, need.clone()]),
        line.clone(),
    );
    let figure = figure.bind(move |own| {
        let assists = state::settings().assists;
        let orders = crowns::orders(&pack, id, ticks.get().useful(&assists)).unwrap_or(0);
        let out_of_reach = assists.clock_pct == Assists::NO_CLOCK && orders > target;
        need.set_text(&words::orders(orders));
        own.set_flag("hidden", out_of_reach);
        shown.set_flag("hidden", !out_of_reach);
    });
    Some((figure, line))
}

/// A line for each of the level's twists.
pub fn twists(level: &Level) -> Vec<El> {
    let twists = &level.twists;
    let lines = [
        twists.boss.map(|boss| {
            (
                "flame",
                BOSS.fill(&[
                    &guests::boss(level.dish).name,
                    &words::seconds(boss.mistake),
                ]),
            )
        }),
        twists.memory.map(|_| ("eye", MEMORY.t().into())),
        twists.timing.map(|timing| {
            (
                "clock",
                TIMING.fill(&[&level.food(timing.ingredient).name.t()]),
            )
        }),
        twists.vip.map(|_| ("bolt", VIP.t().into())),
        twists.spoiled.then(|| ("warning", SPOILED.t().into())),
        twists.requests.map(|_| ("pencil", REQUESTS.t().into())),
    ];
    lines
        .into_iter()
        .flatten()
        .map(|(glyph, line)| hint(glyph, &line))
        .collect()
}

pub fn class_name(class: Class) -> &'static str {
    [PLAIN, UPGRADED, ASSISTED][class as usize].t()
}

/// A best round, with buttons to watch and race it while its replay is kept.
pub fn best_row(stage: &Stage, best: Mark) -> El {
    let name = class_name(best.class);
    let result = BEST_ROUND.fill(&[
        &words::orders(best.orders),
        &words::seconds(best.last_serve_ms),
    ]);
    let row =
        el("div.best").child(el("span").children([el("small").text(name), el("b").text(&result)]));
    let history = state::save().load::<History>();
    let Some(replay) = history
        .best(&stage.pack, stage.level.id, best.class)
        .and_then(|kept| kept.replay())
    else {
        return row;
    };
    let (watch, race) = (
        Booking::watch(&replay, Route::lobby(stage)),
        Booking::versus(&replay, None, Route::lobby(stage)),
    );
    row.children([
        icon_button("eye", &WATCH.fill(&[&name]))
            .attr("data-action", "watch")
            .click(move || kitchen::start(watch.clone())),
        button("ghost", RACE.t())
            .class("small")
            .label(&RACE_LABEL.fill(&[&name]))
            .attr("data-action", "race")
            .click(move || kitchen::start(race.clone())),
    ])
}
