//! The regulars' loyalty cards. A full one turns gold, and its owner tells a secret.

use crate::art::{self, icon};
use crate::kitchen::guests::REGULARS;
use crate::ui::{El, el, panel};
use crate::words::Say;
use chefdash_rules::loyalty::{self, STAMPS};
use chefdash_rules::progress::Progress;
use chefdash_rules::text::Phrase;

phrases! {
    TITLE = "Loyalty cards {0}/{1}", "Tarjetas de cliente {0}/{1}";
    NOTE = "Fill a regular’s card to hear their story.", "Completa una tarjeta para conocer su historia.";
    SERVED = "Served: {0}/{1}", "Pedidos: {0}/{1}";
}

/// In the order of [`REGULARS`].
#[rustfmt::skip]
static STORIES: [Phrase; REGULARS.len()] = [
    Phrase("“I opened this diner, dear. It is in good hands.”", "“Yo abrí este local, cariño. Está en buenas manos.”"),
    Phrase("“My route hasn’t passed here in years.”", "“Hace años que mi ruta no pasa por aquí.”"),
    Phrase("“I named my best trick after your burger.”", "“Mi mejor truco se llama como tu hamburguesa.”"),
    Phrase("“My life’s work is on the back of your napkins.”", "“La obra de mi vida está en tus servilletas.”"),
    Phrase("“It’s the only time all day that I sit down.”", "“Es el único rato del día en que me siento.”"),
    Phrase("“When I grow up I’m going to be you.”", "“De mayor voy a ser tú.”"),
    Phrase("“I looked for your sign from orbit.”", "“Busqué tu letrero desde la órbita.”"),
    Phrase("“Forty years at sea, and I still get seasick.”", "“Cuarenta años en el mar y aún me mareo.”"),
    Phrase("“That love song? It’s about the cheese.”", "“¿Esa canción de amor? Va del queso.”"),
    Phrase("“I learnt my rhythm from your spatula.”", "“Aprendí el ritmo de tu espátula.”"),
    Phrase("“I cannot eat. I come for the company.”", "“No puedo comer. Vengo por la compañía.”"),
    Phrase("“Woof. (This is home now.)”", "“Guau. (Esta ya es mi casa.)”"),
];

pub fn view(progress: &Progress) -> El {
    let title = TITLE.fill(&[&loyalty::full_cards(progress), &REGULARS.len()]);
    let cards = (0..REGULARS.len()).map(|regular| card(regular, progress));
    panel("medal", &title).children([
        el("p.muted").text(NOTE.t()),
        el("ul.columns.loyalty").children(cards),
    ])
}

fn card(regular: usize, progress: &Progress) -> El {
    let (guest, stamps) = (&REGULARS[regular], loyalty::stamps(progress, regular));
    let full = stamps == STAMPS;
    let line = match full {
        true => STORIES[regular].t().into(),
        false => SERVED.fill(&[&progress.loyalty[regular], &loyalty::goal(regular)]),
    };
    let stamp = |place| el("i").children((place < stamps).then(|| icon("check")));
    el("li.paper")
        .attr("data-regular", guest.id)
        .flag("data-full", full)
        .children([
            art::guest(guest.id, if full { "cheer" } else { "wait" }),
            el("h3").text(guest.name),
            el("span.stamps").decor().children((0..STAMPS).map(stamp)),
            el("small").text(&line),
        ])
}
