//! Building the sides of a comparison: the working tree, and what `--against` names.
