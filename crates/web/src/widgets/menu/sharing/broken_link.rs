//! The panel that stands in for a challenge, a match or a pack whose link cannot be read.

use super::opener::refusal;
use crate::ui::words::Say;
use crate::ui::{El, panel};
use crate::widgets::art;
use chefdash_formats::encoding::Fault;
use chefdash_texts::challenge::BAD_LINK;

pub fn view(faults: &[Fault]) -> El {
    panel("warning", BAD_LINK.t())
        .class("broken-link")
        .child(art::guest("gus", "wince"))
        .children(faults.iter().map(refusal))
}
