//! Packs and levels as the bits of a code.
//!
//! What is read here is a draft. It becomes a level by way of the JSON reader, so that a link is
//! held to the same rules as a file.

use super::*;
use crate::encoding::code::{CodeWriter, MATCH, PACK, Reader};
use chefdash_rules::content::level::{Ingredient, Level, MAX_TILES, Recipe};
use chefdash_rules::content::pantry::{Dish, PANTRY};
use chefdash_rules::content::text::Text;

/// The widths, in bits, of an ingredient and of a small number.
const INGREDIENT_BITS: u32 = 4;
const SMALL_BITS: u32 = 4;
// These are starting widths. A larger number still fits, as `CodeWriter::number` explains.
const FOOD_BITS: u32 = 5;
const SECONDS_BITS: u32 = 6;
/// These languages are written as their index. Any other is written as the next number, followed by
/// its code as text.
const LANGUAGES: [&str; 2] = ["en", "es"];

pub fn write(pack: &Pack) -> String {
    let mut out = CodeWriter::default();
    write_text(&mut out, Some(&pack.name));
    out.count(pack.levels.len());
    for level in &pack.levels {
        write_text(&mut out, level.note.as_ref());
        write_level(&mut out, level);
    }
    out.finish(PACK)
}

/// Reads exactly one pack's code.
pub fn read(code: &str) -> Result<Pack, Vec<Fault>> {
    let mut code = Reader::open(code)?;
    match code.kind {
        PACK => {}
        MATCH => return Err(Fault::from(Cause::IsAMatch).into()),
        _ => return Err(Fault::from(Cause::IsAReplay).into()),
    }
    let draft = read_draft(&mut code)?;
    code.finish()?;
    // The draft is read again as a file, so that the size limit applies to what the code unpacks to.
    Pack::read(draft.to_json().as_bytes())
}

fn read_draft(code: &mut Reader) -> Result<Pack, Fault> {
    let mut pack = Pack {
        name: read_text(code)?.unwrap_or_default(),
        levels: Vec::new(),
    };
    for _ in 0..code.count("levels", MAX_LEVELS)? {
        let note = read_text(code)?;
        pack.levels.push(Level {
            note,
            ..read_level(code)?
        });
    }
    Ok(pack)
}

/// Writes all of a level but its note, which a replay does not need.
pub fn write_level(out: &mut CodeWriter, level: &Level) {
    out.number(level.id, SMALL_BITS);
    write_text(out, Some(&level.name));
    out.count(level.dish as usize);
    match level.word_list() {
        // A level with no ingredients is a word level.
        Some(list) => {
            out.count(0);
            word_codes::write(out, list);
        }
        None => write_recipes(out, level),
    }
    out.number(level.target, SMALL_BITS);
    out.number(level.time_s, SECONDS_BITS);
    twist_codes::write(out, level.twists);
}

fn write_recipes(out: &mut CodeWriter, level: &Level) {
    out.count(level.ingredients.len());
    for food in &level.ingredients {
        out.number(food.number() as u32, FOOD_BITS);
    }
    out.count(level.recipes.len());
    for recipe in &level.recipes {
        write_text(out, recipe.name.as_ref());
        out.count(recipe.layers.len());
        for layer in &recipe.layers {
            out.bits(layer.0.into(), INGREDIENT_BITS);
        }
    }
}

pub fn read_level(code: &mut Reader) -> Result<Level, Fault> {
    let mut level = Level {
        id: code.number(SMALL_BITS)?,
        name: read_text(code)?.unwrap_or_default(),
        dish: *Dish::ALL
            .get(code.number(3)? as usize)
            .ok_or(Cause::NewerCode)?,
        ..Level::blank()
    };
    match code.count("ingredients", MAX_TILES)? {
        0 if code.format >= FORMAT_OF_WORDS => level.set_words(word_codes::read(code)?),
        ingredients => read_recipes(code, ingredients, &mut level)?,
    }
    level.target = code.number(SMALL_BITS)?;
    level.time_s = code.number(SECONDS_BITS)?;

    level.twists = match code.format {
        1 => twist_codes::read_format_1(code)?,
        _ => twist_codes::read(code)?,
    };
    if format_of(&level) <= code.format {
        Ok(level)
    } else {
        Err(Cause::NewerCode.into())
    }
}

fn read_recipes(code: &mut Reader, ingredients: usize, level: &mut Level) -> Result<(), Fault> {
    for _ in 0..ingredients {
        let food = PANTRY.get(code.number(FOOD_BITS)? as usize);
        level.ingredients.push(food.ok_or(Cause::NewerCode)?);
    }
    for _ in 0..code.count("recipes", MAX_RECIPES)? {
        let mut recipe = Recipe {
            name: read_text(code)?,
            layers: Vec::new(),
        };
        for _ in 0..code.count("layers", MAX_LAYERS)? {
            recipe
                .layers
                .push(Ingredient(code.bits(INGREDIENT_BITS)? as u8));
        }
        level.recipes.push(recipe);
    }
    Ok(())
}

fn write_text(out: &mut CodeWriter, text: Option<&Text>) {
    let versions = text.map_or(&[][..], |text| &text.0);
    out.count(versions.len());
    for (language, words) in versions {
        let known = LANGUAGES.iter().position(|known| known == language);
        out.number(known.unwrap_or(LANGUAGES.len()) as u32, 1);
        if known.is_none() {
            out.text(language);
        }
        out.text(words);
    }
}

fn read_text(code: &mut Reader) -> Result<Option<Text>, Fault> {
    let mut text = Text::default();
    for _ in 0..code.count("languages", MAX_LANGUAGES)? {
        let language = match LANGUAGES.get(code.number(1)? as usize) {
            Some(&known) => known.into(),
            None => code.text("language", MAX_NAME)?,
        };
        text.0.push((language, code.text("text", MAX_NOTE)?));
    }
    Ok(Some(text).filter(|text| !text.0.is_empty()))
}
