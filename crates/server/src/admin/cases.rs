//! What the operator has to review: the things that players have reported, and the held scores.

use super::Operator;
use crate::boards::level::read_stored_pack;
use crate::database::Connection;
use crate::queries::reports::{CaseRow, Reason};
use crate::refusal::Result;
use crate::{pack_texts, queries};
use chefdash_formats::ReplayFile;
use chefdash_formats::link::Challenge;
use chefdash_formats::wire::Subject;
use chefdash_rules::round::Replay;
use serde::Serialize;
use std::collections::BTreeMap;

/// A case shows at most this many different reasons.
const REASONS: i64 = 200;
const HELD_REASON: &str = "no hand keeps its pace";

/// A reported score, name or pack, or a held score, with all that is needed to judge it.
#[derive(Debug, Serialize)]
pub struct Case {
    pub kind: String,
    pub id: String,
    /// The id and the name of the player whose score, name or pack it is.
    pub player: String,
    pub name: String,
    /// The list of a score, or the name of a pack in each language as a JSON object.
    pub what: String,
    /// One line that says what the thing is.
    pub title: String,
    /// When the first open report, or the held score, was sent.
    pub sent: i64,
    pub reports: i64,
    /// The reason that was given most often.
    pub reason: String,
    pub reasons: Vec<Reason>,
    /// Every text of a pack.
    pub texts: Vec<PackText>,
    /// The code of a score's replay.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub replay: String,
    /// A score's round, or the author's round on each level of a pack.
    pub rounds: Vec<RoundToWatch>,
}

#[derive(Debug, Serialize)]
pub struct PackText {
    pub place: String,
    pub language: String,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct RoundToWatch {
    pub level: u32,
    /// The fragment that shows the round, when it is added to the game's address.
    pub link: String,
    pub summary: String,
}

impl RoundToWatch {
    fn of(name: &str, code: &str) -> Option<Self> {
        let replay = Replay::from_code(code).ok()?;
        let round = replay.play();
        let (outcome, pace) = (round.outcome(), round.score().time_per_tap());
        let mut summary = format!(
            "Orders: {}. Mistakes: {}.",
            outcome.orders, outcome.mistakes
        );
        summary.extend(pace.map(|pace| format!(" Time for a tap: {} ms.", pace.0)));
        let (level, name) = (replay.stage.level.id, name.into());
        let link = format!("#/challenge/watch/{}", Challenge { name, replay }.code());
        Some(Self {
            level,
            link,
            summary,
        })
    }
}

/// Returns a pack's names, which are stored as a JSON object, in the order of their languages.
pub(super) fn pack_names(stored: &str) -> BTreeMap<String, String> {
    serde_json::from_str(stored).unwrap_or_default()
}

/// Returns a pack's English name, or else the first that it has.
pub(super) fn pack_name(stored: &str) -> String {
    let mut names = pack_names(stored);
    names
        .remove("en")
        .or(names.into_values().next())
        .unwrap_or_default()
}

impl Operator<'_> {
    /// Lists the oldest `limit` things that have open reports.
    pub async fn reports(&self, limit: i64) -> Result<Vec<Case>> {
        let mut connection = self.database.read().await?;
        let mut cases = Vec::new();
        for row in queries::reports::reported_cases(&mut connection, limit).await? {
            let mut case = Case::of(row);
            case.reasons =
                queries::reports::reasons(&mut connection, &case.kind, &case.id, REASONS).await?;
            case.reason = case
                .reasons
                .first()
                .map(|reason| reason.text.clone())
                .unwrap_or_default();
            if case.kind == Subject::Pack.id() {
                case.add_pack(&mut connection).await?;
            }
            cases.push(case);
        }
        Ok(cases)
    }

    /// Lists the oldest `limit` scores that are held because they were too fast for a person.
    pub async fn held(&self, limit: i64) -> Result<Vec<Case>> {
        let rows = queries::reports::held_cases(&mut *self.database.read().await?, limit).await?;
        let held = |row| Case {
            reason: HELD_REASON.into(),
            ..Case::of(row)
        };
        Ok(rows.into_iter().map(held).collect())
    }
}

impl Case {
    fn of(row: CaseRow) -> Self {
        let CaseRow {
            kind,
            id,
            player,
            name,
            what,
            replay,
            reports,
            sent,
        } = row;
        let title = if kind == Subject::Pack.id() {
            pack_name(&what)
        } else if kind == Subject::Name.id() {
            name.clone()
        } else {
            what.clone()
        };
        Self {
            rounds: Vec::from_iter(RoundToWatch::of(&name, &replay)),
            kind,
            id,
            player,
            name,
            what,
            title,
            sent,
            reports,
            replay,
            reason: String::new(),
            reasons: Vec::new(),
            texts: Vec::new(),
        }
    }

    async fn add_pack(&mut self, connection: &mut Connection) -> Result<()> {
        let Some(pack) = queries::operator::pack_contents(connection, &self.id).await? else {
            return Ok(());
        };
        for (place, text) in pack_texts::of_pack(&read_stored_pack(&pack.file)?) {
            self.texts
                .extend(text.0.iter().map(|(language, text)| PackText {
                    place: place.clone(),
                    language: language.clone(),
                    text: text.clone(),
                }));
        }
        let proofs: BTreeMap<u32, String> = serde_json::from_str(&pack.proofs)?;
        self.rounds = proofs
            .values()
            .filter_map(|code| RoundToWatch::of(&self.name, code))
            .collect();
        Ok(())
    }
}
