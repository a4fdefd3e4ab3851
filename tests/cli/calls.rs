//! How solvers are called: as their project calls them, or as their types leave no doubt.
