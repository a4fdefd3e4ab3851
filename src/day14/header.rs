//! The room's size, where an input states it or seems to.

use super::{Robot, Robots, Room};

impl Robots {
    /// A warning if no size was given and this looks like the puzzle's example, which does not
    /// state that its room is smaller.
    pub fn doubt(&self) -> Option<&'static str> {
        let Room { width, height } = Room::EXAMPLE;
        let fits = |robot: Robot| robot.x.start < width && robot.y.start < height;
        (!self.size_given && self.iter().all(fits)).then_some(
            "every robot starts inside 11x7, but the answers are for a room of 101x103; for the \
             puzzle's example, pass --size 11x7 or add the header line \"# 11x7\"",
        )
    }
}
