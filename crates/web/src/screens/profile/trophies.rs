//! Draws the player's trophies.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, meter, panel};
use crate::widgets::names::Named;
use chefdash_career::progress::Progress;
use chefdash_career::trophies::{self, Feat, TROPHIES, Trophy};
use chefdash_texts::profile_trophies::*;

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
        Feat::Knockouts => "flame",
        Feat::SideGoals => "flag",
        Feat::TruckRank => "truck",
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
    let task = chefdash_texts::trophy_task::BY_ID.find(trophy.id);
    let standing = if done == goal {
        el("span.won").child(icon("check")).text(WON.t())
    } else {
        el("span").text(&words::out_of(done, goal))
    };
    el("li.cup").flag("data-won", done == goal).children([
        el("span.medallion").child(icon(glyph(trophy.feat))),
        el("h3").text(trophy.name()),
        standing,
        el("small").text(&task.map_or(String::new(), |task| task.fill(&[&goal]))),
        meter(done, goal),
    ])
}
