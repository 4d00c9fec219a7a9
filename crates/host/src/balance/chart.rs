//! The difficulty curve as SVG: one panel for each pack.

use super::measure::Measured;
use crate::terminal::plain;
use chefdash_rules::content::text::Text;
use chefdash_rules::sim::SimulatedPlayer;
use std::fmt::{Error, Write};

const WIDTH: usize = 800;
const HEADER: usize = 84;
const PANEL: usize = 280;
const LEFT: usize = 70;
const RIGHT: usize = WIDTH - 36;
/// The height of the 100% line in its panel. One percentage point is two units high.
const TOP: u32 = 42;
const MOST_LABELS: usize = 20;

const BACKGROUND: &str = "#14141A";
const GRID: &str = "#34343F";
const INK: &str = "#FFF4DC";
const FAINT_INK: &str = "#B4B0A8";
const OVEN: &str = r#" stroke-dasharray="5 5" stroke-width="1.5""#;
/// Each player's colour and mark. The marks differ so that the chart can be read without colour.
const LOOKS: [(&str, &str); 3] = [
    ("#2EC4B6", "m0-5 5 9h-10z"),
    ("#FAD133", "m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0z"),
    ("#F57021", "m-4-4h8v8h-8z"),
];

pub fn draw(packs: &[Measured], rounds: u32) -> Result<String, Error> {
    let height = HEADER + PANEL * packs.len();
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="13" fill="{FAINT_INK}">
<title>Chance of three stars by level</title>
<rect width="{WIDTH}" height="{height}" fill="{BACKGROUND}"/>
<text x="20" y="34" font-size="20" font-weight="bold" fill="{INK}">Chance of three stars by level</text>
<text x="{RIGHT}" y="34" text-anchor="end">Simulated rounds a point: {rounds}</text>
"#
    );
    legend(&mut svg)?;
    for (index, pack) in packs.iter().enumerate() {
        let top = HEADER + PANEL * index;
        writeln!(svg, r#"<g transform="translate(0 {top})">"#)?;
        axes(&mut svg, pack)?;
        // The typical player is drawn last, on top.
        for player in [
            SimulatedPlayer::Expert,
            SimulatedPlayer::Novice,
            SimulatedPlayer::Typical,
        ] {
            curves(&mut svg, pack, player)?;
        }
        writeln!(svg, "</g>")?;
    }
    Ok(svg + "</svg>\n")
}

fn legend(svg: &mut String) -> Result<(), Error> {
    let players = SimulatedPlayer::ALL.into_iter().zip(LOOKS);
    let players = players.map(|(player, (colour, mark))| (player.id(), colour, mark, ""));
    let keys = players.chain([("with the oven", FAINT_INK, "", OVEN)]);
    for ((label, colour, mark, dashes), x) in keys.zip((20..).step_by(110)) {
        writeln!(
            svg,
            r#"<path d="M{x} 62h30" stroke="{colour}"{dashes}/><path d="M{} 62{mark}" fill="{colour}"/><text x="{}" y="66">{label}</text>"#,
            x + 15,
            x + 38,
        )?;
    }
    Ok(())
}

fn axes(svg: &mut String, pack: &Measured) -> Result<(), Error> {
    let name = escaped(&pack.pack.name);
    writeln!(
        svg,
        r#"<text x="20" y="22" font-size="15" font-weight="bold" fill="{INK}">{name}</text>"#
    )?;
    for percent in (0..=100).step_by(25) {
        let y = y(percent);
        writeln!(
            svg,
            r#"<path d="M{LEFT} {y}H{RIGHT}" stroke="{GRID}"/><text x="{}" y="{}" text-anchor="end">{percent}%</text>"#,
            LEFT - 12,
            y + 4,
        )?;
    }
    let levels = &pack.pack.levels;
    let every = levels.len().div_ceil(MOST_LABELS).max(1);
    for (index, level) in levels.iter().enumerate().step_by(every) {
        let (x, y, id) = (x(index, levels.len()), y(0) + 22, level.id);
        writeln!(
            svg,
            r#"<text x="{x}" y="{y}" text-anchor="middle">{id}</text>"#
        )?;
    }
    Ok(())
}

fn curves(svg: &mut String, pack: &Measured, player: SimulatedPlayer) -> Result<(), Error> {
    let (colour, mark) = LOOKS[player as usize];
    for (oven, line) in [(true, OVEN), (false, r#" stroke-width="2.5""#)] {
        let (mut points, mut marks) = (Vec::new(), String::new());
        for (index, (level, cells)) in pack.levels().enumerate() {
            for cell in cells
                .iter()
                .filter(|cell| (cell.player, cell.oven) == (player, oven))
            {
                let chance = cell.chances[2];
                let (x, y) = (x(index, pack.pack.levels.len()), y(chance));
                points.push(format!("{x},{y}"));
                let (fill, with) = if oven {
                    (BACKGROUND, " with the oven")
                } else {
                    (colour, "")
                };
                writeln!(
                    marks,
                    r#"<path d="M{x} {y}{mark}" fill="{fill}" stroke="{colour}"><title>{}: {} {chance}%{with}</title></path>"#,
                    escaped(&level.name),
                    player.id(),
                )?;
            }
        }
        let points = points.join(" ");
        write!(
            svg,
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\"{line}/>\n{marks}"
        )?;
    }
    Ok(())
}

/// The middle of the level's own column.
fn x(index: usize, levels: usize) -> usize {
    LEFT + (RIGHT - LEFT) * (2 * index + 1) / (2 * levels)
}

fn y(percent: u32) -> u32 {
    TOP + 2 * (100 - percent)
}

/// Escapes a text for XML. U+FFFE and U+FFFF are replaced, because XML has no way to write them.
fn escaped(text: &Text) -> String {
    plain(text.get("en"))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
