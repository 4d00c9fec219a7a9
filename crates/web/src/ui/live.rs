//! Regions that follow the state.

use super::{El, el, page, watch};

/// An element whose children are drawn anew when what `draw` read is set. Focus inside it moves to
/// the control that takes the same place.
pub fn live(spec: &str, draw: impl Fn() -> Vec<El> + 'static) -> El {
    fn boxed(spec: &str, draw: Box<dyn Fn() -> Vec<El>>) -> El {
        let region = el(spec);
        let filled = region.clone();
        watch(move || {
            let focused = page::focused().filter(|focused| filled.contains(focused));
            let place =
                focused.and_then(|old| filled.controls().iter().position(|each| *each == old));
            filled.replace(draw());
            if let Some(place) = place {
                let controls = filled.controls();
                if let Some(control) = controls.get(place).or(controls.last()) {
                    control.focus();
                }
            }
        });
        region
    }
    boxed(spec, Box::new(draw))
}
