//! What things are called in the player's language. The rules know them by id alone.

use crate::ui::words::{self, Say};
use chefdash_career::progress::Progress;
use chefdash_career::trophies::Trophy;
use chefdash_career::wardrobe::Item;
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_rules::modes::rush::Perk;
use chefdash_rules::modes::tour::Restaurant;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::Order;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_texts::{self as texts, Area, campaign};

/// The area's text for `id`, or else the id itself.
pub fn find(area: Area, id: &'static str) -> &'static str {
    area.find(id).map_or(id, Say::t)
}

pub trait Named {
    fn name(&self) -> &'static str;
}

macro_rules! named {
    ($($kind:ty: $area:ident, $id:expr;)*) => {$(
        impl Named for $kind {
            fn name(&self) -> &'static str {
                let id: fn(&Self) -> &'static str = $id;
                find(texts::$area::BY_ID, id(self))
            }
        }
    )*};
}

named! {
    Food: food, |own| own.id;
    Dish: dish, |own| own.id();
    Upgrade: upgrade, |own| own.id();
    Perk: perk, |own| own.id;
    Restaurant: restaurant, |own| own.id;
    Trophy: trophy, |own| own.id;
    Item: item, |own| own.id;
}

pub fn chef(progress: &Progress) -> String {
    progress.name().unwrap_or(words::ROOKIE.t()).into()
}

pub fn order<'a>(order: &Order, level: &'a Level) -> &'a str {
    match order.own_name(level) {
        Some(name) => name.get(words::language()),
        None => find(texts::dish::BY_ID, order.kind(level)),
    }
}

pub fn stage(stage: &Stage) -> String {
    level(stage.mode(), &stage.level)
}

pub fn level(mode: Mode, level: &Level) -> String {
    match mode {
        Mode::Campaign => {
            let own = campaign::BY_ID.find(&format!("level_{}", level.id));
            own.unwrap_or(campaign::EXPO).fill(&[&level.id])
        }
        Mode::Daily => words::DAILY_NUMBER.fill(&[&level.id]),
        Mode::Rush => texts::title::RUSH.t().into(),
        Mode::Truck => texts::title::TRUCK.t().into(),
        Mode::Tour | Mode::Custom => level.name.get(words::language()).into(),
    }
}

pub fn pack<'a>(id: &str, pack: &'a Pack) -> &'a str {
    match Mode::of(id) {
        Mode::Campaign => campaign::NAME.t(),
        Mode::Daily | Mode::Rush | Mode::Truck | Mode::Tour | Mode::Custom => {
            pack.name.get(words::language())
        }
    }
}

#[cfg(test)]
mod tests {
    use chefdash_career::{trophies::TROPHIES, wardrobe::ITEMS};
    use chefdash_rules::content::{pantry::Dish, regulars::REGULARS};
    use chefdash_rules::modes::{journey::CHAPTERS, truck::GADGETS, truck::MENUS};
    use chefdash_rules::modes::{rush::PERKS, tour::RESTAURANTS};
    use chefdash_rules::round::upgrades::Upgrade;
    use chefdash_rules::twists::{Attack, TWISTS};
    use chefdash_texts::*;

    #[test]
    fn everything_with_an_id_has_its_texts() {
        let all = |areas: &[Area], ids: &mut dyn Iterator<Item = &str>| {
            for id in ids {
                assert!(areas.iter().all(|area| area.find(id).is_some()), "{id}");
            }
        };
        let foods = Dish::ALL.into_iter().flat_map(Dish::foods);
        all(&[food::BY_ID], &mut foods.map(|own| own.id));
        all(&[dish::BY_ID], &mut Dish::ALL.iter().map(|own| own.id()));
        all(
            &[upgrade::BY_ID],
            &mut Upgrade::ALL.iter().map(|own| own.id()),
        );
        all(&[perk::BY_ID], &mut PERKS.iter().map(|own| own.id));
        all(
            &[restaurant::BY_ID],
            &mut RESTAURANTS.iter().map(|own| own.id),
        );
        all(
            &[tour::BY_ID],
            &mut RESTAURANTS.iter().map(|own| own.teaches),
        );
        all(
            &[trophy::BY_ID, trophy_task::BY_ID],
            &mut TROPHIES.iter().map(|own| own.id),
        );
        all(&[gadget::BY_ID], &mut GADGETS.iter().map(|own| own.id));
        all(&[truck_menu::BY_ID], &mut MENUS.iter().map(|own| own.id));
        all(
            &[chapter::BY_ID, chapter_welcome::BY_ID],
            &mut CHAPTERS.iter().map(|own| own.room),
        );
        all(
            &[attack::BY_ID, attack_cry::BY_ID, lesson::BY_ID],
            &mut Attack::ALL.iter().map(|own| own.id()),
        );
        all(
            &[lesson::BY_ID],
            &mut RESTAURANTS.iter().map(|own| own.teaches),
        );
        all(
            &[twist::BY_ID, twist_gist::BY_ID, twist_line::BY_ID],
            &mut TWISTS.iter().map(|own| own.id),
        );
        all(
            &[twist_dial::BY_ID],
            &mut TWISTS.iter().flat_map(|own| own.dials).map(|own| own.id),
        );
        all(&[item::BY_ID], &mut ITEMS.iter().map(|own| own.id));
        all(
            &[guest::BY_ID, guest_story::BY_ID],
            &mut REGULARS.into_iter(),
        );
        all(
            &[guest_wait::BY_ID, guest_cheer::BY_ID, guest_wince::BY_ID],
            &mut guest::BY_ID.ids(),
        );
    }
}
