//! Joining a server, coming back to it, and leaving it.

use super::{Client, Link, Result};
use chefdash_formats::v2::save::SyncState;
use chefdash_formats::wire::{Comeback, Joined, Me, Member, Naming, NewDevice, Remembered};

/// The one route that a browser sends its cookies to.
const REMEMBERED: &str = "remembered/players";

impl<L: Link> Client<L> {
    /// As a new player, with a name that the server makes up.
    pub async fn join(&self) -> Result {
        self.keep(self.send("POST", "players", &Naming { name: None }).await?)
            .await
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

    /// By a pairing code or a recovery code. If this is another player's only device, that player's
    /// scores, clubs and packs come along.
    pub async fn sign_in(&self, code: String) -> Result {
        // The old player's save is deleted with them, so this device must have all of it first.
        self.fetch_whole_save().await?;
        let leaves = self.account().is_some();
        self.keep(
            self.send("POST", "devices", &NewDevice { code, leaves })
                .await?,
        )
        .await
    }

    /// Asks the server for a cookie, which outlasts the browser's storage.
    pub async fn be_remembered(&self) -> Result {
        self.order("PUT", REMEMBERED).await
    }

    /// The players that this browser has cookies for.
    pub async fn remembered(&self) -> Result<Vec<Member>> {
        Ok(self.get::<Remembered>(REMEMBERED).await?.players)
    }

    /// Signs in as one of the remembered players.
    pub async fn come_back(&self, player: String) -> Result {
        self.keep(self.send("POST", REMEMBERED, &Comeback { player }).await?)
            .await
    }

    async fn keep(&self, joined: Joined) -> Result {
        let server = self.link.server();
        self.retry_refused();
        self.change(move |save, _| save.add_account(&server, joined))
            .await;
        Ok(())
    }

    /// Holds on to a code until the player says that they have kept it, which `None` stands for.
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
        let server = self.link.server();
        for account in self.link.online().accounts.joined.clone() {
            if !may_have_moved(&account.server, &server, &self.link.origin()) {
                continue;
            }
            match self.order("GET", &format!("players/{}", account.id)).await {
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
                Err(failure) if failure.is("unknown_player") => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    /// The player as the server has them, whose name is then noted.
    pub async fn me(&self) -> Result<Me> {
        let me: Me = self.get("me").await?;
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

    /// Deletes `path`, which is this device or the whole player. Progress stays on the device.
    pub async fn leave(&self, path: &str) -> Result {
        let Some(account) = self.account() else {
            return Ok(());
        };
        match self.order("DELETE", path).await {
            Err(failure) if !failure.is("unknown_token") => return Err(failure),
            _ => {
                self.change(move |save, _| save.remove_account(&account.token))
                    .await
            }
        };
        Ok(())
    }
}

/// Such as `https://example.org`. `None` for an address that is relative to the page.
fn origin_of(address: &str) -> Option<&str> {
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split('/').next()?;
    Some(&address[..scheme.len() + "://".len() + host.len()])
}

/// A server under another origin could claim to know any player, so an account never moves there.
fn may_have_moved(from: &str, to: &str, page_origin: &str) -> bool {
    Some(origin_of(from).unwrap_or(page_origin)) == origin_of(to)
}
