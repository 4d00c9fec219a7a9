//! Shows the Daily's streak and a first try's result, both on the page and as emoji to paste
//! elsewhere.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, figure, icon, stars};
use crate::widgets::menu::sharing::{links, share};
use crate::widgets::menu::today;
use chefdash_app::route::Route;
use chefdash_career::progress::FirstTry;
use chefdash_rules::modes::daily::Day;
use chefdash_texts::common::ASSISTED;
use chefdash_texts::daily_tally::*;

/// A first try records, for up to this many orders, which of them had a mistake.
const SQUARES: u32 = u32::BITS;
const SQUARES_IN_A_ROW: u32 = 8;

pub fn streaks(today: Day) -> El {
    let calendar = &state::progress().calendar;
    let count = |glyph, name, days: u32| {
        el("span")
            .num(name, days)
            .child(icon(glyph))
            .text(&words::number(days))
    };
    let (now, longest) = (today::streak(today), calendar.longest_streak());
    el("div.figures.streaks").children([
        figure(count("flame", "data-streak", now), STREAK.t()),
        figure(count("trophy", "data-longest", longest), LONGEST.t()),
    ])
}

/// Draws the button that offers a finished first try as text.
pub fn share_button(day: Day, today: Day) -> Option<El> {
    let calendar = &state::progress().calendar;
    let first_try = calendar
        .first_try(day)
        .filter(|_| state::daily_under_way() != Some(day))?;
    let streak = if day == today {
        calendar.streak(day)
    } else {
        0
    };
    let text = emoji(&first_try, streak) + "\n" + &links::address(&Route::Daily);
    let share = button("share", SHARE.t()).attr("data-action", "share");
    Some(share.click(move || {
        dialog::open(SHARE.t(), || {
            share::text_to_copy(SHARE.t(), &text).children(links::local_warning())
        })
    }))
}

pub fn first_try(day: Day) -> Option<El> {
    let calendar = &state::progress().calendar;
    let first_try = calendar
        .first_try(day)
        .filter(|_| state::daily_under_way() != Some(day))?;
    let squares = (0..first_try.orders.min(SQUARES)).map(|order| {
        let slipped = had_mistake(&first_try, order);
        el("span")
            .flag("data-slip", slipped)
            .child(icon(if slipped { "close" } else { "check" }))
    });
    let heading = el("p")
        .child(el("b").text(&FIRST_TRY.fill(&[&words::orders(first_try.orders)])))
        .child(stars(first_try.stars));
    let notes = el("p")
        .child(el("small").text(&SLIPS.fill(&[&first_try.mistakes])))
        .children(
            first_try
                .assisted
                .then(|| el("span.badge").text(ASSISTED.t())),
        );
    let squares = el("div.squares").decor().children(squares);
    Some(el("div.first-try").children([heading, squares, notes]))
}

/// `slips` has a bit for each order, with the first order in the lowest bit.
fn had_mistake(first_try: &FirstTry, order: u32) -> bool {
    first_try.slips >> order & 1 != 0
}

fn emoji(first_try: &FirstTry, streak: u32) -> String {
    let mut text = format!("ChefDash #{} ", first_try.day.0);
    for star in 0..3 {
        text += if star < first_try.stars { "⭐" } else { "☆" };
    }
    for order in 0..first_try.orders.min(SQUARES) {
        if order % SQUARES_IN_A_ROW == 0 {
            text += "\n";
        }
        text += if had_mistake(first_try, order) {
            "🟨"
        } else {
            "🟩"
        };
    }
    text += &format!("\n🍔 {} ❌ {}", first_try.orders, first_try.mistakes);
    if let Some(time) = first_try.knockout {
        text += &format!(" 🥊 {}", words::seconds(time));
    }
    if streak > 0 {
        text += &format!(" 🔥 {streak}");
    }
    for (applies, note) in [(first_try.assisted, ASSISTED), (!first_try.on_date, LATE)] {
        if applies {
            text = text + " · " + note.t();
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_emoji_result_marks_the_orders_that_had_a_mistake() {
        let first_try = FirstTry::from([166, 9, 3, 0b1_0000_0010, 2, 1]);
        assert_eq!(
            emoji(&first_try, 4),
            "ChefDash #166 ⭐⭐☆\n🟩🟨🟩🟩🟩🟩🟩🟩\n🟨\n🍔 9 ❌ 3 🔥 4"
        );
    }

    #[test]
    fn a_sundays_result_has_the_time_of_the_knockout() {
        words::set_built_in_language("en", '.');
        let first_try = FirstTry::from([375, 8, 0, 0, 3, 1 | 384 << 2]);
        assert!(emoji(&first_try, 2).ends_with("🍔 8 ❌ 0 🥊 38.4\u{a0}s 🔥 2"));
    }

    #[test]
    fn a_long_assisted_try_on_a_past_day_stays_short_and_says_so() {
        words::set_built_in_language("en", '.');
        let text = emoji(&FirstTry::from([1, 90, 0, 0, 3, 2]), 0);
        assert_eq!(text.matches('🟩').count(), 32);
        assert!(text.ends_with("🍔 90 ❌ 0 · Assisted · Played later"));
    }
}
