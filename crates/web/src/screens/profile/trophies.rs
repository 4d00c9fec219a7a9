//! The trophy cabinet.

use crate::art::icon;
use crate::ui::{El, el, meter, panel};
use crate::words::Say;
use chefdash_rules::progress::Progress;
use chefdash_rules::trophies::{self, Feat, TROPHIES, Trophy};

phrases! {
    TITLE = "Trophies {0}/{1}", "Trofeos {0}/{1}";
    WON = "Won", "Ganado";
}

fn glyph(feat: Feat) -> &'static str {
    match feat {
        Feat::Orders => "trophy",
        Feat::Combo => "flame",
        Feat::Flawless => "medal",
        Feat::BuzzerBeaters => "clock",
        Feat::FullyEquipped => "oven",
        Feat::CampaignLevels => "map",
        Feat::CampaignStars | Feat::TourStars => "star",
        Feat::Crowns => "crown",
        Feat::Dailies | Feat::Streak => "calendar",
        Feat::RushCoins => "bolt",
        Feat::Bosses => "globe",
        Feat::Cards => "profile",
        Feat::Wardrobe => "shop",
    }
}

pub fn view(progress: &Progress) -> El {
    let title = TITLE.fill(&[&trophies::won(progress), &TROPHIES.len()]);
    let cups = TROPHIES.iter().map(|trophy| cup(trophy, progress));
    panel("trophy", &title).child(el("ul.columns.cups").children(cups))
}

fn cup(trophy: &Trophy, progress: &Progress) -> El {
    let (done, goal) = (trophy.done(progress), trophy.goal);
    let standing = match done == goal {
        true => el("span.won").child(icon("check")).text(WON.t()),
        false => el("span").text(&format!("{done}/{goal}")),
    };
    el("li.cup").flag("data-won", done == goal).children([
        el("span.medallion").child(icon(glyph(trophy.feat))),
        el("h3").text(trophy.name.t()),
        standing,
        el("small").text(&trophy.task.fill(&[&goal])),
        meter(done, goal),
    ])
}
