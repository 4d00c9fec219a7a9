//! The tickets that let the server time a round.

use super::net::Net;
use crate::state;
use crate::ui::untracked;
use chefdash_app::online::{Result, Stretches};
use chefdash_app::store::board_of;
use chefdash_app::{Effect, Message};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// Asks for a ticket in each countdown, and tells the server when that round's clock stops.
pub fn follow(net: &'static Net) {
    let timed = Rc::new(RefCell::new(None::<(String, Stretches)>));
    state::listen(Rc::new(move |effect| match effect {
        Effect::Enter => {
            timed.take();
            let wanted = state::session(|own| {
                own.awaits_ticket().zip(board_of(
                    own.round.stage(),
                    &untracked::<Rc<_>>(&state::online),
                ))
            });
            let Some((session, board)) =
                wanted.flatten().filter(|_| net.client.account().is_some())
            else {
                return;
            };
            let timed = timed.clone();
            spawn_local(async move {
                let ticket = net.client.ticket(board).await;
                if let Ok(ticket) = ticket
                    && state::session(|own| own.awaits_ticket()) == Some(Some(session))
                {
                    timed.replace(Some((ticket.id, Stretches::default())));
                    state::send(Message::Seeds {
                        session,
                        seed: ticket.seed,
                        grid_seed: ticket.grid_seed,
                    });
                }
            });
        }
        Effect::Show(_) => {
            if let Some((ticket, stretches)) = &mut *timed.borrow_mut()
                && let Some(stretch) = state::session(|own| stretches.follow(&own.round)).flatten()
            {
                let path = format!("tickets/{ticket}/stretches");
                spawn_local(async move {
                    let _untimed_if_it_fails: Result =
                        net.client.send("POST", &path, &stretch).await;
                });
            }
        }
        _ => {}
    }));
}
