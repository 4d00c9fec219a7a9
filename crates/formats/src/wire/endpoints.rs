//! Every route of the API. `openapi.json` and the server's handlers say what each one does.

pub use super::endpoint::{Endpoint, Method};

use super::endpoint::fill_path;
use super::*;

/// Every path here is under this one, which is relative to the server's address.
pub const API_ROOT: &str = "api/v1/";

/// Splits a board's name, such as `campaign/1`, into its pack and its level.
fn pack_and_level(board: &str) -> (&str, &str) {
    board.split_once('/').unwrap_or((board, ""))
}

// Players and their devices.
endpoints! {
    ShowServerInfo = Get "server", () => ServerInfo;
    CreatePlayer = Post "players", NewPlayer => Joined;
    /// Succeeds if the server has this player.
    CheckPlayer { player: String } = Get "players/{player}" [player], () => ();
    ShowMe = Get "me", () => Me;
    RenameMe = Patch "me", Naming => Me;
    DeleteMe = Delete "me", () => ();
    /// The answer is a JSON file, which the client saves without reading it.
    DownloadMyData = Get "me/data", () => String;
    AddDevice = Post "devices", NewDevice => Joined;
    RemoveDevice { device: String } = Delete "me/devices/{device}" [device], () => ();
    CreatePairingCode = Post "me/pairing", () => Pairing;
    RenewRecoveryCode = Post "me/recovery", () => Code;
    ListRememberedPlayers = Get "remembered/players", () => Remembered;
    RememberMe = Put "remembered/players", () => ();
    SignInAsRemembered = Post "remembered/players", Comeback => Joined;
}

// Boards and rounds. A `board` is a name such as `campaign/1`.
endpoints! {
    ShowBoard { board: String, class: Option<Class>, club: Option<String> }
        = Get "boards/{pack}/{level}" [pack_and_level(board).0, pack_and_level(board).1]
        ? ["class" = class.map(class_id), "club" = club], () => Board;
    ShowScore { score: i64 } = Get "scores/{score}" [score], () => Ghost;
    ShowOpenDays = Get "open-days", () => OpenDays;
    IssuePermit = Post "tickets", PermitRequest => RoundPermit;
    NoteStretch { permit: String } = Post "tickets/{ticket}/stretches" [permit], Stretch => ();
    /// The body is a replay's code or file.
    SendRound { permit: String } = Put "tickets/{ticket}/replay" [permit], String => Verdict;
    /// The body is a replay's code or file.
    SendRoundWithoutPermit { board: String }
        = Post "boards/{pack}/{level}/replays" [pack_and_level(board).0, pack_and_level(board).1],
        String => Verdict;
}

// Clubs.
endpoints! {
    ListClubs = Get "clubs", () => Clubs;
    CreateClub = Post "clubs", Naming => Club;
    ShowClub { club: String } = Get "clubs/{club}" [club], () => Club;
    CloseClub { club: String } = Delete "clubs/{club}" [club], () => ();
    JoinClub = Post "memberships", Code => Club;
    RenewClubCode { club: String } = Post "clubs/{club}/code" [club], () => Club;
    RemoveMember { club: String, member: String }
        = Delete "clubs/{club}/members/{member}" [club, member], () => ();
    ShowWeek { club: String, week: Option<u32> }
        = Get "clubs/{club}/week" [club] ? ["week" = week], () => Week;
    /// The answer is a CSV file.
    DownloadWeek { club: String, week: Option<u32> }
        = Get "clubs/{club}/week.csv" [club] ? ["week" = week], () => String;
}

// Saves.
endpoints! {
    ShowSaveRevisions { revision: Option<i64> }
        = Get "me/save" ? ["revision" = revision], () => SaveRevisions;
    SyncSave = Post "me/save", SyncRequest => SyncAnswer;
}

// The gallery and reports.
endpoints! {
    BrowsePacks { sort: Option<PackOrder>, search: Option<String>, page: Option<u32> }
        = Get "packs" ? ["sort" = sort.map(PackOrder::id), "q" = search, "page" = page], () => Shelf;
    PublishPack = Post "packs", Publication => Listing;
    ShowPack { pack: String } = Get "packs/{pack}" [pack], () => Listing;
    WithdrawPack { pack: String } = Delete "packs/{pack}" [pack], () => ();
    LikePack { pack: String } = Put "packs/{pack}/like" [pack], () => Listing;
    UnlikePack { pack: String } = Delete "packs/{pack}/like" [pack], () => Listing;
    ShowAuthorsGhost { pack: String, level: u32 }
        = Get "packs/{pack}/ghosts/{level}" [pack, level], () => Ghost;
    SendReport = Post "reports", Report => ();
}

// Rooms.
endpoints! {
    OpenRoom = Post "rooms", NewRoom => RoomCode;
    FindQuickMatch = Post "rooms/quick", NewRoom => RoomCode;
    /// Succeeds if there is a room with this code.
    CheckRoom { code: String } = Get "rooms/{code}" [code], () => ();
    /// A WebSocket, whose messages are in [`crate::room`].
    RoomSocket { code: String } = Get "rooms/{code}/socket" [code], () => ();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_has_its_parameters_and_the_parts_of_its_query_that_are_set() {
        assert_eq!(ShowMe.path(), "me");
        let board = ShowBoard {
            board: "gallery-ab12/3".into(),
            class: Some(Class::Assisted),
            club: None,
        };
        assert_eq!(board.path(), "boards/gallery-ab12/3?class=assisted");
        let week = DownloadWeek {
            club: "c1".into(),
            week: Some(2),
        };
        assert_eq!(week.path(), "clubs/c1/week.csv?week=2");
    }

    #[test]
    fn typed_text_cannot_change_the_route() {
        let search = BrowsePacks {
            sort: None,
            search: Some("é&page=9".into()),
            page: Some(2),
        };
        assert_eq!(search.path(), "packs?q=%C3%A9%26page%3D9&page=2");
        let pack = "a/like".into();
        assert_eq!(ShowPack { pack }.path(), "packs/a%2Flike");
    }

    #[test]
    fn a_body_or_an_answer_is_nothing_or_plain_text_or_json_by_its_type() {
        assert_eq!(ShowMe::write_body(&()), None);
        assert_eq!(SendRound::write_body(&"a\"b".into()).unwrap(), "a\"b");
        let code = Code { code: "X".into() };
        assert_eq!(JoinClub::write_body(&code).unwrap(), r#"{"code":"X"}"#);

        assert_eq!(DeleteMe::read_answer(""), Some(()));
        assert_eq!(DeleteMe::read_answer("<html>"), None);
        assert_eq!(DownloadWeek::read_answer("a,b").unwrap(), "a,b");
        assert_eq!(
            RenewRecoveryCode::read_answer(r#"{"code":"X"}"#),
            Some(code)
        );
    }
}
