//! A `live` element is one that is redrawn when the state changes.

use super::{El, el, page, watch};

/// Creates an element whose children are redrawn whenever a value that `draw` read is set. If the
/// focus was inside the element, the focus moves to the control in the same position.
pub fn live(spec: &str, draw: impl Fn() -> Vec<El> + 'static) -> El {
    // This inner function is not generic, so it is compiled once, and not once for each caller.
    fn non_generic(spec: &str, draw: Box<dyn Fn() -> Vec<El>>) -> El {
        let region = el(spec);
        watch({
            let region = region.clone();
            move || {
                let focused = page::focused().filter(|focused| region.contains(focused));
                let place =
                    focused.and_then(|old| region.controls().iter().position(|each| *each == old));
                region.replace(draw());
                if let Some(place) = place {
                    let controls = region.controls();
                    if let Some(control) = controls.get(place).or(controls.last()) {
                        control.focus();
                    }
                }
            }
        });
        region
    }
    non_generic(spec, Box::new(draw))
}
