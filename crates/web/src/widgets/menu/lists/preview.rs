//! Shows how a list has been read: the reader's remarks, and a table of the items.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, error_message, hint, players_text};
use crate::widgets::menu::word_rows;
use chefdash_lists::{List, ListItem, Remark};
use chefdash_texts::word_list::*;

/// The table is drawn again at each key press, so it leaves out the later items of a long list. It
/// still has every item that a remark is about.
const MOST_ROWS: usize = 100;
/// This many remarks are in sight, and the rest are folded away.
const REMARKS_IN_SIGHT: usize = 3;

pub fn view(list: &List) -> Vec<El> {
    let remark = |remark: &Remark| {
        let text = remark.describe(words::current());
        if remark.is_fault() {
            error_message(&text)
        } else {
            hint("eye", &text)
        }
    };
    let (first, later) = list
        .remarks
        .split_at(list.remarks.len().min(REMARKS_IN_SIGHT));
    let folded = (!later.is_empty()).then(|| {
        let summary = el("summary").text(&MORE_REMARKS.fill(&[&later.len()]));
        el("details")
            .child(summary)
            .child(el("div.stack").children(later.iter().map(remark)))
    });
    let table = (!list.items.is_empty()).then(|| table(list));
    first
        .iter()
        .map(remark)
        .chain(folded)
        .chain(table)
        .collect()
}

fn table(list: &List) -> El {
    let remark_on = |item: &ListItem| list.remarks.iter().find(|remark| remark.line == item.line);
    let numbered = list.items.iter().enumerate();
    let shown = numbered.filter(|(index, item)| *index < MOST_ROWS || remark_on(item).is_some());
    let rows = Vec::from_iter(shown.map(|(_, item)| {
        row(item).flag("data-faulty", remark_on(item).is_some_and(Remark::is_fault))
    }));
    let left_out = list.items.len() - rows.len();
    let more = (left_out > 0).then(|| {
        el("tr").child(
            el("td")
                .num("colspan", 3)
                .text(&MORE_ITEMS.fill(&[&left_out])),
        )
    });
    let headings =
        [LINE, CLUE, ANSWER].map(|heading| el("th").attr("scope", "col").text(heading.t()));
    let count = words::spellings(list.items.len());
    let table = el("table").children([
        el("caption").text(&count),
        el("thead").child(el("tr").children(headings)),
        el("tbody").children(rows).children(more),
    ]);
    scrolling(table, &count)
}

/// Puts a table in a box that scrolls, which a keyboard can reach too.
pub fn scrolling(table: El, label: &str) -> El {
    el("div.scrolling-table")
        .attr("role", "region")
        .label(label)
        .attr("tabindex", "0")
        .child(table)
}

/// Draws an item, with its answer in the pieces that will be tapped.
fn row(item: &ListItem) -> El {
    // An answer that is far too long is cut short here, and its remark says how long it is.
    let pieces = item
        .word
        .pieces()
        .into_iter()
        .take(2 * chefdash_rules::content::words::MAX_PIECES);
    let answer = players_text("")
        .class("split")
        .children(pieces.map(|piece| el("i").text(piece)));
    el("tr").children([
        el("td").text(&words::number(item.line)),
        el("td").children(word_rows::clue(&item.word)),
        el("td").child(answer),
    ])
}
