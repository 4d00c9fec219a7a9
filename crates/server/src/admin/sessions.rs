//! Sign-in links for the operator's page, and the sessions that they become.

use super::{Operator, not_found};
use crate::limits::{OPERATOR_LINK_MS, OPERATOR_SESSION_MS};
use crate::queries::operator::OperatorSession;
use crate::refusal::{Refusal, Result};
use crate::{queries, secrets};
use chefdash_formats::wire::ErrorCode;

/// The length of a session's id, which is short because people read it in the log. It is no secret.
const ID_LETTERS: usize = 8;

impl Operator<'_> {
    /// Notes where the game is served, so that `admin link` can print a link to that address.
    pub async fn set_server_address(&self, url: &str) -> Result<()> {
        Ok(queries::operator::set_server_address(&mut *self.database.writer().await?, url).await?)
    }

    /// Returns where the server that started last is reached.
    pub async fn server_address(&self) -> Result<Option<String>> {
        Ok(queries::operator::server_address(&mut *self.database.read().await?).await?)
    }

    /// Makes a sign-in link to the server at `address`. Its secret is in its fragment, which reaches
    /// neither a proxy's log nor a chat app that fetches a preview.
    pub async fn create_link(&self, address: &str) -> Result<String> {
        let (id, secret) = (secrets::id(), secrets::token());
        let (hash, expires) = (secrets::hash(&secret), self.now + OPERATOR_LINK_MS);
        let mut writer = self.database.writer().await?;
        queries::operator::insert_link(&mut writer, &id[..ID_LETTERS], &hash, self.now, expires)
            .await?;
        Ok(format!(
            "{}/operator/#{secret}",
            address.trim_end_matches('/')
        ))
    }

    /// Uses up a link's secret, and returns the secret of its session.
    pub(crate) async fn use_link(&self, link_secret: &str) -> Result<String> {
        let secret = secrets::token();
        let [link_hash, session_hash] = [link_secret, &secret].map(secrets::hash);
        let expires = self.now + OPERATOR_SESSION_MS;
        let mut writer = self.database.writer().await?;
        if queries::operator::use_link(&mut writer, &link_hash, &session_hash, self.now, expires)
            .await?
            == 0
        {
            let message = "that link has been used, or has expired";
            return Err(Refusal::new(ErrorCode::UnknownLink, message));
        }
        Ok(secret)
    }

    /// Lists the sessions and the unused links that have not expired, oldest first.
    pub async fn sessions(&self) -> Result<Vec<OperatorSession>> {
        Ok(queries::operator::sessions(&mut *self.database.read().await?, self.now).await?)
    }

    /// Ends the sessions and links whose ids start with this text.
    pub async fn end_session(&self, id_start: &str) -> Result<()> {
        let mut sessions = self.sessions().await?;
        sessions.retain(|session| !id_start.is_empty() && session.id.starts_with(id_start));
        if sessions.is_empty() {
            return Err(not_found(ErrorCode::UnknownSession, "session", id_start));
        }
        for session in sessions {
            queries::operator::delete_session(&mut *self.database.writer().await?, &session.id)
                .await?;
        }
        Ok(())
    }

    /// Ends every session and link, which turns the page off.
    pub async fn end_all_sessions(&self) -> Result<()> {
        Ok(queries::operator::delete_all_sessions(&mut *self.database.writer().await?).await?)
    }
}
