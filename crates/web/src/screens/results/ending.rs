//! The endings: of the campaign, of all its stars, and of the World Tour.

use super::Report;
use crate::art::{self, icon};
use crate::kitchen::guests::REGULARS;
use crate::route::Route;
use crate::screens::title;
use crate::state;
use crate::ui::{El, el, link};
use crate::words::{self, Say};
use chefdash_rules::campaign;
use chefdash_rules::tour::{self, RESTAURANTS};

phrases! {
    CHAMPION = "Champion of the Expo!", "¡Ganaste la Expo!";
    CHAMPION_STORY = "From one small burger station to the top of the Kitchen Arcade Expo. The regulars came to cheer you on, {0}. All 60 stars would bring the whole town.",
        "De un pequeño puesto de hamburguesas a lo más alto de la Expo. Tus clientes vinieron a aplaudirte, {0}. Con las 60 estrellas vendría todo el pueblo.";
    MASTER = "Sixty stars. A perfect kitchen!", "Sesenta estrellas. ¡Cocina perfecta!";
    MASTER_STORY = "Every kitchen, every star. The whole town is here, Rosa is in tears, and Biscuit has eaten the trophy’s ribbon. Thank you for cooking with us, {0}.",
        "Todas las cocinas, todas las estrellas. Ha venido todo el pueblo, Rosa llora de emoción y Biscuit se comió la cinta del trofeo. Gracias por cocinar con nosotros, {0}.";
    TRAVELLER = "Around the world!", "¡La vuelta al mundo!";
    TRAVELLER_STORY = "Five restaurants, five bosses fed. Welcome home, {0}: your regulars kept your apron warm.",
        "Cinco restaurantes y cinco jefes satisfechos. Ya estás en casa, {0}: tus clientes te guardaron el delantal.";
}

pub fn view(report: &Report) -> Option<El> {
    let receipt = report
        .receipt
        .as_ref()
        .filter(|_| report.round.outcome().stars > 0)?;
    let (progress, stage) = (state::progress(), report.round.stage());
    let is = |pack: &str, level| stage.pack == pack && stage.level.id == level;
    let finale = is(campaign::ID, campaign::LEVELS);
    let all_stars =
        stage.pack == campaign::ID && progress.stars_in(campaign::ID) == campaign::LEVELS * 3;
    let (kind, heading, story, crowd) = if all_stars && (finale || receipt.before.stars < 3) {
        ("perfect", MASTER, MASTER_STORY, REGULARS.len())
    } else if finale {
        ("campaign", CHAMPION, CHAMPION_STORY, 4)
    } else if is(RESTAURANTS[RESTAURANTS.len() - 1].id, tour::LEVELS) {
        ("tour", TRAVELLER, TRAVELLER_STORY, 8)
    } else {
        return None;
    };
    let cheering = REGULARS
        .iter()
        .take(crowd)
        .zip(0..)
        .map(|(guest, index)| art::guest(guest.id, "cheer").var("--i", &index));
    let confetti = (0..14).map(|index| el("i").var("--i", &index));
    Some(
        el("section.panel.ending")
            .attr("data-ending", kind)
            .children([
                el("div.confetti").decor().children(confetti),
                el("div.podium").children([
                    icon(if all_stars { "crown" } else { "medal" }),
                    art::player(),
                ]),
                el("h2").text(heading.t()),
                el("p").text(&story.fill(&[&progress.name(words::language())])),
                el("div.crowd").children(cheering),
            ])
            .children((kind != "tour").then(|| link(&Route::Tour, "globe", title(&Route::Tour)))),
    )
}
