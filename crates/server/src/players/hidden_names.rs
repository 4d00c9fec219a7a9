//! The names that the operator has taken away from a player. The player must be locked.

use super::names;
use crate::database::Transaction;
use crate::queries;
use crate::refusal::{Refusal, Result};
use crate::typed_text::fold;
use chefdash_formats::wire::ErrorCode;

/// Returns the player's hidden names, oldest first.
async fn list(transaction: &mut Transaction, player: &str) -> Result<Vec<String>> {
    let lines = queries::players::hidden_names(transaction, player).await?;
    Ok(lines
        .unwrap_or_default()
        .lines()
        .map(String::from)
        .collect())
}

/// Replaces the player's name with a made-up one, unless an earlier call has done that already.
pub async fn hide(transaction: &mut Transaction, player: &str) -> Result<()> {
    let mut hidden = list(transaction, player).await?;
    let name = queries::players::name(transaction, player).await?;
    let name = name.ok_or_else(Refusal::unknown_player)?;
    if !hidden.is_empty() && names::is_generated_in_english(&name) {
        return Ok(());
    }
    hidden.retain(|earlier| *earlier != name);
    hidden.push(name);
    queries::players::set_hidden_names(transaction, player, &hidden.join("\n")).await?;
    names::store(transaction, player, &names::generated("en")).await
}

/// Gives the player back the name that was hidden last.
pub async fn restore(transaction: &mut Transaction, player: &str) -> Result<()> {
    let mut hidden = list(transaction, player).await?;
    let Some(name) = hidden.pop() else {
        return Ok(());
    };
    queries::players::set_hidden_names(transaction, player, &hidden.join("\n")).await?;
    names::store(transaction, player, &name).await
}

/// Refuses a name that reads the same as one of the player's hidden names.
pub async fn check(transaction: &mut Transaction, player: &str, name: &str) -> Result<()> {
    let (hidden, wanted) = (list(transaction, player).await?, letters_of(name));
    if hidden.iter().any(|hidden| letters_of(hidden) == wanted) {
        return Err(Refusal::new(
            ErrorCode::RudeName,
            "the operator has hidden that name",
        ));
    }
    Ok(())
}

/// Folds a name, and drops its spaces and signs unless it has nothing else.
fn letters_of(name: &str) -> String {
    let folded = fold(name);
    if folded.contains(char::is_alphanumeric) {
        folded.replace(|letter: char| !letter.is_alphanumeric(), "")
    } else {
        folded.replace(' ', "")
    }
}
