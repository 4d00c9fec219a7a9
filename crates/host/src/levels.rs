//! `chefdash levels`: lists the campaign.

use crate::terminal;
use anyhow::Result;
use chefdash_rules::content::level::{Level, Recipe};
use chefdash_rules::modes::campaign;
use serde::Serialize;
use std::io::Write;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Print JSON, with the recipes
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    id: u32,
    name: &'a str,
    ingredients: Vec<&'a str>,
    target_orders: u32,
    base_time_s: u32,
    recipes: Vec<Vec<&'a str>>,
}

impl<'a> Row<'a> {
    fn new(level: &'a Level) -> Self {
        let layers = |recipe: &Recipe| {
            recipe
                .layers
                .iter()
                .map(|&layer| level.food(layer).id)
                .collect()
        };
        Self {
            id: level.id,
            name: level.name.get("en"),
            ingredients: level.ingredients.iter().map(|food| food.id).collect(),
            target_orders: level.target,
            base_time_s: level.time_s,
            recipes: level.recipes.iter().map(layers).collect(),
        }
    }
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let pack = campaign::pack();
    let rows: Vec<Row> = pack.levels.iter().map(Row::new).collect();
    if options.json {
        return terminal::json(out, &rows);
    }
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    writeln!(out, "Level  {:width$}  Ingredients  Target  Time", "Name")?;
    for row in rows {
        writeln!(
            out,
            "{:5}  {:width$}  {:11}  {:6}  {:2} s",
            row.id,
            row.name,
            row.ingredients.len(),
            row.target_orders,
            row.base_time_s
        )?;
    }
    Ok(())
}
