//! Looks up the names of things in the player's language. The rules know them only by id.

use crate::state;
use crate::ui::words::{self, Say};
use chefdash_career::progress::Progress;
use chefdash_career::trophies::Trophy;
use chefdash_career::wardrobe::Item;
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::rush::Perk;
use chefdash_rules::modes::tour::Restaurant;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::Order;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_texts::{self as texts, Area, campaign};

/// Returns the area's text for `id`, or else the id itself.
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
    Food: food, |food| food.id;
    Dish: dish, |dish| dish.id();
    Upgrade: upgrade, |upgrade| upgrade.id();
    Perk: perk, |perk| perk.id;
    Restaurant: restaurant, |restaurant| restaurant.id;
    Trophy: trophy, |trophy| trophy.id;
    Item: item, |item| item.id;
}

/// Returns a pack's text in the player's language, if its author or the game has a translation.
pub fn text(text: &Text) -> &str {
    let has = |language| text.0.iter().any(|(tag, _)| tag == language);
    // The built-in packs are written in English and Spanish. Their other translations are among the
    // game's texts.
    let needs_ours = has("en") && has("es") && !has(words::language());
    let ours = needs_ours.then(|| words::current().of_house_pack(text.get("en")));
    ours.flatten()
        .unwrap_or_else(|| text.get(words::language()))
}

/// Returns a food's name for the middle of a sentence. German keeps a noun's capital letter.
pub fn in_sentence(food: &Food) -> String {
    let lower = |letter| match letter {
        // In ASCII and Latin-1, a small letter's code is its capital's plus 32.
        'A'..='Z' | 'À'..='Þ' if words::language() != "de" => char::from(letter as u8 + 32),
        other => other,
    };
    food.name().chars().map(lower).collect()
}

/// Returns the name in a save, which need not be the current one.
pub fn chef(progress: &Progress) -> String {
    progress.name().unwrap_or(words::ROOKIE.t()).into()
}

/// Returns the player's one name: the one that they typed, or else the one that they have online.
pub fn chosen_name() -> Option<String> {
    let (progress, online, server) = (
        state::progress(),
        state::online(),
        state::network().server.get(),
    );
    Some(progress.name().or(online.name(server.as_deref()))?.into())
}

pub fn player() -> String {
    chosen_name().unwrap_or_else(|| words::ROOKIE.t().into())
}

pub fn order<'a>(order: &Order, level: &'a Level) -> &'a str {
    match order.recipe_name(level) {
        Some(name) => text(name),
        None => find(texts::dish::BY_ID, order.kind(level)),
    }
}

pub fn stage(stage: &Stage) -> String {
    level(stage.mode(), &stage.level)
}

pub fn level(mode: Mode, level: &Level) -> String {
    match mode {
        Mode::Campaign => {
            let level_name = campaign::BY_ID.find(&format!("level_{}", level.id));
            level_name.unwrap_or(campaign::EXPO).fill(&[&level.id])
        }
        Mode::Daily => words::DAILY_NUMBER.fill(&[&level.id]),
        Mode::Rush => texts::title::RUSH.t().into(),
        Mode::Truck => texts::title::TRUCK.t().into(),
        Mode::Tour | Mode::Custom => text(&level.name).into(),
    }
}

/// Returns the subtitle of a campaign level whose name is only a number.
pub fn subtitle(mode: Mode, level: &Level) -> Option<&'static str> {
    let subtitle = campaign::BY_ID.find(&format!("subtitle_{}", level.id));
    subtitle.filter(|_| mode == Mode::Campaign).map(Say::t)
}

pub fn pack<'a>(id: &str, pack: &'a Pack) -> &'a str {
    match Mode::of(id) {
        Mode::Campaign => campaign::NAME.t(),
        Mode::Daily | Mode::Rush | Mode::Truck | Mode::Tour | Mode::Custom => text(&pack.name),
    }
}

#[cfg(test)]
mod tests {
    use chefdash_career::{chef_rank::CHEF_RANKS, trophies::TROPHIES, wardrobe::ITEMS};
    use chefdash_rules::content::{pantry::Dish, regulars::REGULARS};
    use chefdash_rules::modes::{
        journey::CHAPTERS, truck::BossRule, truck::EDITIONS, truck::MENUS,
    };
    use chefdash_rules::modes::{rush::PERKS, tour::RESTAURANTS};
    use chefdash_rules::round::upgrades::Upgrade;
    use chefdash_rules::twists::{Attack, TWISTS};
    use chefdash_texts::*;

    #[test]
    fn the_tour_and_the_showcase_are_in_every_language() {
        let showcase =
            chefdash_formats::SHOWCASE.map(|name| chefdash_formats::showcase(name).unwrap());
        let packs = Vec::from_iter(
            chefdash_formats::tour()
                .map(|(_, pack)| pack)
                .chain(showcase)
                .chain([chefdash_formats::guest_stops()]),
        );
        for (language, _) in LANGUAGES {
            let words = Words::built_in(language);
            let levels = packs.iter().flat_map(|pack| &pack.levels);
            let of_levels = levels.flat_map(|level| {
                level
                    .recipes
                    .iter()
                    .flat_map(|recipe| &recipe.name)
                    .chain(&level.note)
                    .chain([&level.name])
            });
            for text in of_levels.chain(packs.iter().map(|pack| &pack.name)) {
                let has = text.0.iter().any(|(tag, _)| tag == *language)
                    || words.of_house_pack(text.get("en")).is_some();
                assert!(has, "{language} lacks {:?}", text.get("en"));
            }
        }
    }

    #[test]
    fn a_food_loses_its_capital_in_a_sentence_but_not_in_german() {
        let cheese = Dish::Burger
            .foods()
            .find(|food| food.id == "cheese")
            .unwrap();
        for (language, wanted) in [("en", "cheese"), ("de", "Käse"), ("ja", "チーズ")] {
            crate::ui::words::set_built_in_language(language, '.');
            assert_eq!(super::in_sentence(cheese), wanted);
        }
    }

    #[test]
    fn everything_with_an_id_has_its_texts() {
        let all = |areas: &[Area], ids: &mut dyn Iterator<Item = &str>| {
            for id in ids {
                assert!(areas.iter().all(|area| area.find(id).is_some()), "{id}");
            }
        };
        let foods = Dish::ALL.into_iter().flat_map(Dish::foods);
        all(&[food::BY_ID], &mut foods.map(|food| food.id));
        all(&[dish::BY_ID], &mut Dish::ALL.iter().map(|dish| dish.id()));
        all(
            &[upgrade::BY_ID],
            &mut Upgrade::ALL.iter().map(|upgrade| upgrade.id()),
        );
        all(&[perk::BY_ID], &mut PERKS.iter().map(|perk| perk.id));
        all(
            &[restaurant::BY_ID],
            &mut RESTAURANTS.iter().map(|restaurant| restaurant.id),
        );
        all(
            &[tour::BY_ID],
            &mut RESTAURANTS.iter().map(|restaurant| restaurant.teaches),
        );
        all(
            &[trophy::BY_ID, trophy_task::BY_ID],
            &mut TROPHIES.iter().map(|trophy| trophy.id),
        );
        all(
            &[gadget::BY_ID],
            &mut EDITIONS
                .iter()
                .flat_map(|edition| edition.gadgets)
                .map(|gadget| gadget.id),
        );
        all(
            &[truck_boss_rule::BY_ID],
            &mut BossRule::ALL.iter().map(|rule| rule.id()),
        );
        let rank_rules = EDITIONS.iter().flat_map(|edition| edition.rank_rules);
        all(
            &[truck_rank_rule::BY_ID],
            &mut rank_rules.map(|rule| rule.id()),
        );
        all(&[truck_menu::BY_ID], &mut MENUS.iter().map(|menu| menu.id));
        all(
            &[chapter::BY_ID, chapter_welcome::BY_ID],
            &mut CHAPTERS.iter().map(|chapter| chapter.room),
        );
        all(
            &[attack::BY_ID, attack_cry::BY_ID, lesson::BY_ID],
            &mut Attack::ALL.iter().map(|attack| attack.id()),
        );
        all(
            &[lesson::BY_ID],
            &mut RESTAURANTS.iter().map(|restaurant| restaurant.teaches),
        );
        all(
            &[twist::BY_ID, twist_gist::BY_ID, twist_line::BY_ID],
            &mut TWISTS.iter().map(|twist| twist.id),
        );
        all(
            &[twist_dial::BY_ID],
            &mut TWISTS
                .iter()
                .flat_map(|twist| twist.dials)
                .map(|dial| dial.id),
        );
        all(
            &[chef_rank::BY_ID],
            &mut CHEF_RANKS.iter().map(|rank| rank.id),
        );
        all(
            &[boss_hurt::BY_ID, boss_desperate::BY_ID, boss_beaten::BY_ID],
            &mut Dish::ALL
                .iter()
                .map(|&dish| crate::widgets::guests::boss(dish).id),
        );
        all(&[item::BY_ID], &mut ITEMS.iter().map(|item| item.id));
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
