//! Controls and regions that wait for the server.

use super::net::{Net, describe};
use crate::platform::frames::Alarm;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, fault, hint, live, notice, untracked, watch};
use chefdash_app::online::{Failure, Result};
use chefdash_formats::wire::{Report, Subject};
use chefdash_texts::Phrase;
use chefdash_texts::online::*;
use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

const RETRY_MS: f64 = 5000.0;

type Work<T = ()> = Pin<Box<dyn Future<Output = Result<T>>>>;

/// `None` if the answer cannot be read.
type Draw = Box<dyn Fn(&str) -> Option<Vec<El>>>;

/// Draws what the server has at `path`. It asks again when that changes, after any change of the
/// player's, and while the server is away.
pub fn fetched<T: serde::de::DeserializeOwned>(
    net: &'static Net,
    path: impl Fn() -> String + 'static,
    draw: impl Fn(T) -> Vec<El> + 'static,
) -> El {
    fn boxed(net: &'static Net, path: Box<dyn Fn() -> String>, draw: Draw) -> El {
        let (answer, tries) = (Watched::new(None::<Result<String>>), Watched::new(()));
        let (heard, again, latest) = (answer.clone(), tries.clone(), Rc::new(Cell::new(0)));
        let alarm = Rc::new(Alarm::new(Box::new(move || again.set(()))));
        watch(move || {
            let (path, turn, _) = (path(), latest.get() + 1, (tries.get(), net.changes.get()));
            latest.set(turn);
            let (heard, latest, alarm) = (heard.clone(), latest.clone(), Rc::downgrade(&alarm));
            spawn_local(async move {
                let text = net.client.text("GET", &path, None).await;
                if let Some(alarm) = alarm.upgrade().filter(|_| latest.get() == turn) {
                    if text == Err(Failure::Away) {
                        alarm.set(RETRY_MS);
                    }
                    heard.update(Some(text));
                }
            });
        });
        live("div.stack.fetched", move || match answer.get() {
            None => vec![el("p.muted").text(words::LOADING.t())],
            Some(Ok(text)) => {
                untracked(&|| draw(&text)).unwrap_or_else(|| vec![hint("warning", AWAY.t())])
            }
            Some(Err(failure)) => vec![hint("warning", &describe(&failure))],
        })
    }
    boxed(
        net,
        Box::new(path),
        Box::new(move |text| serde_json::from_str(text).ok().map(&draw)),
    )
}

/// Runs `work` unless `control` is still waiting for the last.
fn run(net: &'static Net, control: &El, work: &dyn Fn() -> Work, done: Box<dyn FnOnce(Result)>) {
    if control.is("[aria-disabled=true]") {
        return;
    }
    control.set_bool("aria-disabled", true);
    let (control, work) = (control.clone(), work());
    spawn_local(async move {
        let outcome = work.await;
        control.set_bool("aria-disabled", false);
        if outcome.is_ok() {
            net.changed();
        }
        done(outcome);
    });
}

fn tell_failure(outcome: Result) {
    if let Err(failure) = outcome {
        notice::toast(&describe(&failure));
    }
}

/// Makes `control` do `work`, once at a time, and say if that fails.
pub fn doing<F: Future<Output = Result> + 'static>(
    net: &'static Net,
    control: El,
    work: impl Fn() -> F + 'static,
) -> El {
    control.on("click", move |event| {
        run(
            net,
            &El::of(event),
            &|| Box::pin(work()),
            Box::new(tell_failure),
        )
    })
}

/// As [`doing`], after asking. `words` are the title, which is the verb too, and the question.
pub fn confirming<F: Future<Output = Result> + 'static>(
    net: &'static Net,
    control: El,
    words: [Phrase; 2],
    work: impl Fn() -> F + 'static,
) -> El {
    let work: Rc<dyn Fn() -> Work> = Rc::new(move || Box::pin(work()));
    control.on("click", move |event| {
        let (control, work) = (El::of(event), work.clone());
        dialog::confirm(words[0].t(), words[1].t(), words[0].t(), move || {
            run(net, &control, &*work, Box::new(tell_failure))
        });
    })
}

/// A field and its button. `words` are their labels.
pub fn form<F: Future<Output = Result> + 'static>(
    net: &'static Net,
    words: [Phrase; 2],
    value: &str,
    work: impl Fn(String) -> F + 'static,
) -> El {
    fn boxed(
        net: &'static Net,
        words: [Phrase; 2],
        value: &str,
        work: Box<dyn Fn(String) -> Work>,
    ) -> El {
        let input = el("input")
            .attr("type", "text")
            .attr("dir", "auto")
            .attr("autocomplete", "off");
        let input = input.attr("spellcheck", "false").attr("value", value);
        let (send, status) = (
            button("", words[1].t())
                .class("small")
                .attr("type", "submit"),
            el("div"),
        );
        let row = el("div.ask").children([
            el("label.name-field")
                .text(words[0].t())
                .child(input.clone()),
            send.clone(),
        ]);
        el("form")
            .children([row, status.clone()])
            .on("submit", move |event| {
                event.prevent_default();
                let (field, status) = (input.clone(), status.clone());
                let show = move |outcome: Result| {
                    field.set_bool("aria-invalid", outcome.is_err());
                    status.replace(outcome.err().map(|own| fault(&describe(&own))));
                };
                run(net, &send, &|| work(input.input().value()), Box::new(show));
            })
    }
    boxed(
        net,
        words,
        value,
        Box::new(move |typed| Box::pin(work(typed))),
    )
}

pub fn small(glyph: &str, label: Phrase, action: &str) -> El {
    button(glyph, label.t())
        .class("small")
        .attr("data-action", action)
}

/// Asks why, and tells the operator.
pub fn report_button(net: &'static Net, label: Phrase, kind: Subject, id: String) -> El {
    small("flag", label, "report").click(move || {
        dialog::open(label.t(), || {
            let id = id.clone();
            let send = form(net, [WHY, SEND], "", move |reason| {
                let report = Report {
                    kind,
                    id: id.clone(),
                    reason,
                };
                async move {
                    net.client.send::<()>("POST", "reports", &report).await?;
                    dialog::close();
                    notice::toast(REPORTED.t());
                    Ok(())
                }
            });
            el("div.stack").children([el("p.muted").text(REPORT_GOES.t()), send])
        })
    })
}
