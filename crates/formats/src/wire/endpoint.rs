//! What the client and the server both know about a route. The routes are in `endpoints.rs`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Put,
    Patch,
    Delete,
}

impl Method {
    /// The method as HTTP has it, such as `GET`.
    pub fn name(self) -> &'static str {
        ["GET", "POST", "PUT", "PATCH", "DELETE"][self as usize]
    }
}

/// One route of the API. A value of the type holds the parameters of the path and the query.
///
/// The type of a body or an answer says how it travels: `()` is nothing, `String` is plain text
/// such as a replay's code or a CSV file, and any other type is JSON. A client need not tell them
/// apart, because [`write_body`](Self::write_body) and [`read_answer`](Self::read_answer) do.
pub trait Endpoint {
    const METHOD: Method;
    /// The template of the path under `api/v1/`, such as `clubs/{club}`.
    const PATH: &'static str;
    type Body: Serialize;
    type Answer: DeserializeOwned;

    /// The path under `api/v1/`, with its parameters and its query filled in.
    fn path(&self) -> String;

    /// The text to send, or `None` if the route takes no body.
    fn write_body(body: &Self::Body) -> Option<String>;

    /// Reads the body of a successful response. Returns `None` if it is not this route's answer.
    fn read_answer(text: &str) -> Option<Self::Answer>;
}

/// Defines a struct and its [`Endpoint`] for each route, which is written as
///
/// ```text
/// Name { field: Type } = Method "path/{parameter}" [value] ? ["key" = optional value], Body => Answer;
/// ```
///
/// The values are expressions over the fields. The first list fills the path's parameters in order.
macro_rules! endpoints {
    ($(
        $(#[$doc:meta])*
        $name:ident $({ $($field:ident: $type:ty),* })?
            = $method:ident $path:literal $([$($parameter:expr),*])? $(? [$($key:literal = $value:expr),*])?,
            $body:tt => $answer:tt;
    )*) => {$(
        endpoints!(@struct $(#[$doc])* $name $({ $($field: $type),* })?);

        impl Endpoint for $name {
            const METHOD: Method = Method::$method;
            const PATH: &'static str = $path;
            type Body = $body;
            type Answer = $answer;

            fn path(&self) -> String {
                $(let Self { $($field),* } = self;)?
                fill_path(
                    Self::PATH,
                    &[$($(&$parameter),*)?],
                    &[$($(($key, $value.as_ref().map(|value| value as &dyn std::fmt::Display))),*)?],
                )
            }

            endpoints!(@write $body);
            endpoints!(@read $answer);
        }
    )*};
    (@struct $(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name;
    };
    (@struct $(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name { $(pub $field: $type),* }
    };
    (@write ()) => { fn write_body((): &()) -> Option<String> { None } };
    (@write String) => { fn write_body(text: &String) -> Option<String> { Some(text.clone()) } };
    (@write $json:ty) => { fn write_body(body: &$json) -> Option<String> { serde_json::to_string(body).ok() } };
    (@read ()) => { fn read_answer(text: &str) -> Option<()> { text.is_empty().then_some(()) } };
    (@read String) => { fn read_answer(text: &str) -> Option<String> { Some(text.into()) } };
    (@read $json:ty) => { fn read_answer(text: &str) -> Option<$json> { serde_json::from_str(text).ok() } };
}

/// Puts `parameters` into the template in order, and adds the parts of the query that have a value.
pub(super) fn fill_path(
    template: &str,
    parameters: &[&dyn Display],
    query: &[(&str, Option<&dyn Display>)],
) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    let append = |path: &mut String, value: &dyn Display| {
        path.extend(utf8_percent_encode(&value.to_string(), ESCAPED));
    };
    // The pieces alternate between fixed text and the names of parameters.
    let mut fixed_pieces = template.split(['{', '}']).step_by(2);
    let mut path = String::from(fixed_pieces.next().unwrap_or_default());
    for (parameter, fixed) in parameters.iter().zip(fixed_pieces) {
        append(&mut path, parameter);
        path += fixed;
    }
    let mut separator = '?';
    for (key, value) in query {
        if let Some(value) = value {
            path.push(std::mem::replace(&mut separator, '&'));
            path.extend([key, "="]);
            append(&mut path, value);
        }
    }
    path
}
