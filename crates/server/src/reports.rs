//! Reporting a score, a name or a pack to the operator.

use crate::database::Connection;
use crate::http::{Body, Player, Routes, Success};
use crate::node::NodeState;
use crate::refusal::{Refusal, Result};
use crate::{boards, gallery, limits, queries};
use chefdash_formats::wire::endpoints::SendReport;
use chefdash_formats::wire::{ErrorCode, Subject};

pub fn add_routes(routes: &mut Routes) {
    routes.add(send_report, "report", "Reports a score, a name or a pack. A player's second report of the same thing changes nothing.");
}

async fn send_report(
    node: NodeState,
    Player(player): Player,
    Body(report): Body<SendReport>,
) -> Result<Success<SendReport>> {
    let [id, reason] = [&report.id, &report.reason].map(|text| text.replace(char::is_control, " "));
    if reason.chars().count() > limits::REASON_CHARACTERS {
        let message = format!(
            "a reason has at most {} characters",
            limits::REASON_CHARACTERS
        );
        return Err(Refusal::new(ErrorCode::BadReport, message));
    }
    let mut transaction = node.begin_for(&player).await?;
    let subject = stored_id(&mut transaction, report.kind, id, &player.id).await?;
    let reports = queries::reports::count_by(&mut transaction, &player.id).await?;
    Refusal::if_over(reports + 1, limits::REPORTS, "open reports")?;
    let (kind, now) = (report.kind.id(), node.now());
    queries::reports::insert(&mut transaction, &player.id, kind, &subject, &reason, now).await?;
    transaction.commit().await?;
    Ok(Success::new(()))
}

/// Returns the id under which the subject is stored. Refuses one that the reporter cannot see.
async fn stored_id(
    connection: &mut Connection,
    kind: Subject,
    id: String,
    reporter: &str,
) -> Result<String> {
    match kind {
        Subject::Score => {
            let score = id.parse().unwrap_or(-1);
            boards::find_visible_score(connection, score, reporter).await?;
            Ok(score.to_string())
        }
        Subject::Pack => Ok(gallery::find_listing(connection, &id, reporter).await?.id),
        Subject::Name if queries::players::exists(connection, &id).await? => Ok(id),
        Subject::Name => Err(Refusal::unknown_player()),
    }
}
