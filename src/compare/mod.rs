//! Which variants are right, and which is fastest. Nothing here prints.

mod guard;
mod timing;
mod verdict;

pub(crate) use timing::{Contest, Standing};
pub(crate) use verdict::{Outcome, Run, Trial, Verdict};
