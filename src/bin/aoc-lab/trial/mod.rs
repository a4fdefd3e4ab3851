//! One run of the chosen variants on some inputs, from the files to the [`Report`](crate::lab::Report).

pub(crate) mod inputs;
pub(crate) mod machine;
pub(crate) mod record;
pub(crate) mod sources;
