//! Joining and leaving, and keeping the save in step.

use super::{Client, Failure, Link, Result};
use chefdash_formats::v2::save::Account;
use chefdash_formats::wire::{Code, Error, Joined, Me, Naming, Sync};

impl<L: Link> Client<L> {
    /// As a new player, with a name that the server makes up.
    pub async fn join(&self) -> Result {
        self.keep(self.send("POST", "players", &Naming { name: None }).await?)
            .await
    }

    /// By a pairing code or a recovery code.
    pub async fn sign_in(&self, code: String) -> Result {
        self.keep(self.send("POST", "devices", &Code { code }).await?)
            .await
    }

    async fn keep(
        &self,
        Joined {
            id, name, token, ..
        }: Joined,
    ) -> Result {
        // Rounds that a removed device could not send are still the player's.
        let old = self
            .account()
            .filter(|own| own.id == id)
            .unwrap_or_default();
        let account = Account {
            server: self.0.server(),
            id,
            name,
            token,
            outbox: old.outbox,
            ..Account::default()
        };
        self.change(move |save, _| {
            save.change_online(&mut |own| own.account = Some(account.clone()))
        })
        .await;
        Ok(())
    }

    /// The player as the server has them, whose name is then noted.
    pub async fn me(&self) -> Result<Me> {
        let me: Me = self.get("me").await?;
        if let Some(account) = self
            .account()
            .filter(|own| own.id == me.id && own.name != me.name)
        {
            let name = me.name.clone();
            self.change(move |save, _| {
                save.change_account(&account.token, &mut |own| own.name.clone_from(&name))
            })
            .await;
        }
        Ok(me)
    }

    /// Deletes `path`, which is this device or the whole player. Progress stays on the device.
    pub async fn leave(&self, path: &str) -> Result {
        match self.order("DELETE", path).await {
            Err(failure) if !failure.is("unknown_token") => return Err(failure),
            _ => {
                self.change(|save, _| save.change_online(&mut |own| own.account = None))
                    .await
            }
        };
        Ok(())
    }

    /// Sends what has changed here, and takes in what has changed elsewhere. True if another device
    /// had reset or replaced the save.
    pub async fn sync(&self) -> Result<bool> {
        let Some(Account { token, .. }) = self.account() else {
            return Ok(false);
        };
        let Some(sent) = self.change(|save, _| save.offer()).await.flatten() else {
            return Ok(false);
        };
        let answer: Sync = match self.send("POST", "me/save", &sent).await {
            // The server has gone back to a backup, so the next try offers it everything.
            Err(failure) if failure.is("start_over") => {
                self.change(move |save, _| {
                    save.change_account(&token, &mut |own| {
                        (own.revision, own.synced) = Default::default()
                    })
                })
                .await;
                return Err(Failure::Away);
            }
            answer => answer?,
        };
        let replaced = answer.replaced;
        match self
            .change(move |save, at| save.take_sync(&token, &sent, &answer, at))
            .await
        {
            Some(true) => Ok(replaced),
            _ => Err(Failure::Refused(Error {
                error: "newer_save".into(),
                message: String::new(),
            })),
        }
    }
}
