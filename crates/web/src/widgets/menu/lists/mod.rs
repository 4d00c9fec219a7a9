//! The dialogs for teachers: a list that becomes a pack, and a class report. They are a download of
//! their own, because the libraries that read spreadsheets and encodings are large.

mod maker;
mod preview;
mod ready_made;
mod report;

use crate::platform::{chefs, storage::LocalStorage};
use crate::state::{Download, Navigate};
use crate::ui::notice;
use crate::ui::words::{NO_DOWNLOAD, Say};
use chefdash_app::route::Route;
use chefdash_app::store::ChefStorage;
use chefdash_app::together::ClassReports;
use chefdash_formats::class_report::ClassReport;

/// What a list is read from.
#[derive(Clone)]
pub enum ListSource {
    Text(String),
    File(web_sys::File),
}

#[derive(Clone, Copy)]
pub struct ListDialogs {
    maker: fn(ListSource),
    report: fn(&ClassReport),
}

pub fn start() -> ListDialogs {
    ListDialogs {
        maker: maker::open,
        report: report::open,
    }
}

/// Runs `open` once the download has arrived, unless the player has moved on or has pressed twice.
fn with_dialogs(open: impl FnOnce(ListDialogs) + 'static) {
    let (has_stayed, dialog_before) = (Route::stay_check(), crate::ui::dialog::top());
    Download::default().then(move |dialogs| match dialogs {
        _ if !has_stayed() || crate::ui::dialog::top() != dialog_before => {}
        Some(dialogs) => open(dialogs),
        None => notice::toast(NO_DOWNLOAD.t()),
    });
}

pub fn open_maker(source: ListSource) {
    with_dialogs(move |dialogs| (dialogs.maker)(source));
}

pub fn open_report(report: ClassReport) {
    with_dialogs(move |dialogs| (dialogs.report)(&report));
}

pub fn stored_reports() -> ClassReports<ChefStorage<LocalStorage>> {
    ClassReports(chefs::storage_of(chefs::current()))
}
