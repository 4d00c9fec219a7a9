//! Telling apart the players in one room or club who have the same name.

use crate::database::Connection;
use crate::queries;
use crate::refusal::Result;
use crate::typed_text::fold;
use chefdash_formats::wire::Member;
use std::collections::HashSet;

/// The names that are in use in a group, folded.
#[derive(Default)]
pub struct TakenNames(HashSet<String>);

impl TakenNames {
    pub fn of<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        Self(names.map(|name| fold(name)).collect())
    }

    /// Takes the name if it is free, and otherwise the first free one of "Sam (2)", "Sam (3)" and so on.
    pub fn take(&mut self, name: &str) -> String {
        let (folded, mut suffix, mut number) = (fold(name), String::new(), 1);
        while !self.0.insert(format!("{folded}{suffix}")) {
            number += 1;
            suffix = format!(" ({number})");
        }
        format!("{name}{suffix}")
    }
}

/// Lists a club's members in the order in which they joined, each under a name of their own.
pub async fn club_members(connection: &mut Connection, club: &str) -> Result<Vec<Member>> {
    let mut members = queries::clubs::members(connection, club).await?;
    let mut taken = TakenNames::default();
    for member in &mut members {
        member.name = taken.take(&member.name);
    }
    Ok(members)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_a_number_does_not_take_another_players_name() {
        let mut taken = TakenNames::default();
        let names = ["Sam", "Sam (3)", "ＳＡＭ", "Sam (2)", "Sam"].map(|name| taken.take(name));
        assert_eq!(
            names,
            ["Sam", "Sam (3)", "ＳＡＭ (2)", "Sam (2) (2)", "Sam (4)"]
        );
    }
}
