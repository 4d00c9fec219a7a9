//! Shows a recovery code, with ways to keep it.

use super::controls::{confirm_and_run, small};
use super::net::Net;
use crate::state::with_client;
use crate::ui::words::Say;
use crate::ui::{El, button, derived, dialog, el, hint, live, notice, panel, untracked};
use crate::widgets::menu::sharing::share;
use chefdash_texts::online::*;
use wasm_bindgen_futures::spawn_local;

/// Draws the code, with buttons to copy it, to save it, and to confirm that it is kept.
fn ways_to_keep(net: &'static Net, code: &str) -> El {
    let account = net.peek_account().unwrap_or_default();
    let file = format!(
        "{}\n{code}\n",
        CODE_FILE.fill(&[&account.name, &account.server])
    );
    let save = button("download", SAVE_CODE.t())
        .attr("data-action", "save-code")
        .click(move || share::download("chefdash-recovery-code.txt", &file));
    let kept = button("check", CODE_KEPT.t())
        .attr("data-action", "code-kept")
        .click(move || {
            dialog::close();
            spawn_local(with_client(async |client| {
                client.keep_recovery_code(None).await
            }));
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
}

fn open_dialog(net: &'static Net, code: &str) {
    net.has_just_joined.update(false);
    dialog::open(KEEP_CODE.t(), || ways_to_keep(net, code));
}

/// Greets a new player and shows their recovery code. If they joined in a dialog, a new dialog
/// shows it. Otherwise the screen does.
pub fn welcome(net: &'static Net) {
    let account = net.peek_account().unwrap_or_default();
    let greeting = WELCOME.fill(&[&account.name]);
    if dialog::top().is_none_or(|top| top.find("[data-action=join-online]").is_none()) {
        net.has_just_joined.update(true);
        return notice::toast(&greeting);
    }
    dialog::close();
    let code = account.recovery_code.unwrap_or_default();
    dialog::open(&greeting, || {
        el("div.stack").children([el("b").text(KEEP_CODE.t()), ways_to_keep(net, &code)])
    });
}

/// Draws the recovery code at the top of the screen, from the moment of joining until the player
/// keeps the code or moves on.
pub fn after_joining(net: &'static Net) -> El {
    net.has_just_joined.update(false);
    let code = derived(|| {
        net.account()?
            .recovery_code
            .filter(|_| net.has_just_joined.get())
    });
    live("div.online-part", move || {
        let Some(code) = code.get() else {
            return Vec::new();
        };
        let content = untracked(&|| panel("lock", KEEP_CODE.t()).child(ways_to_keep(net, &code)));
        // The Join button had the focus and is gone. Focusing the code also scrolls to it.
        let copy = content.find("[autofocus]");
        spawn_local(async move {
            if let Some(copy) = copy {
                copy.focus();
            }
        });
        vec![content.class("just-joined")]
    })
}

/// Draws a button that shows the code again, until the player has confirmed that it is kept.
pub fn reminder(net: &'static Net) -> El {
    let code = derived(|| {
        net.account()?
            .recovery_code
            .filter(|_| !net.has_just_joined.get())
    });
    live("div.online-part", move || {
        let reminder = code.get().map(|code| {
            let open = small("lock", KEEP_CODE, "show-code").click(move || open_dialog(net, &code));
            el("div.stack").children([
                hint("warning", CODE_NOT_KEPT.t()),
                el("div.row").child(open),
            ])
        });
        Vec::from_iter(reminder)
    })
}

pub fn renew_button(net: &'static Net) -> El {
    let control = small("lock", RECOVERY, "recovery").click(|| net.has_just_joined.update(false));
    confirm_and_run(control, [RECOVERY, RECOVERY_ASK], move || async move {
        let code = with_client(async |client| client.renew_recovery_code().await).await?;
        open_dialog(net, &code);
        Ok(())
    })
}
