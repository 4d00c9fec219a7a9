//! Format 2. So far only the save has one: every replay, pack and link can still be written in
//! format 1, which older copies of the game open.

pub mod save;
