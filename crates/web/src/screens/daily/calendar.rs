//! Draws a month of Dailies, each with the stars of its first try.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, el, icon, live, panel, stars};
use crate::widgets::menu::dates;
use crate::widgets::menu::pager::pager;
use chefdash_rules::modes::daily::{Day, days_in_month};
use chefdash_texts::daily_calendar::*;

/// Returns the number of months from the first Daily to `day`.
fn month_of(day: Day) -> u32 {
    let (year, month, _) = day.date();
    (year - Day(1).date().0) * 12 + month - 1
}

/// Draws the calendar. `page` is the month that is visible, as [`month_of`] counts it.
pub fn view(today: Day, page: &Watched<u32>) -> El {
    let page = page.clone();
    let month = live("div.stack", move || {
        let month_index = page.get().min(month_of(today));
        let (year, month) = (Day(1).date().0 + month_index / 12, month_index % 12 + 1);
        let first = Day::of(year, month, 1);
        let mut grid = el("div.month");
        let a_monday = 8 - Day(1).weekday();
        for offset in 0..7 {
            let name = dates::name(Day(a_monday + offset), dates::WEEKDAY);
            grid = grid.child(el("small").decor().text(&name));
        }
        for date in 1..=days_in_month(year, month) {
            let day = Day(first.0 + date - 1);
            grid.append(&cell(day, date, today).var("--weekday", &(day.weekday() + 1)));
        }
        let title = dates::name(first, dates::MONTH);
        vec![
            pager(&title, &page, month_of(today), [EARLIER, LATER]),
            grid,
        ]
    });
    panel("calendar", TITLE.t()).class("calendar").child(month)
}

fn cell(day: Day, date: u32, today: Day) -> El {
    let number = el("b").text(&words::number(date));
    if day > today {
        return el("span").decor().child(number);
    }
    let first_try = state::progress().calendar.first_try(day);
    let in_streak = first_try.is_some_and(|first_try| first_try.on_date && first_try.orders > 0);
    let result = first_try.map_or(NOT_PLAYED.t().into(), |first_try| {
        words::stars(first_try.stars.into())
    });
    let label = dates::name(day, dates::FULL) + ": " + &result;
    el("button")
        .attr("type", "button")
        .num("data-day", day.0)
        .attr("aria-current", if day == today { "date" } else { "false" })
        .label(&(label + if in_streak { IN_STREAK.t() } else { "" }))
        .child(number)
        .children(first_try.map(|first_try| stars(first_try.stars)))
        .children(in_streak.then(|| icon("flame")))
        .click(move || super::open(day, today))
}
