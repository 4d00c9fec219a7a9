//! Where the player is, kept in the address's fragment so that Back, reload and static hosts work.

use chefdash_formats::link::percent_decode;
use chefdash_rules::modes::{Mode, Stage, campaign, guest_stops};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    /// A pack's map, with a level's card open or not.
    Map {
        pack: String,
        card: Option<u32>,
    },
    Kitchen,
    Results,
    Shop,
    Profile,
    Settings,
    Daily,
    Rush,
    /// The Food Truck. A link to a shared run also has the run's setup id and seed.
    Truck(Option<(u32, u32)>),
    Replays,
    Tour,
    Packs,
    /// A challenge, with its link's code.
    Challenge(String),
    /// A pack that was shared, with its link's code.
    Import(String),
    /// The editor, with the rest of the address, which names a draft and a level.
    Editor(String),
    /// The account, or one of its pages.
    Online(String),
    /// The gallery. If the text is not empty, it is the id or name of one pack.
    Gallery(String),
    Together,
    /// The match that is being played on this device. If the text is not empty, it is the code of a
    /// match to watch.
    Match(String),
    /// A room, with its code. If the text is empty, this is the form for typing one.
    Room(String),
}

const ROUTES_WITHOUT_PARAMETERS: [Route; 12] = [
    Route::Together,
    Route::Home,
    Route::Kitchen,
    Route::Results,
    Route::Shop,
    Route::Profile,
    Route::Settings,
    Route::Daily,
    Route::Rush,
    Route::Replays,
    Route::Tour,
    Route::Packs,
];

impl Route {
    /// The map that shows a pack's levels. The guest stops are on the campaign's.
    pub fn map(pack: &str) -> Self {
        let pack = if pack == guest_stops::ID {
            campaign::ID
        } else {
            pack
        };
        Self::Map {
            pack: pack.into(),
            card: None,
        }
    }

    pub fn card(pack: &str, level: u32) -> Self {
        Self::Map {
            pack: pack.into(),
            card: Some(level),
        }
    }

    /// The screen that a stage is started from.
    pub fn lobby(stage: &Stage) -> Self {
        match stage.mode() {
            Mode::Daily => Self::Daily,
            Mode::Rush => Self::Rush,
            Mode::Truck => Self::Truck(None),
            Mode::Campaign | Mode::Tour | Mode::Custom => Self::map(&stage.pack),
        }
    }

    /// The value of this route's `data-screen` and `data-go` hooks.
    pub fn screen(&self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::Map { .. } => "map",
            Self::Kitchen => "kitchen",
            Self::Results => "results",
            Self::Shop => "shop",
            Self::Profile => "profile",
            Self::Settings => "settings",
            Self::Daily => "daily",
            Self::Rush => "rush",
            Self::Truck(_) => "truck",
            Self::Replays => "replays",
            Self::Tour => "tour",
            Self::Packs => "packs",
            Self::Challenge(_) => "challenge",
            Self::Import(_) => "import",
            Self::Editor(_) => "editor",
            Self::Online(_) => "online",
            Self::Gallery(_) => "gallery",
            Self::Together => "together",
            Self::Match(_) => "match",
            Self::Room(_) => "room",
        }
    }

    pub fn hash(&self) -> String {
        let mut hash = format!("#/{}", self.screen());
        let mut add = |part: &str| hash.extend(["/", part]);
        match self {
            Self::Map { pack, card } => {
                if pack != campaign::ID {
                    add(pack);
                }
                if let Some(level) = card {
                    add(&level.to_string());
                }
            }
            Self::Truck(Some((setup, seed))) => {
                add(&setup.to_string());
                add(&seed.to_string());
            }
            Self::Challenge(rest)
            | Self::Import(rest)
            | Self::Editor(rest)
            | Self::Online(rest)
            | Self::Gallery(rest)
            | Self::Match(rest)
            | Self::Room(rest)
                if !rest.is_empty() =>
            {
                add(rest)
            }
            _ => {}
        }
        hash
    }

    /// Finds a route in pasted text, which may be a link to any copy of the game, or only its fragment.
    pub fn find_in(text: &str) -> Option<Self> {
        let fragment = text[text.find("#/")?..].split_whitespace().next()?;
        Some(Self::parse(fragment)).filter(|route| *route != Self::Home)
    }

    /// An address that names nothing is the home screen.
    pub fn parse(hash: &str) -> Self {
        let path = String::from_utf8(percent_decode(hash)).unwrap_or_else(|_| hash.into());
        let path = path.trim_start_matches(['#', '/']);
        // A chat app may add to a link, as in `#/daily?from=chat` or `#/daily).`, so only the first
        // word names the screen.
        let word = path.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (screen, rest) = path.split_at(word);
        let rest = rest.strip_prefix('/').unwrap_or_default();
        match screen.to_ascii_lowercase().as_str() {
            "map" => {
                // The forms are `map/PACK/LEVEL` and, for the campaign, `map/LEVEL`. The level is
                // optional. A level that is not a valid number becomes 0, which the map treats as
                // its first level.
                let (first, second) = rest.split_once('/').unwrap_or((rest, ""));
                let named = first.starts_with(|letter: char| letter.is_ascii_alphabetic());
                let (pack, level) = if named {
                    (first, second)
                } else {
                    (campaign::ID, first)
                };
                let card = (!level.is_empty()).then(|| level.parse().unwrap_or(0));
                Self::Map {
                    pack: pack.into(),
                    card,
                }
            }
            "truck" => {
                let mut numbers = rest.split(|letter: char| !letter.is_ascii_digit());
                let mut next = || numbers.next()?.parse().ok();
                Self::Truck(next().zip(next()))
            }
            "challenge" => Self::Challenge(rest.into()),
            "import" => Self::Import(rest.into()),
            "editor" => Self::Editor(rest.into()),
            "online" => Self::Online(rest.into()),
            "gallery" => Self::Gallery(rest.into()),
            "match" => Self::Match(rest.into()),
            "room" => Self::Room(rest.into()),
            other => ROUTES_WITHOUT_PARAMETERS
                .into_iter()
                .find(|route| route.screen() == other)
                .unwrap_or(Self::Home),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_route_survives_its_address() {
        let others = [
            Route::map("campaign"),
            Route::card("campaign", 7),
            Route::map("tour-sushi"),
            Route::card("tour-sushi", 2),
            Route::Challenge("AbC-_".into()),
            Route::Import("xyz".into()),
            Route::Truck(None),
            Route::Truck(Some((11, u32::MAX))),
            Route::Editor(String::new()),
            Route::Editor("draft/3".into()),
            Route::Online("invite/AB12-CD34".into()),
            Route::Gallery(String::new()),
            Route::Match(String::new()),
            Route::Room("7KQ2M".into()),
        ];
        for route in ROUTES_WITHOUT_PARAMETERS.into_iter().chain(others) {
            assert_eq!(Route::parse(&route.hash()), route);
        }
    }

    #[test]
    fn a_route_is_found_in_a_whole_message() {
        let message = "Try my run. Play at https://portal.example/game and paste this:\n#/truck/11/7\nHave fun!";
        assert_eq!(Route::find_in(message), Some(Route::Truck(Some((11, 7)))));
        assert_eq!(
            Route::find_in("https://portal.example/game #/nowhere"),
            None
        );
    }

    #[test]
    fn odd_addresses_lead_somewhere() {
        assert_eq!(Route::parse("#/MAP/"), Route::map("campaign"));
        assert_eq!(
            Route::parse("#/map/99999999999"),
            Route::card("campaign", 0)
        );
        assert_eq!(Route::parse("#/nowhere"), Route::Home);
    }

    #[test]
    fn an_address_that_a_chat_escaped_or_added_to_opens() {
        for hash in ["#%2Fchallenge%2FC1x", "#%252fchallenge%252fC1x"] {
            assert_eq!(Route::parse(hash), Route::Challenge("C1x".into()));
        }
        for hash in ["#/daily?from=chat", "#/daily).", "#%2Fdaily"] {
            assert_eq!(Route::parse(hash), Route::Daily);
        }
    }
}
