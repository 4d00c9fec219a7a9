//! The state of online play that every screen may read. The code for online play is a separate
//! download.

use super::{Download, send};
use crate::ui::{El, Watched};
use chefdash_app::Message;
use chefdash_app::online::{AppClient, OnlineMessage};
use chefdash_app::route::Route;
use chefdash_formats::wire::ServerInfo;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Stage;
use std::rc::Rc;

/// A piece of a screen that the online download draws.
pub enum OnlinePart {
    Screen(Route),
    Board(Stage),
    /// The server's answer to the last round, and that round's board.
    Results,
    /// The notice above the tab bar that offers to restore a save that the browser has cleared.
    Notice,
    /// The link from an added pack to the gallery.
    Pack(String),
    /// The offer to use the typed name online too.
    Name,
    /// The button that opens a room with this pack's levels.
    HostRoom(Rc<Pack>),
}

/// The interface through which the page calls the download for playing online and together.
pub trait OnlineScreens {
    /// Draws a part. Returns `None` if the part has nothing to show.
    fn draw(&self, part: &OnlinePart) -> Option<El>;
}

#[derive(Default)]
pub struct Network {
    /// The server's address, once this copy of the game is known to have one.
    pub server: Watched<Option<String>>,
    /// The site's address for other devices, which is used when this page has a loopback address.
    pub invite: Watched<Option<String>>,
    /// Whether the site's operator can open it to the local network from the page.
    pub can_open_lan: Watched<bool>,
    /// What the operator says about the server. It is empty until a screen has asked for it.
    pub server_info: Watched<Rc<ServerInfo>>,
    pub download: Download<&'static dyn OnlineScreens>,
}

/// Has the app run `work` with its client of the server, and waits for the result. `work` runs inside
/// the app's update, so it must not touch the page. Only the online download may call this.
pub async fn with_client<T: 'static>(work: impl AsyncFnOnce(Rc<AppClient>) -> T + 'static) -> T {
    let (sender, receiver) = futures_channel::oneshot::channel();
    send(Message::Online(OnlineMessage::Run(Box::new(|client| {
        Box::pin(async move { _ = sender.send(work(client).await) })
    }))));
    receiver
        .await
        .expect("the app goes online as the online download starts")
}
