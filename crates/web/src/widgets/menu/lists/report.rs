//! The dialog for a class report: a table of pupils by word, with the most missed words first.

use super::{preview, ready_made};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, hint, icon, notice, players_text, screen_reader_text};
use crate::widgets::menu::sharing::share;
use crate::widgets::menu::word_rows::clue_in_words;
use chefdash_formats::class_report::{ClassReport, ReportRow, ReportTable};
use chefdash_rules::content::text::Text;
use chefdash_texts::class_report::*;
use std::rc::Rc;

pub fn open(report: &ClassReport) {
    let (table, code) = (Rc::new(report.table()), report.code.clone());
    dialog::open(TITLE.t(), || {
        let download = button("download", DOWNLOAD.t())
            .attr("data-action", "report-csv")
            .click({
                let (table, file_name) = (table.clone(), format!("chefdash-report-{code}.csv"));
                move || {
                    share::download(
                        &file_name,
                        &chefdash_lists::report_csv(&table, words::current()),
                    )
                }
            });
        let missed = table.missed_words();
        let make_pack = (!missed.is_empty()).then(|| {
            let name = Text::english(PACK_NAME.fill(&[&code]));
            button("pencil", MAKE_PACK.t())
                .class("primary")
                .attr("data-action", "pack-of-misses")
                .click(
                    move || match chefdash_lists::pack_of(&name, missed.clone()) {
                        Ok(pack) => ready_made::offer(pack),
                        Err(fault) => notice::toast(&fault.describe(words::current())),
                    },
                )
        });
        el("div.stack.class-report")
            .child(el("div.row").children(make_pack).child(download))
            .child(if table.rows.is_empty() {
                hint("eye", NOTHING.t())
            } else {
                draw(&table)
            })
            .child(el("p.muted").text(LEGEND.t()))
    });
}

fn draw(table: &ReportTable) -> El {
    let heading = |content: El| el("th").attr("scope", "col").child(content);
    let headings = [WORD, MISSED_BY].map(|name| heading(el("span").text(name.t())));
    let pupils = table.pupils.iter().map(|name| heading(players_text(name)));
    let drawn = el("table").children([
        el("thead").child(el("tr").children(headings).children(pupils)),
        el("tbody").children(table.rows.iter().map(row)),
    ]);
    preview::scrolling(drawn, TITLE.t())
}

fn row(row: &ReportRow) -> El {
    let clue = clue_in_words(&row.word).map(|clue| el("small").child(players_text(&clue)));
    let word = el("th")
        .attr("scope", "row")
        .child(players_text(&row.word.spelling()))
        .children(clue);
    let cell = |misses: &Option<u32>| match *misses {
        None => el("td").child(screen_reader_text(NOT_REACHED.t())),
        Some(0) => el("td")
            .num("data-misses", 0)
            .children([icon("check"), screen_reader_text(RIGHT.t())]),
        Some(misses) => {
            let cell = el("td.missed")
                .num("data-misses", misses)
                .children([icon("close"), screen_reader_text(MISSED.t())]);
            cell.children((misses > 1).then(|| el("b").text(&words::number(misses))))
        }
    };
    let total = el("td").child(el("b").text(&words::number(row.missed_by())));
    el("tr")
        .attr("data-word", &row.word.spelling())
        .children([word, total])
        .children(row.misses.iter().map(cell))
}
