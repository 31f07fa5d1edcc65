//! What `isel select` and `isel why` share, and the ways in which `select` shows its work.

mod baseline;
mod errors;
pub(crate) mod other_target;
mod record;
mod session;
mod text;

pub(crate) use baseline::compare;
pub(crate) use errors::Errors;
pub(crate) use record::{Block, Detail, outermost, select_block};
pub(crate) use session::{Inputs, Session, unknown};
pub(crate) use text::{write_block, write_changes};
