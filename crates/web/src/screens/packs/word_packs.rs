//! The panel that leads to word packs, and lists the class reports on this device.

use crate::ui::words::Say;
use crate::ui::{El, Watched, button, dialog, el, icon_button, live, panel};
use crate::widgets::menu::dates;
use crate::widgets::menu::lists::{self, ListSource};
use crate::widgets::names;
use chefdash_formats::class_report::ClassReport;
use chefdash_formats::room::level_of;
use chefdash_texts::class_report::{DELETE, IN_ROOM, REPORTS, SURE};
use chefdash_texts::packs::REMOVE;
use chefdash_texts::word_list::{FROM_LIST, PITCH, WORD_PACKS};

pub fn view() -> El {
    let open = button("pencil", FROM_LIST.t())
        .attr("data-action", "word-list")
        .click(|| lists::open_maker(ListSource::Text(String::new())));
    let reports = Watched::new(lists::stored_reports().all());
    let list = live("div.stack.reports", move || {
        let rows = Vec::from_iter(
            reports
                .get()
                .into_iter()
                .map(|report| row(report, &reports)),
        );
        if rows.is_empty() {
            return Vec::new();
        }
        vec![el("h3").text(REPORTS.t()), el("ul.roster").children(rows)]
    });
    panel("people", WORD_PACKS.t()).children([
        el("p").text(PITCH.t()),
        el("div.row").child(open),
        list,
    ])
}

fn row(report: ClassReport, reports: &Watched<Vec<ClassReport>>) -> El {
    let first_level = report
        .rounds
        .first()
        .and_then(|round| level_of(&round.level));
    let level_name = first_level.map(|stage| names::text(&stage.level.name).to_owned());
    let name = IN_ROOM.fill(&[
        &level_name.unwrap_or_default(),
        &dates::moment(report.since),
        &report.code,
    ]);
    let (title, shown, reports) = (DELETE.fill(&[&name]), report.clone(), reports.clone());
    let open = button("eye", &name)
        .class("small")
        .attr("data-action", "class-report")
        .click(move || lists::open_report(shown.clone()));
    let delete = icon_button("trash", &title).click(move || {
        let (report, reports) = (report.clone(), reports.clone());
        dialog::confirm(&title, SURE.t(), REMOVE.t(), move || {
            lists::stored_reports().remove(&report);
            reports.set(lists::stored_reports().all());
        });
    });
    el("li").children([el("span").child(open), delete])
}
