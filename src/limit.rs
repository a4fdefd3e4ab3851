//! Stated bounds on size and work.

use std::fmt;

use crate::Error;
use crate::text::grouped;

/// An upper bound on some measure of a job. One value both enforces the bound and describes it.
///
/// ```
/// const WIDTH: aoc_lab::Limit = aoc_lab::Limit::new(128, "tiles a row");
/// assert_eq!(WIDTH.to_string(), "128 tiles a row");
/// assert!(WIDTH.decline_past(128).is_ok());
/// assert!(WIDTH.decline_past(129).is_err());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    most: u64,
    measure: &'static str,
}

impl Limit {
    /// Allows up to `most` of `measure`, a plural such as `"steps"`.
    pub const fn new(most: u64, measure: &'static str) -> Self {
        Self { most, measure }
    }

    /// Checks a variant's own limit.
    ///
    /// # Errors
    /// [`Error::Declined`] if `amount` is past the limit.
    pub fn decline_past(self, amount: u128) -> Result<(), Error> {
        self.check(amount).map_err(Error::Declined)
    }

    /// Checks a limit of the whole crate.
    #[doc(hidden)]
    #[inline]
    pub fn refuse_past(self, amount: u128) -> Result<(), Error> {
        self.check(amount).map_err(Error::Refused)
    }

    pub(crate) const fn most(self) -> u64 {
        self.most
    }

    #[inline]
    fn check(self, amount: u128) -> Result<(), String> {
        if amount <= self.most.into() {
            return Ok(());
        }
        Err(format!("the limit is {self}, and this job has {}", grouped(amount)))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", grouped(self.most.into()), self.measure)
    }
}
