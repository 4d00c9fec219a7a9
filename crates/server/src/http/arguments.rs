//! The types that a handler can take as arguments, and what each adds to `openapi.json`.

use super::{Account, Address, Body, FileBody, MemoryShare, Player, Visitor};
use crate::node::NodeState;
use crate::refusal::Result;
use axum::Extension;
use axum::extract::{Path, Query};
use axum::http::HeaderMap;
use chefdash_formats::wire::endpoints::Endpoint;
use serde_json::{Map, Value, json};
use utoipa::openapi::path::ParameterIn;
use utoipa::{IntoParams, PartialSchema, ToSchema};

#[derive(Default)]
pub enum Token {
    #[default]
    Unused,
    Optional,
    Required,
}

/// What a handler's arguments say about its route.
#[derive(Default)]
pub struct Signature {
    pub token: Token,
    /// The schema of each parameter in the path, in order.
    pub path: Vec<Value>,
    pub query: Vec<Value>,
    pub body: Option<Value>,
    /// Whether every field of the body is optional, so that the body may be left out.
    pub is_body_optional: bool,
    /// The named schemas that the route refers to.
    pub schemas: Map<String, Value>,
}

impl Signature {
    /// Records the schema of `T` and of every type in it, and returns a reference to the schema.
    pub fn refer_to<T: ToSchema>(&mut self) -> Value {
        let mut schemas = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut schemas);
        for (name, schema) in schemas {
            self.schemas.insert(name, json!(schema));
        }
        json!({"$ref": format!("#/components/schemas/{}", T::name())})
    }
}

/// An argument that a handler of the endpoint `E` can take.
pub trait Argument<E> {
    fn describe(_signature: &mut Signature) {}
}

impl<E> Argument<E> for NodeState {}
impl<E> Argument<E> for MemoryShare {}
impl<E> Argument<E> for HeaderMap {}
impl<E> Argument<E> for Address {}
impl<E> Argument<E> for Result<Account> {}
impl<E, T> Argument<E> for Extension<T> {}

impl<E> Argument<E> for Account {
    fn describe(signature: &mut Signature) {
        signature.token = Token::Required;
    }
}

impl<E> Argument<E> for Player {
    fn describe(signature: &mut Signature) {
        signature.token = Token::Required;
    }
}

impl<E> Argument<E> for Visitor {
    fn describe(signature: &mut Signature) {
        signature.token = Token::Optional;
    }
}

impl<E> Argument<E> for Path<String> {
    fn describe(signature: &mut Signature) {
        signature.path = vec![json!(String::schema())];
    }
}

impl<E> Argument<E> for Path<i64> {
    fn describe(signature: &mut Signature) {
        signature.path = vec![json!(i64::schema())];
    }
}

impl<E, First: PartialSchema, Second: PartialSchema> Argument<E> for Path<(First, Second)> {
    fn describe(signature: &mut Signature) {
        signature.path = vec![json!(First::schema()), json!(Second::schema())];
    }
}

impl<E, T: IntoParams> Argument<E> for Query<T> {
    fn describe(signature: &mut Signature) {
        let parameters = T::into_params(|| Some(ParameterIn::Query));
        signature.query = parameters
            .iter()
            .map(|parameter| json!(parameter))
            .collect();
    }
}

/// A body is an argument only for its own endpoint, so a handler cannot read another one's.
impl<E: Endpoint<Body: ToSchema>, const LIMIT: usize> Argument<E> for Body<E, LIMIT> {
    fn describe(signature: &mut Signature) {
        signature.body = Some(signature.refer_to::<E::Body>());
        signature.is_body_optional = json!(E::Body::schema()).get("required").is_none();
    }
}

impl<E: Endpoint<Body = String>> Argument<E> for FileBody {
    fn describe(signature: &mut Signature) {
        signature.body = Some(json!({"type": "object"}));
    }
}
