//! Showing a recovery code, with ways to keep it.

use super::net::Net;
use super::pieces::{confirming, small};
use crate::ui::words::Say;
use crate::ui::{El, button, derived, dialog, el, hint, live};
use crate::widgets::menu::share;
use chefdash_formats::wire::Code;
use chefdash_texts::online::*;
use wasm_bindgen_futures::spawn_local;

pub fn show(net: &'static Net, code: &str) {
    let account = net.client.account().unwrap_or_default();
    let file = format!(
        "{}\n{code}\n",
        CODE_FILE.fill(&[&account.name, &account.server])
    );
    dialog::open(KEEP_CODE.t(), || {
        let file = file.clone();
        let save = button("download", SAVE_CODE.t())
            .attr("data-action", "download")
            .click(move || share::download("chefdash-recovery-code.txt", &file));
        let kept = button("check", CODE_KEPT.t())
            .attr("data-action", "code-kept")
            .click(move || {
                dialog::close();
                spawn_local(net.client.keep_recovery_code(None));
            });
        let copy = share::text_to_copy(KEEP_CODE.t(), code).class("recovery-code");
        if let Some(text) = copy.find("textarea") {
            text.attr("data-code", code).attr("translate", "no");
        }
        el("div.stack").children([
            el("p").text(KEEP_CODE_WHY.t()),
            copy,
            el("div.row").children([save, kept]),
            hint("lock", RECOVERY_HOW.t()),
        ])
    });
}

/// The way back to a code that the player has not said that they have kept.
pub fn reminder(net: &'static Net) -> El {
    let code = derived(|| net.account()?.recovery_code);
    live("div.online-part", move || {
        let reminder = code.get().map(|code| {
            let open = small("lock", KEEP_CODE, "show-code").click(move || show(net, &code));
            el("div.stack").children([
                hint("warning", KEEP_CODE_WHY.t()),
                el("div.row").child(open),
            ])
        });
        Vec::from_iter(reminder)
    })
}

pub fn renew_button(net: &'static Net) -> El {
    let control = small("lock", RECOVERY, "recovery");
    confirming(net, control, [RECOVERY, RECOVERY_ASK], move || async move {
        let Code { code } = net.client.send("POST", "me/recovery", &()).await?;
        net.client.keep_recovery_code(Some(code.clone())).await;
        show(net, &code);
        Ok(())
    })
}
