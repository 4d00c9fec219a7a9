//! Telling the operator of a score, a name or a pack.

use crate::http::{Body, Player, Routes};
use crate::{Refusal, Result, State, boards, gallery, limits};
use axum::http::StatusCode;
use chefdash_formats::wire::{Report, Subject};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(report))
}

/// Reports something. A player's second report of it changes nothing.
#[utoipa::path(post, path = "/reports", request_body = Report, responses((status = 204)))]
async fn report(
    server: State,
    Player(player): Player,
    Body(sent): Body<Report>,
) -> Result<StatusCode> {
    let [id, reason] = [&sent.id, &sent.reason].map(|text| text.replace(char::is_control, " "));
    if reason.chars().count() > limits::REASON_CHARACTERS {
        return Err(Refusal::invalid(
            "bad_report",
            format!(
                "a reason has at most {} characters",
                limits::REASON_CHARACTERS
            ),
        ));
    }
    let mut write = player.write(&server).await?;
    let subject = match sent.kind {
        Subject::Score => {
            let score = id.parse().unwrap_or(-1);
            boards::visible(&mut write, score, &player.id)
                .await
                .map(|_| score.to_string())?
        }
        Subject::Pack => gallery::listing(&mut write, &id, &player.id).await?.id,
        Subject::Name => {
            let found = row!(write, (String,), "SELECT id FROM players WHERE id = $1", id)?;
            found
                .ok_or_else(|| Refusal::unknown("unknown_player", "there is no such player"))?
                .0
        }
    };
    Refusal::if_full(
        number!(
            write,
            "SELECT COUNT(*) FROM reports WHERE player = $1",
            &player.id
        )?,
        limits::REPORTS,
        "open reports",
    )?;
    run!(
        write,
        "INSERT INTO reports VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
        &player.id,
        sent.kind.id(),
        subject,
        reason,
        server.now()
    )?;
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}
