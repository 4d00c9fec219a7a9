//! The modules of a folder import one way, and the server's SQL stays in its bottom layers.

use chefdash_architecture::{SourceFile, source_files};

/// The order of the modules in one folder. A module may import only those that are listed before it.
///
/// The folder's own `mod.rs` or `lib.rs` is above them all, so they may not import its items. To
/// allow that for one item, list the item's name as a layer.
struct Layers {
    crate_name: &'static str,
    /// The folder under `src`, such as `rooms`. An empty string stands for `src` itself.
    folder: &'static str,
    /// The names of the modules, from the bottom up, separated by spaces.
    order: &'static str,
    /// The layers whose own modules may not import each other.
    separate: &'static [&'static str],
    /// The modules of those layers that may import their siblings all the same, because their job
    /// is to gather several into one download.
    gatherers: &'static [&'static str],
}

const WEB: Layers = Layers {
    crate_name: "web",
    folder: "",
    order: "platform ui state widgets kitchen screens shell",
    separate: &["screens"],
    gatherers: &["online_download", "rounds_download"],
};

const SERVER: Layers = Layers {
    crate_name: "server",
    folder: "",
    order: "calendar log_rate typed_text secrets
            database queries
            refusal limits activity batch clock config node http
            pack_texts players
            boards clubs rounds saves gallery
            accounts admin backups operator_page reports upkeep
            rooms
            router",
    separate: &[],
    gatherers: &[],
};

const ROOMS: Layers = Layers {
    crate_name: "server",
    folder: "rooms",
    order: "match_formats room clock memory sockets registry task lease relay greeting opening",
    separate: &[],
    gatherers: &[],
};

const FORMATS: Layers = Layers {
    crate_name: "formats",
    folder: "",
    order: "encoding pack replay matches save link export wire room class_report",
    separate: &[],
    gatherers: &[],
};

const STORE: Layers = Layers {
    crate_name: "app",
    folder: "store",
    order: "save tabs recovery sync transactions chefs",
    separate: &[],
    gatherers: &[],
};

const ALL: &[Layers] = &[WEB, SERVER, ROOMS, FORMATS, STORE];

impl Layers {
    /// Returns the part of `path` that is inside the folder, or `None` if the path is outside it.
    fn inside<'a>(&self, path: &'a [String]) -> Option<&'a [String]> {
        let folder = Vec::from_iter(self.folder.split_terminator('/').map(String::from));
        path.strip_prefix(&folder[..])
    }

    fn height(&self, name: &str) -> Option<usize> {
        self.order
            .split_whitespace()
            .position(|layer| layer == name)
    }

    fn violations(&self, file: &SourceFile) -> Vec<String> {
        let Some([layer, child @ ..]) = self.inside(&file.module) else {
            return Vec::new();
        };
        let name = format!("{}::{}", self.crate_name, file.module.join("::"));
        let Some(height) = self.height(layer) else {
            return vec![format!("{name} is in no layer")];
        };
        let is_allowed = |import: &[String]| match (self.inside(import), child) {
            (Some([other, sibling, ..]), [child, ..])
                if other == layer && self.separate.contains(&layer.as_str()) =>
            {
                sibling == child || self.gatherers.contains(&child.as_str())
            }
            (Some([other, ..]), _) => self.height(other).is_some_and(|other| other <= height),
            (Some([]), _) => false,
            (None, _) => true,
        };
        let forbidden = file
            .imports()
            .into_iter()
            .filter(|import| !is_allowed(import));
        forbidden
            .map(|import| format!("{name} imports crate::{}", import.join("::")))
            .collect()
    }
}

#[test]
fn each_layer_imports_only_those_below_it() {
    let mut violations = Vec::new();
    for layers in ALL {
        let files = source_files(layers.crate_name);
        let in_folder = files
            .iter()
            .filter(|file| layers.inside(&file.module).is_some());
        assert!(
            in_folder.count() > 1,
            "{}/{} has no modules",
            layers.crate_name,
            layers.folder
        );
        violations.extend(files.iter().flat_map(|file| layers.violations(file)));
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn the_check_finds_each_way_of_reaching_up_or_across() {
    for (layers, module, code, expected) in [
        (WEB, "ui::dialog", "use crate::{platform, state};", 1),
        (WEB, "widgets", "super::kitchen::view();", 1),
        (
            WEB,
            "screens::map::card",
            "use super::super::shop::Ware;",
            1,
        ),
        (
            WEB,
            "screens::map::card",
            "use super::trail; crate::widgets::art::x();",
            0,
        ),
        (
            SERVER,
            "players",
            "use crate::{http::{Body, Reply as R}, boards::*};",
            1,
        ),
        (SERVER, "players", "use crate::Server;", 1),
        (SERVER, "players", "use super::*;", 1),
        (SERVER, "players", "mod tests { use super::*; }", 0),
        (SERVER, "unlisted", "", 1),
        (
            ROOMS,
            "rooms::formats::race",
            "use crate::rooms::sockets::Socket;",
            1,
        ),
        (
            ROOMS,
            "rooms::task",
            "use super::room::Room; use crate::node::Node;",
            0,
        ),
    ] {
        let file = SourceFile {
            module: module.split("::").map(String::from).collect(),
            code: code.into(),
        };
        assert_eq!(layers.violations(&file).len(), expected, "{module}: {code}");
    }
}

#[test]
fn the_servers_sql_is_only_in_its_queries_and_its_database() {
    let signs = [
        "SELECT ",
        "INSERT ",
        "UPDATE ",
        "DELETE FROM",
        "sqlx::query",
    ];
    let mut layers_with_sql = Vec::new();
    for file in source_files("server") {
        if signs.iter().any(|sign| file.code.contains(sign)) {
            layers_with_sql.push(file.module.first().cloned().unwrap_or_default());
        }
    }
    layers_with_sql.sort();
    layers_with_sql.dedup();
    assert_eq!(layers_with_sql, ["database", "queries"]);
}
