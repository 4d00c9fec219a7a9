//! The table of routes, from which both the router and `openapi.json` are made.
//!
//! A handler names its endpoint in its return type, as in `Result<Success<ShowClub>>`. The method, the
//! path and the types of the body and the answer all come from that endpoint.

use super::arguments::{Argument, Signature, Token};
use super::success::{Success, is_csv, is_empty};
use crate::node::Node;
use crate::refusal::Result;
use axum::Router;
use axum::http::StatusCode;
use axum::routing::{MethodFilter, on};
use chefdash_formats::wire::endpoints::{Endpoint, Method};
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::any::TypeId;
use std::sync::Arc;
use utoipa::ToSchema;

/// A function that answers with the answer of the endpoint `E`, and whose arguments all suit `E`.
pub trait Handles<E, Arguments> {
    fn status() -> StatusCode;
    fn signature() -> Signature;
}

macro_rules! handlers_with_arguments {
    ($(($($argument:ident),*))*) => {$(
        impl<E, F, Fut, const STATUS: u16, $($argument),*> Handles<E, ($($argument,)*)> for F
        where
            E: Endpoint<Answer: Serialize + 'static>,
            F: FnOnce($($argument),*) -> Fut,
            Fut: Future<Output = Result<Success<E, STATUS>>>,
            $($argument: Argument<E>),*
        {
            fn status() -> StatusCode {
                Success::<E, STATUS>::status()
            }

            fn signature() -> Signature {
                let mut signature = Signature::default();
                $($argument::describe(&mut signature);)*
                signature
            }
        }
    )*};
}

handlers_with_arguments!((A1, A2)(A1, A2, A3)(A1, A2, A3, A4)(A1, A2, A3, A4, A5));

/// The parts of `openapi.json` that come from the routes.
#[derive(Default)]
pub struct Description {
    pub paths: Map<String, Value>,
    pub schemas: Map<String, Value>,
}

#[derive(Default)]
pub struct Routes {
    pub router: Router<Arc<Node>>,
    pub description: Description,
}

impl Routes {
    /// Adds a route. Generated clients name their functions after `operation_id`, so it must not
    /// change once it is released.
    ///
    /// # Panics
    /// If the handler does not take the endpoint's body, or all the parameters of its path.
    pub fn add<E, H, Arguments, T>(&mut self, handler: H, operation_id: &str, summary: &str)
    where
        E: Endpoint<Body: 'static, Answer: ToSchema + 'static>,
        H: Handles<E, Arguments> + axum::handler::Handler<T, Arc<Node>>,
        T: 'static,
    {
        self.add_outside_openapi::<E, _, _>(handler);
        let mut signature = H::signature();
        let takes_body = !is_empty::<E::Body>();
        assert_eq!(
            signature.body.is_some(),
            takes_body,
            "the body of {operation_id}"
        );
        let responses = responses(H::status(), answer_content::<E>(&mut signature));
        let operation =
            json!({"operationId": operation_id, "summary": summary, "responses": responses});
        self.description
            .add(E::METHOD, E::PATH, operation, signature);
    }

    /// Adds a route that OpenAPI cannot describe, such as a WebSocket.
    pub fn add_outside_openapi<E: Endpoint, H, T: 'static>(&mut self, handler: H)
    where
        H: axum::handler::Handler<T, Arc<Node>>,
    {
        let method = match E::METHOD {
            Method::Get => MethodFilter::GET,
            Method::Post => MethodFilter::POST,
            Method::Put => MethodFilter::PUT,
            Method::Patch => MethodFilter::PATCH,
            Method::Delete => MethodFilter::DELETE,
        };
        let router = std::mem::take(&mut self.router);
        self.router = router.route(&format!("/{}", E::PATH), on(method, handler));
    }
}

/// Describes the endpoint's answer by its content type. Returns `None` if it has no answer.
fn answer_content<E: Endpoint<Answer: ToSchema + 'static>>(
    signature: &mut Signature,
) -> Option<Value> {
    if is_empty::<E::Answer>() {
        None
    } else if is_csv::<E>() {
        Some(json!({"text/csv": {"schema": {"type": "string"}}}))
    } else if TypeId::of::<E::Answer>() == TypeId::of::<String>() {
        Some(json_content(&json!({"type": "object"})))
    } else {
        Some(json_content(&signature.refer_to::<E::Answer>()))
    }
}

fn json_content(schema: &Value) -> Value {
    json!({"application/json": {"schema": schema}})
}

fn responses(status: StatusCode, content: Option<Value>) -> Value {
    let mut success = json!({"description": status.canonical_reason()});
    if let Some(content) = content {
        success["content"] = content;
    }
    let error = json_content(&json!({"$ref": "#/components/schemas/Error"}));
    json!({status.as_str(): success, "default": {"description": "A refusal", "content": error}})
}

impl Description {
    fn add(&mut self, method: Method, path: &str, mut operation: Value, signature: Signature) {
        let names = Vec::from_iter(path.split(['{', '}']).skip(1).step_by(2));
        assert_eq!(
            signature.path.len(),
            names.len(),
            "the parameters of {path}"
        );
        let mut parameters = signature.query;
        for (name, schema) in names.into_iter().zip(signature.path) {
            parameters
                .push(json!({"name": name, "in": "path", "required": true, "schema": schema}));
        }
        if !parameters.is_empty() {
            operation["parameters"] = parameters.into();
        }
        if let Some(schema) = signature.body {
            operation["requestBody"] =
                json!({"required": !signature.is_body_optional, "content": json_content(&schema)});
        }
        match signature.token {
            Token::Unused => operation["security"] = json!([{}]),
            Token::Optional => operation["security"] = json!([{}, {"token": []}]),
            // The document as a whole requires a token.
            Token::Required => {}
        }
        let operations = self.paths.entry(format!("/{path}")).or_insert(Value::Null);
        operations[method.name().to_ascii_lowercase()] = operation;
        self.schemas.extend(signature.schemas);
    }
}
