//! Judging, timing and shrinking of variants that take text. Nothing here prints or knows a puzzle.
//!
//! An [`Entrant`] is a variant that a worker can run. A [`Trial`] is what some entrants replied on
//! one input, and who is right. A [`Ranking`] orders entrants by time.

mod entrant;
mod order;
mod ranking;
mod shrink;
mod timing;
mod trial;

pub(crate) use entrant::{Entrant, Lab, Outcome, Reply};
pub(crate) use order::Order;
pub(crate) use ranking::{Place, Ranking};
pub(crate) use shrink::{Shrunk, Validator};
pub(crate) use trial::{Authority, Trial, Verdict, is_same};
