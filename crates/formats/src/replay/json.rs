//! A replay as a file: the format of `docs/reference/replays.md`.

use super::{MAX_INPUTS, MAX_PACK_ID, Replay, format_of, stage};
use crate::encoding::json::{Json, same};
use crate::encoding::walk::{Faults, JsonNode};
use crate::encoding::{Cause, Fault, NameKind, Shape};
use crate::pack;
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::rush::{PERKS, PerkId};
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_rules::round::{Input, Options};
use chefdash_rules::units::Ms;
use std::ops::RangeInclusive;

const FIELDS: [&str; 11] = [
    "format",
    "pack",
    "level",
    "edition",
    "kitchen",
    "seed",
    "grid_seed",
    "upgrades",
    "assists",
    "taps",
    "left_ms",
];
const ASSISTS: [&str; 5] = [
    "clock_pct",
    "still_grid",
    "keep_stack",
    "repeat_ms",
    "on_release",
];
/// The inputs that have a fixed name in a file. The `@` tells them from foods.
const SIGNALS: [(&str, Input); 3] = [
    ("@pause", Input::Pause),
    ("@peek", Input::Peek),
    ("@spoiled", Input::TapSpoiled),
];
const PERK: &str = "@perk:";
const DEAL: &str = "@deal:";
const PIECE: &str = "@piece:";
const ANY: RangeInclusive<u32> = 0..=u32::MAX;

pub fn from_tree(json: &Json) -> Result<Replay, Fault> {
    let faults = Faults::default();
    let replay = read(&faults.root(json));
    faults.or(replay).map_err(|mut all| all.swap_remove(0))?
}

/// Returns `None` after a fault in one field, which the walk has noted. Returns `Err` if two fields
/// contradict each other.
fn read(node: &JsonNode) -> Option<Result<Replay, Fault>> {
    if node.json.get("levels").is_some() && node.json.get("taps").is_none() {
        node.fault(Cause::IsAPack);
        return None;
    }
    let format = node.format()?;
    node.object(&FIELDS)?;
    let optional = |name| node.get(name).and_then(|field| field.number(ANY));
    let pack = node.need("pack")?.line(MAX_PACK_ID)?;
    let level = node.need_number("level", ANY)?;
    let kitchen = node
        .get("kitchen")
        .and_then(|field| pack::read::level(&field));
    let options = Options {
        seed: node.need_number("seed", ANY)?,
        grid_seed: optional("grid_seed"),
        upgrades: node
            .get("upgrades")
            .map(|field| upgrades(&field))
            .unwrap_or_default(),
        assists: node
            .get("assists")
            .and_then(|field| assists(&field))
            .unwrap_or_default(),
    };
    let found = stage::find(format, pack, level, kitchen);
    let stage = match found.and_then(|stage| stage::in_edition(stage, optional("edition"))) {
        Ok(stage) => stage,
        Err(fault) => return Some(Err(fault)),
    };
    let replay = Replay {
        inputs: inputs(&node.need("taps")?, &stage.level)?,
        left: optional("left_ms").map(Ms),
        stage,
        options,
    };
    pack::read::check_format(node, format, format_of(&replay));
    Some(stage::allows(&replay.stage, &options).map(|()| replay))
}

fn upgrades(list: &JsonNode) -> Upgrades {
    let mut upgrades = Upgrades::default();
    for item in list.list(0, usize::MAX) {
        let Some(index) = item.one_of(NameKind::Upgrade, &Upgrade::ALL.map(Upgrade::id)) else {
            break;
        };
        if upgrades.has(Upgrade::ALL[index]) {
            item.repeated(NameKind::Upgrade);
        }
        upgrades = upgrades.with(Upgrade::ALL[index], true);
    }
    upgrades
}

fn assists(node: &JsonNode) -> Option<Assists> {
    node.object(&ASSISTS)?;
    let plain = Assists::default();
    let number = |name| node.get(name).and_then(|field| field.number(ANY));
    Some(Assists {
        clock_pct: number("clock_pct").unwrap_or(plain.clock_pct),
        still_grid: node.is_on("still_grid"),
        keep_stack: node.is_on("keep_stack"),
        repeat_ms: number("repeat_ms").map_or(plain.repeat_ms, Ms),
        on_release: node.is_on("on_release"),
    })
}

/// Reads a list that has only taps, spelt as [`write`] spells them. Most rounds are like that, and
/// this is much quicker than the walk, which tracks a path for every item.
fn plain_taps(list: &Json, level: &Level) -> Option<Vec<(Ms, Input)>> {
    let (Json::List(items), mut inputs, mut before) = (list, Vec::new(), 0) else {
        return None;
    };
    for item in items {
        let Json::List(pair) = item else { return None };
        let [Json::Whole(at), Json::Text(food)] = &pair[..] else {
            return None;
        };
        before = u32::try_from(*at).ok().filter(|at| *at >= before)?;
        inputs.push((Ms(before), Input::Tap(level.ingredient(food)?)));
    }
    (inputs.len() <= MAX_INPUTS).then_some(inputs)
}

fn inputs(list: &JsonNode, level: &Level) -> Option<Vec<(Ms, Input)>> {
    if let Some(inputs) = plain_taps(list.json, level).filter(|_| level.words.is_none()) {
        return Some(inputs);
    }
    let (mut inputs, mut before) = (Vec::new(), 0);
    for item in list.list(0, MAX_INPUTS) {
        if !matches!(item.json, Json::List(pair) if pair.len() == 2) {
            item.expected(Shape::Tap);
            return None;
        }
        let pair = item.list(2, 2);
        let found = pair[0].number(ANY)?;
        if found < before {
            item.fault(Cause::TimeRunsBack { found, before });
            return None;
        }
        before = found;
        inputs.push((Ms(found), input(&pair[1], level)?));
    }
    Some(inputs)
}

fn input(node: &JsonNode, level: &Level) -> Option<Input> {
    let id = node.text()?.trim_ascii();
    let after = |prefix: &str| {
        id.split_at_checked(prefix.len())
            .filter(|(start, _)| same(start, prefix))
    };
    if let Some((_, name)) = after(DEAL) {
        let mut all = Deal::KINDS
            .iter()
            .flat_map(|&(_, deal_at)| (0..Deal::LONGEST_LIST).map(deal_at));
        let found = all.find(|&deal| same(name, &deal_name(deal)));
        if found.is_none() {
            node.unknown(NameKind::Input, name, &Deal::KINDS.map(|(name, _)| name));
        }
        return found.map(Input::Deal);
    }
    if let Some((_, perk)) = after(PERK) {
        let index = PERKS.iter().position(|known| same(perk, known.id));
        if index.is_none() {
            node.unknown(NameKind::Perk, perk, &PERKS.each_ref().map(|perk| perk.id));
        }
        return Some(Input::Pick(PerkId(index? as u8)));
    }
    if let Some(vocabulary) = level
        .words
        .as_ref()
        .filter(|_| !SIGNALS.iter().any(|(signal, _)| same(id, signal)))
    {
        let piece = after(PIECE).and_then(|(_, piece)| vocabulary.ingredient(piece));
        if piece.is_none() {
            node.unknown(NameKind::Piece, id, &["@piece:…"]);
        }
        return piece.map(Input::Tap);
    }
    if id.starts_with('@') {
        let (_, signal) = SIGNALS[node.one_of(NameKind::Input, &SIGNALS.map(|(id, _)| id))?];
        return Some(signal);
    }
    let food = pack::read::food(node)?.id;
    let ingredient = level.ingredient(food);
    if ingredient.is_none() {
        node.fault(Cause::NotInLevel { food });
    }
    ingredient.map(Input::Tap)
}

/// A deal's name in a file, such as `buy:0` or `drive`.
fn deal_name(deal: Deal) -> String {
    let (kind, place) = deal.parts();
    let name = Deal::KINDS[kind].0;
    place.map_or(name.into(), |place| format!("{name}:{place}"))
}

pub fn write(replay: &Replay) -> Json {
    let Replay { stage, options, .. } = replay;
    let optional = |number: Option<u32>| number.map_or(Json::Null, Json::number);
    let unless = |number, plain| optional((number != plain).then_some(number));
    let (assists, plain) = (options.assists, Assists::default());
    let assists = Json::object_if_any(vec![
        ("clock_pct", unless(assists.clock_pct, plain.clock_pct)),
        ("still_grid", Json::flag_if(assists.still_grid)),
        ("keep_stack", Json::flag_if(assists.keep_stack)),
        ("repeat_ms", unless(assists.repeat_ms.0, plain.repeat_ms.0)),
        ("on_release", Json::flag_if(assists.on_release)),
    ]);
    let upgrades = options
        .upgrades
        .iter()
        .map(|upgrade| Json::text(upgrade.id()));
    let taps = replay.inputs.iter().map(|&(at, input)| {
        let id = match input {
            Input::Tap(layer) => match &stage.level.words {
                Some(vocabulary) => Json::Text([PIECE, vocabulary.piece(layer)].concat()),
                None => pack::write::ingredient(&stage.level, layer),
            },
            Input::Pick(perk) => Json::Text([PERK, perk.perk().id].concat()),
            Input::Deal(deal) => Json::Text([DEAL, &deal_name(deal)].concat()),
            Input::Pause | Input::Peek | Input::TapSpoiled => Json::text(
                SIGNALS
                    .iter()
                    .find(|(_, signal)| *signal == input)
                    .map_or("", |&(id, _)| id),
            ),
        };
        Json::List(vec![Json::number(at.0), id])
    });
    Json::object(vec![
        ("format", Json::number(format_of(replay))),
        ("pack", Json::text(&stage.pack)),
        ("level", Json::number(stage.level.id)),
        ("edition", optional(stage::named_edition(stage))),
        (
            "kitchen",
            stage::carried(stage).map_or(Json::Null, pack::write::level),
        ),
        ("seed", Json::number(options.seed)),
        ("grid_seed", optional(options.grid_seed)),
        ("upgrades", Json::List(upgrades.collect())),
        ("assists", assists),
        ("taps", Json::List(taps.collect())),
        ("left_ms", optional(replay.left.map(|at| at.0))),
    ])
}
