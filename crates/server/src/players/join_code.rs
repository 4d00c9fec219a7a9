//! A closed server, which only those who know its join code may join or open a room on.

use super::guesses;
use crate::http::{Address, Success};
use crate::node::{Node, NodeState};
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use chefdash_formats::wire::endpoints::ShowServerInfo;
use chefdash_formats::wire::{ErrorCode, ServerInfo};

#[derive(Clone, Copy, PartialEq)]
pub enum CodeIsFor {
    /// A club's code will do for this too, because its owner has invited whoever has it.
    Joining,
    OpeningRoom,
}

pub async fn show_server_info(node: NodeState, _: Address) -> Result<Success<ShowServerInfo>> {
    Ok(Success::new(ServerInfo {
        needs_join_code: node.config.join_code.is_some(),
        contact: node.config.contact.clone(),
        notice: node.config.notice.clone(),
    }))
}

/// Succeeds if the server is open, or if the `typed` code is right. Wrong codes are counted against
/// the hash of the sender's `address`.
pub async fn check(
    node: &Node,
    address: &str,
    typed: Option<&str>,
    purpose: CodeIsFor,
) -> Result<()> {
    let Some(join_code) = &node.config.join_code else {
        return Ok(());
    };
    let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else {
        return Err(Refusal::new(
            ErrorCode::NoJoinCode,
            "this server is closed; send its join_code",
        ));
    };
    // The prefix keeps this count apart from that of the same address's wrong pairing codes.
    let (guesser, now) = (format!("join {address}"), node.now());
    let mut transaction = node.database.begin().await?;
    guesses::count(&mut transaction, &guesser, limits::WRONG_JOIN_CODES, now).await?;
    let mut is_right = join_code.matches(typed);
    if !is_right && purpose == CodeIsFor::Joining {
        let club_code = secrets::normalise_code(typed);
        is_right = queries::clubs::invites_newcomers(&mut transaction, &club_code, now).await?;
    }
    if is_right {
        guesses::accept(&mut transaction, &guesser).await?;
    }
    transaction.commit().await?;
    if !is_right {
        return Err(Refusal::new(
            ErrorCode::WrongJoinCode,
            "that is not this server's join code",
        ));
    }
    Ok(())
}
