//! Joining a server, coming back to it, and leaving it.

use super::{Client, Result, Transport};
use chefdash_formats::save::SyncState;
use chefdash_formats::wire::endpoints::*;
use chefdash_formats::wire::{
    Comeback, ErrorCode, Joined, Me, Member, Naming, NewDevice, NewPlayer,
};

impl<T: Transport> Client<T> {
    /// Joins as a new player, with a name that the server makes up. Only a closed server needs a code.
    pub async fn join(&self, join_code: Option<String>) -> Result {
        self.join_as(None, join_code).await
    }

    /// Works like [`Client::join`], but under `name` if there is one. The player must have agreed
    /// to show that name.
    pub async fn join_as(&self, name: Option<String>, join_code: Option<String>) -> Result {
        let new_player = NewPlayer { name, join_code };
        let joined = self.call(&CreatePlayer, &new_player).await?;
        self.keep_account(joined).await;
        Ok(())
    }

    /// Whether entering another player's code here would leave this player with no device.
    pub async fn is_only_device(&self) -> Result<bool> {
        if self.account().is_none() {
            return Ok(false);
        }
        match self.me().await {
            Ok(me) => Ok(me.devices.len() == 1 && !me.banned),
            Err(failure) if failure.shuts_out() => Ok(false),
            Err(failure) => Err(failure),
        }
    }

    /// Signs in with a pairing code or a recovery code. If this is another player's only device,
    /// that player's scores, clubs and packs come along.
    pub async fn sign_in(&self, code: String) -> Result {
        // The old player's save is deleted with them, so this device must have all of it first.
        self.fetch_whole_save().await?;
        let leaves = self.account().is_some();
        let joined = self.call(&AddDevice, &NewDevice { code, leaves }).await?;
        self.keep_account(joined).await;
        Ok(())
    }

    /// Looks for an account that this browser had before. It first checks whether the site has
    /// moved. With no account, it then returns the players whom the server's cookies remember. With
    /// an account, it asks the server to set such a cookie, and returns an empty list.
    pub async fn find_ways_back(&self) -> Result<Vec<Member>> {
        self.find_moved_account().await?;
        // A browser sends the cookie only over HTTPS, and only to the page's own origin.
        let (origin, server) = (self.transport.origin(), self.transport.server());
        if !origin.starts_with("https:") || !server.starts_with(&format!("{origin}/")) {
            return Ok(Vec::new());
        }
        if self.account().is_some() {
            self.call(&RememberMe, &()).await?;
            return Ok(Vec::new());
        }
        Ok(self.call(&ListRememberedPlayers, &()).await?.players)
    }

    /// Signs in as one of the remembered players.
    pub async fn come_back(&self, player: String) -> Result {
        let joined = self.call(&SignInAsRemembered, &Comeback { player }).await?;
        self.keep_account(joined).await;
        Ok(())
    }

    async fn keep_account(&self, joined: Joined) {
        let server = self.transport.server();
        self.retry_refused();
        self.change(move |save, _| save.add_account(&server, joined))
            .await;
    }

    /// Replaces the recovery code, and holds on to the new one until the player has kept it.
    pub async fn renew_recovery_code(&self) -> Result<String> {
        let code = self.call(&RenewRecoveryCode, &()).await?.code;
        self.keep_recovery_code(Some(code.clone())).await;
        Ok(code)
    }

    /// Stores a recovery code until the player says that they have kept it. Passing `None` forgets
    /// it.
    pub async fn keep_recovery_code(&self, code: Option<String>) {
        self.change_account(move |account| account.recovery_code.clone_from(&code))
            .await;
    }

    /// Finds the account of a site that has moved to another path, or whose address an earlier
    /// release did not note. The token is sent only after the server has said that it has this
    /// player's id, which is public.
    pub async fn find_moved_account(&self) -> Result {
        if self.account().is_some() {
            return Ok(());
        }
        let server = self.transport.server();
        for account in self.transport.online().accounts.joined.clone() {
            if !may_have_moved(&account.server, &server, &self.transport.origin()) {
                continue;
            }
            let player = account.id.clone();
            match self.call(&CheckPlayer { player }, &()).await {
                Ok(()) => {
                    self.change(move |save, _| {
                        save.change_account(&account.token, &mut |moved| {
                            // The new address may be another server that was started from a backup.
                            if origin_of(&moved.server).is_some() {
                                moved.sync = SyncState::default();
                            }
                            moved.server.clone_from(&server)
                        })
                    })
                    .await;
                    break;
                }
                Err(failure) if failure.is(ErrorCode::UnknownPlayer) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    /// Fetches the player from the server, and stores their name if it has changed.
    pub async fn me(&self) -> Result<Me> {
        let me = self.call(&ShowMe, &()).await?;
        if self
            .account()
            .is_some_and(|account| account.id == me.id && account.name != me.name)
        {
            let name = me.name.clone();
            self.change_account(move |account| account.name.clone_from(&name))
                .await;
        }
        Ok(me)
    }

    /// Renames the player on the server, and gives their chef on this device the same name.
    pub async fn rename(&self, name: String) -> Result {
        self.call(&RenameMe, &Naming { name: Some(name) }).await?;
        let Me { name, .. } = self.me().await?;
        self.change(move |save, at| {
            // The server counts a name's characters, and the save its bytes. A name that is too
            // long for the save is still the player's name online.
            _ = save.change_progress(at, |progress| progress.rename(&name));
        })
        .await;
        Ok(())
    }

    /// Calls the route that deletes this device or the whole player, and then forgets the account.
    /// The progress stays on the device.
    pub async fn leave(&self, deletion: &impl Endpoint<Body = ()>) -> Result {
        let Some(account) = self.account() else {
            return Ok(());
        };
        match self.call(deletion, &()).await {
            Err(failure) if !failure.is(ErrorCode::UnknownToken) => return Err(failure),
            _ => {
                self.change(move |save, _| save.remove_account(&account.token))
                    .await
            }
        };
        Ok(())
    }
}

/// The origin of an address, such as `https://example.org`. Returns `None` for an address that is
/// relative to the page.
fn origin_of(address: &str) -> Option<&str> {
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split('/').next()?;
    Some(&address[..scheme.len() + "://".len() + host.len()])
}

/// A server under another origin could claim to know any player, so an account never moves there.
fn may_have_moved(from: &str, to: &str, page_origin: &str) -> bool {
    Some(origin_of(from).unwrap_or(page_origin)) == origin_of(to)
}
