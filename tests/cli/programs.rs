//! Solvers that print their answers.
