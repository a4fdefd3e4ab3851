//! The evidence that verdicts and recorded answers rest on.
