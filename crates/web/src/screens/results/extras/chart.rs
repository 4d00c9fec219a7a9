//! Draws the pace chart, which plots orders over time. Its lines differ in their dashes and its
//! marks in shape, so it does not rely on colour.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, svg};
use chefdash_rules::round::Round;
use chefdash_rules::units::Ms;
use chefdash_texts::results_chart::*;

// The plot's rectangle within the picture: its left edge, its bottom edge, and its size.
const LEFT: u32 = 34;
const FLOOR: u32 = 130;
const WIDTH: u32 = 278;
const HEIGHT: u32 = 116;
/// The most serves or mistakes that the chart's text alternative lists.
const SPOKEN: usize = 30;
/// The SVG path of a cross around the current point.
const CROSS: &str = "m-4-4l8 8m0-8l-8 8";

/// The time and the number of orders at the plot's top right corner.
struct Scale {
    max_time: Ms,
    max_orders: u32,
}

impl Scale {
    fn x(&self, at: Ms) -> u32 {
        LEFT + (u64::from(at.0) * u64::from(WIDTH) / u64::from(self.max_time.0)) as u32
    }

    fn y(&self, orders: u32) -> u32 {
        FLOOR - orders * HEIGHT / self.max_orders
    }

    /// Returns a round's path. It runs from serve to serve, so that its slope shows the pace, and
    /// is flat after the last serve.
    fn line(&self, round: &Round) -> String {
        let mut path = format!("M{LEFT} {FLOOR}");
        for (serve, orders) in round.score().serves.iter().zip(1..) {
            path += &format!("L{} {}", self.x(serve.at), self.y(orders));
        }
        path + &format!("H{}", self.x(round.now()))
    }

    /// Returns the y coordinate of a round's line at a given time.
    fn y_at(&self, round: &Round, at: Ms) -> u32 {
        let serves = &round.score().serves;
        let served = serves.partition_point(|serve| serve.at <= at);
        let (low, high) = (self.y(served as u32), serves.get(served));
        let from = serves[..served].last().map_or(Ms(0), |serve| serve.at);
        low - high.map_or(0, |next| {
            let rise = u64::from(low - self.y(served as u32 + 1));
            (rise * u64::from((at - from).0) / u64::from((next.at - from).0)) as u32
        })
    }
}

fn path(class: &str, drawing: &str) -> El {
    svg("path").attr("class", class).attr("d", drawing)
}

fn caption(x: u32, y: u32, text: &str) -> El {
    svg("text").num("x", x).num("y", y).text(text)
}

/// Draws the chart and its legend. `other` holds a round to compare with, and its name.
pub fn view(round: &Round, other: Option<(&Round, El)>) -> [El; 2] {
    let (score, level) = (round.score(), round.level());
    let target = if level.endless { 0 } else { level.target };
    let compared = other.as_ref().map_or(round, |other| other.0);
    let scale = Scale {
        max_time: round.now().max(compared.now()).max(Ms(1000)),
        max_orders: score
            .orders()
            .max(compared.score().orders())
            .max(target)
            .max(1),
    };
    let chart = svg("svg.pace-chart")
        .attr("viewBox", "0 0 320 150")
        .attr("role", "img")
        .label(&describe(round));
    let legend = el("ul.pace-legend");
    let draw = |class: &str, drawing: &str, sample: &str, name: El| {
        chart.append(&path(class, drawing));
        let sample = svg("svg")
            .attr("viewBox", "0 0 24 12")
            .decor()
            .child(path(class, sample));
        legend.append(&el("li").children([sample, name]));
    };
    let (line, dash) = (scale.line(round), "M2 6h20");
    let named = |name: &str| el("span").text(name);
    chart.append(&path("area", &format!("{line}V{FLOOR}z")));
    chart.append(&path(
        "axes",
        &format!("M{LEFT} {}V{FLOOR}h{WIDTH}", FLOOR - HEIGHT),
    ));
    if target > 0 {
        let level = format!("M{LEFT} {}h{WIDTH}", scale.y(target));
        draw(
            "target",
            &level,
            dash,
            named(&TARGET.fill(&[&words::orders(target)])),
        );
    }
    if let Some((other, name)) = other {
        draw("other", &scale.line(other), dash, name);
    }
    draw("own", &line, dash, named(OWN.t()));
    let mut crosses = String::new();
    for &at in &score.mistakes {
        crosses += &format!("M{} {}{CROSS}", scale.x(at), scale.y_at(round, at));
    }
    if !crosses.is_empty() {
        draw(
            "slips",
            &crosses,
            &format!("M12 6{CROSS}"),
            named(MISTAKE.t()),
        );
    }
    let chart = chart.children([
        caption(LEFT - 6, FLOOR + 4, "0"),
        caption(
            LEFT - 6,
            FLOOR - HEIGHT + 4,
            &words::number(scale.max_orders),
        ),
        caption(LEFT + WIDTH, FLOOR + 17, &words::seconds(scale.max_time)),
    ]);
    [chart, legend]
}

fn describe(round: &Round) -> String {
    let score = round.score();
    let mut text = SUMMARY.fill(&[&words::orders(score.orders()), &words::seconds(round.now())]);
    let serves: Vec<Ms> = score.serves.iter().map(|serve| serve.at).collect();
    for (phrase, moments) in [(SERVES, &serves), (MISTAKES, &score.mistakes)] {
        let listed: Vec<_> = moments
            .iter()
            .take(SPOKEN)
            .map(|&at| words::seconds(at))
            .collect();
        if !listed.is_empty() {
            let more = if moments.len() > SPOKEN { "…" } else { "" };
            text += &phrase.fill(&[&(listed.join("; ") + more)]);
        }
    }
    text
}
