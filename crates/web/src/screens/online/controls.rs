//! Controls and regions that wait for the server.

use super::net::{self, Net, describe};
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, dialog, el, error_message, hint, keep_until_redraw, live, notice,
    untracked, watch,
};
use chefdash_app::Effect;
use chefdash_app::online::{OnlineEffect, OnlineMessage, Query, QueryId, Result};
use chefdash_formats::wire::endpoints::{Endpoint, SendReport};
use chefdash_formats::wire::{Report, Subject};
use chefdash_texts::Phrase;
use chefdash_texts::online::*;
use std::pin::Pin;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

type Work = Pin<Box<dyn Future<Output = Result>>>;

/// Draws the body of an answer. Returns `None` if the body cannot be read.
type Draw = Box<dyn Fn(&str) -> Option<Vec<El>>>;

/// Draws the server's answer to `endpoint`, and draws it again whenever the app has a new one.
pub fn fetched<E: Endpoint<Body = ()>>(
    net: &'static Net,
    endpoint: impl Fn() -> E + 'static,
    draw: impl Fn(E::Answer) -> Vec<El> + 'static,
) -> El {
    fetched_text(
        net.new_query_id(),
        Box::new(move || Query::of(&endpoint())),
        Box::new(move |text| E::read_answer(text).map(&draw)),
    )
}

fn fetched_text(id: QueryId, query: Box<dyn Fn() -> Query>, draw: Draw) -> El {
    let answer = Watched::new(None);
    state::listen(Rc::new({
        let answer = answer.clone();
        move |effect| match effect {
            Effect::Online(OnlineEffect::Fetched(answered, text)) if *answered == id => {
                answer.update(Some(text.clone()));
            }
            _ => {}
        }
    }));
    watch(move || net::send(OnlineMessage::Watch(id, query())));
    keep_until_redraw(Box::new(UnwatchOnDrop(id)));
    live("div.stack.fetched", move || match answer.get() {
        None => vec![el("p.muted").text(words::LOADING.t())],
        Some(Ok(text)) => {
            untracked(&|| draw(&text)).unwrap_or_else(|| vec![hint("warning", AWAY.t())])
        }
        Some(Err(failure)) => vec![hint("warning", &describe(&failure))],
    })
}

struct UnwatchOnDrop(QueryId);

impl Drop for UnwatchOnDrop {
    fn drop(&mut self) {
        // A region can be dropped while the app is borrowed, so the message is sent a moment later.
        let id = self.0;
        spawn_local(async move { net::send(OnlineMessage::Unwatch(id)) });
    }
}

/// Runs `work`, unless `control` is still waiting for its previous work to finish.
fn run(control: &El, work: &dyn Fn() -> Work, done: Box<dyn FnOnce(Result)>) {
    if control.is("[aria-disabled=true]") {
        return;
    }
    control.set_bool("aria-disabled", true);
    let (control, work) = (control.clone(), work());
    spawn_local(async move {
        let outcome = work.await;
        control.set_bool("aria-disabled", false);
        if outcome.is_ok() {
            net::send(OnlineMessage::Refresh);
        }
        done(outcome);
    });
}

fn tell_failure(outcome: Result) {
    if let Err(failure) = outcome {
        notice::toast(&describe(&failure));
    }
}

/// Makes a click on `control` run `work`, and shows a toast if it fails. Clicks are ignored while
/// it runs.
pub fn run_on_click<F: Future<Output = Result> + 'static>(
    control: El,
    work: impl Fn() -> F + 'static,
) -> El {
    control.on("click", move |event| {
        run(&El::of(event), &|| Box::pin(work()), Box::new(tell_failure))
    })
}

/// Works like [`run_on_click`], but asks first. `words` holds the dialog's title, which also labels
/// its button, and the question.
pub fn confirm_and_run<F: Future<Output = Result> + 'static>(
    control: El,
    words: [Phrase; 2],
    work: impl Fn() -> F + 'static,
) -> El {
    let work: Rc<dyn Fn() -> Work> = Rc::new(move || Box::pin(work()));
    control.on("click", move |event| {
        let (control, work) = (El::of(event), work.clone());
        dialog::confirm(words[0].t(), words[1].t(), words[0].t(), move || {
            run(&control, &*work, Box::new(tell_failure))
        });
    })
}

/// Draws a text field with a submit button. `words` holds the field's label and then the button's.
/// Submitting runs `work` with the typed text, and a failure is shown under the field.
pub fn form<F: Future<Output = Result> + 'static>(
    words: [Phrase; 2],
    value: &str,
    work: impl Fn(String) -> F + 'static,
) -> El {
    // This inner function is not generic, so it is compiled once, and not once for each caller.
    fn non_generic(words: [Phrase; 2], value: &str, work: Box<dyn Fn(String) -> Work>) -> El {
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
                    status.replace(
                        outcome
                            .err()
                            .map(|failure| error_message(&describe(&failure))),
                    );
                };
                run(&send, &|| work(input.input().value()), Box::new(show));
            })
    }
    non_generic(words, value, Box::new(move |typed| Box::pin(work(typed))))
}

/// Draws a small button. `action` is the value of its `data-action` page hook.
pub fn small(glyph: &str, label: Phrase, action: &str) -> El {
    button(glyph, label.t())
        .class("small")
        .attr("data-action", action)
}

/// Draws a button that asks for a reason, and sends a report to the server's operator.
pub fn report_button(label: Phrase, kind: Subject, id: String) -> El {
    small("flag", label, "report").click(move || {
        dialog::open(label.t(), || {
            let id = id.clone();
            let send = form([WHY, SEND], "", move |reason| {
                let report = Report {
                    kind,
                    id: id.clone(),
                    reason,
                };
                async move {
                    net::call(SendReport, report).await?;
                    dialog::close();
                    notice::toast(REPORTED.t());
                    Ok(())
                }
            });
            el("div.stack").children([el("p.muted").text(REPORT_GOES.t()), send])
        })
    })
}
