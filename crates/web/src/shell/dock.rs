//! The foot of the page: the tab bar, and above it what the player has to know.

use crate::art::icon;
use crate::route::Route;
use crate::screens::{self, settings};
use crate::ui::{El, Watched, button, el, go, hint, icon_button, live, watch};
use crate::words::{self, Say};
use crate::{browser, kitchen, state};
use chefdash_rules::campaign;
use chefdash_rules::save::{Hand, Trouble};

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
    EXPORT = "Export", "Exportar";
    IN_HAND = "Round in progress: {0}, {1} served.", "Ronda en curso: {0}, {1}.";
    RESUME = "Resume", "Continuar";
    END = "End round", "Terminar ronda";
}

thread_local! {
    static DISMISSED: Watched<Option<Trouble>> = Watched::new(None);
}

pub fn view() -> Vec<El> {
    state::language();
    let notices = el("aside.notices")
        .label(NOTICES.t())
        .children([live("div", trouble), round_in_hand()]);
    watch(|| browser::root().set("data-under", Route::current().screen()));
    vec![el("div.dock").children([notices, tabs()])]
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

fn trouble() -> Vec<El> {
    let dismissed = DISMISSED.with(Watched::get);
    let trouble = state::trouble().filter(|&own| Some(own) != dismissed);
    browser::root().set_flag("data-warned", trouble.is_some());
    let Some(trouble) = trouble else {
        return vec![];
    };
    let text = match trouble {
        Trouble::Newer => NEWER,
        Trouble::NotSaving => NOT_SAVING,
        Trouble::Lost => LOST,
        Trouble::Restored => RESTORED,
    };
    let export = (trouble == Trouble::NotSaving).then(|| {
        button("download", EXPORT.t())
            .class("small")
            .click(settings::export)
    });
    let dismiss = icon_button("close", words::CLOSE.t())
        .click(move || DISMISSED.with(|own| own.set(Some(trouble))));
    let message = hint("warning", text.t()).attr("role", "alert");
    vec![
        el("div.notice")
            .child(message)
            .child(el("div.row").children(export).child(dismiss)),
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
        browser::root().set_flag("data-in-hand", offer.is_some());
        offer.into_iter().collect()
    })
}
