//! The rule, on source alone.
