//! What the `aoc-lab` binary shares with the days. Like every other hidden item, it is no part of
//! the library's interface, and can change in any release.

pub use crate::canvas::Canvas;
pub use crate::day14::options::room;
pub use crate::input::decode::GIT_CRYPT;
pub use crate::input::impostors::Impostor;
pub use crate::input::line::Line;
pub use crate::input::lines::Lines;
pub use crate::random::Random;
pub use crate::registry::factory::path as factory_path;
pub use crate::registry::picture::ANIMATED;
pub use crate::text::{escaped, grouped, listed, quoted, quoted_at_length};
