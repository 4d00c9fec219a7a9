//! The foot of the page: the tab bar, and above it what the player has to know.

use crate::art::icon;
use crate::route::Route;
use crate::screens::{self, settings};
use crate::ui::{El, Watched, button, el, go, hint, icon_button, live, share, watch};
use crate::words::{self, Say};
use crate::{browser, kitchen, state};
use chefdash_rules::campaign;
use chefdash_rules::save::{Hand, Trouble};
use chefdash_rules::text::Phrase;

phrases! {
    TABS = "Main", "Principal";
    NOTICES = "Notices", "Avisos";
    NEWER = "Your save is from a newer ChefDash. It is left untouched, and nothing is being saved. Reload to update.",
        "Tu partida es de un ChefDash más nuevo. Queda intacta y no se está guardando nada. Recarga para actualizar.";
    NOT_SAVING = "Progress is not being saved: this browser’s storage is blocked or full.",
        "El progreso no se está guardando: el almacenamiento del navegador está bloqueado o lleno.";
    LOST = "Part of your save was damaged and had no good copy. The damaged text has been kept.",
        "Parte de tu partida estaba dañada y no había una copia buena. El texto dañado se ha conservado.";
    RESTORED = "Your save was damaged, so its last good copy was loaded. The damaged text has been kept.",
        "Tu partida estaba dañada y se cargó su última copia buena. El texto dañado se ha conservado.";
    TRIMMED = "This browser’s storage is full, so older replays were dropped to save your progress.",
        "El almacenamiento del navegador está lleno: se borraron repeticiones antiguas para guardar tu progreso.";
    MOVED = "ChefDash has moved. Export your save here, then import it at the new address.",
        "ChefDash se ha mudado. Exporta aquí tu partida e impórtala en la nueva dirección.";
    NEW_ADDRESS = "New address", "Nueva dirección";
    FRAMED = "Inside another site’s page, the browser may not keep your save.",
        "Dentro de la página de otro sitio, puede que el navegador no conserve tu partida.";
    OWN_TAB = "Open in a tab", "Abrir en una pestaña";
    EXPORT = "Export", "Exportar";
    IN_HAND = "Round in progress: {0}, {1} served.", "Ronda en curso: {0}, {1}.";
    RESUME = "Resume", "Continuar";
    END = "End round", "Terminar ronda";
}

/// What can put the save at risk, most pressing first.
#[derive(Clone, Copy, PartialEq)]
enum Warning {
    Moved,
    Framed,
    Save(Trouble),
}

thread_local! {
    static DISMISSED: Watched<Vec<Warning>> = Watched::new(Vec::new());
}

pub fn view() -> Vec<El> {
    state::language();
    let address = || browser::root().get("data-moved");
    let moved = Watched::new(address());
    let told = moved.clone();
    browser::on_window("chefdash:moved", move |_| told.set(address()));
    let notices = el("aside.notices")
        .label(NOTICES.t())
        .children([live("div", move || warning(moved.get())), round_in_hand()]);
    browser::on_resize(&[&notices], Box::new(make_room));
    watch(|| browser::root().set("data-under", Route::current().screen()));
    vec![el("div.dock").children([notices, tabs()])]
}

/// Tells the styles how tall the notices are, so that every screen can scroll clear of them.
pub fn make_room() {
    let notices = browser::body().find(".notices");
    let height = notices.map_or(0, |own| own.html().offset_height());
    browser::root().set_var("--notices", &format!("{height}px"));
}

fn tabs() -> El {
    let routes = [
        Route::Home,
        Route::map(campaign::ID),
        Route::Shop,
        Route::Profile,
        Route::Settings,
    ];
    el("nav.tabs").label(TABS.t()).children(routes.map(|route| {
        let name = route.screen();
        go("a", &route)
            .children([icon(name), el("span").text(screens::title(&route))])
            .bind(move |own| {
                own.set(
                    "aria-current",
                    if Route::current().screen() == name {
                        "page"
                    } else {
                        "false"
                    },
                );
            })
    }))
}

fn warning(moved_to: Option<String>) -> Vec<El> {
    let dismissed = DISMISSED.with(Watched::get);
    let all = [
        moved_to.as_ref().map(|_| Warning::Moved),
        browser::is_framed_elsewhere().then_some(Warning::Framed),
        state::trouble().map(Warning::Save),
    ];
    let Some(warning) = all
        .into_iter()
        .flatten()
        .find(|own| !dismissed.contains(own))
    else {
        return vec![];
    };
    let way = |address: &str, label: Phrase| {
        let link = el("a.btn.small").attr("href", address);
        Some(link.attr("target", "_blank").text(label.t()))
    };
    let (text, exports, way) = match warning {
        Warning::Moved => (MOVED, true, way(&moved_to.unwrap_or_default(), NEW_ADDRESS)),
        Warning::Save(Trouble::Newer) => (NEWER, false, None),
        Warning::Save(Trouble::NotSaving) => (NOT_SAVING, true, None),
        Warning::Save(Trouble::Lost) => (LOST, false, None),
        Warning::Save(Trouble::Restored) => (RESTORED, false, None),
        Warning::Save(Trouble::Trimmed) => (TRIMMED, true, None),
        Warning::Framed => (
            FRAMED,
            true,
            way(&share::address(&Route::current()), OWN_TAB),
        ),
    };
    let export = exports.then(|| {
        button("download", EXPORT.t())
            .class("small")
            .click(settings::export)
    });
    let dismiss = icon_button("close", words::CLOSE.t())
        .click(move || DISMISSED.with(|own| own.set([&dismissed[..], &[warning]].concat())));
    let message = hint("warning", text.t()).attr("role", "alert");
    vec![
        el("div.notice")
            .child(message)
            .child(el("div.row").children(export).children(way).child(dismiss)),
    ]
}

fn round_in_hand() -> El {
    // Another tab stores its round twice a second; the offer is redrawn only when its words change.
    let summary = Watched::new(None);
    let latest = summary.clone();
    watch(move || {
        let away = Route::current() != Route::Kitchen;
        let round = away.then(|| state::load::<Hand>().round()).flatten();
        latest.update(round.map(|round| {
            let name = round.level().name.get(words::language());
            IN_HAND.fill(&[&name, &words::orders(round.score().orders())])
        }));
    });
    live("div", move || {
        let offer = summary.get().map(|summary| {
            let resume = button("play", RESUME.t())
                .class("primary")
                .attr("data-action", "resume");
            let end = button("", END.t()).attr("data-action", "finish");
            let choices = [
                resume.click(kitchen::resume_kept),
                end.click(kitchen::end_kept),
            ];
            el("div.notice").children([
                hint("pause", &summary).attr("role", "alert"),
                el("div.row").children(choices.map(|choice| choice.class("small"))),
            ])
        });
        offer.into_iter().collect()
    })
}
