//! Format 2. Its files have format 1's layout, with more that they can name. Its codes name stages,
//! twists and inputs by tag, so that new ones fit. Whatever format 1 can hold is still written in
//! that, which older copies of the game open.

pub(crate) mod code;
pub mod save;
