//! The rectangle that frames the picture.

pub(super) const WIDTH: u32 = 31;
pub(super) const HEIGHT: u32 = 33;
/// The number of tiles on the outline.
pub(super) const LENGTH: usize = 2 * (WIDTH + HEIGHT - 2) as usize;

/// The outline's tiles, counted from its top left corner.
pub(super) fn tiles() -> impl Iterator<Item = (u32, u32)> {
    let rows = (0..WIDTH).flat_map(|x| [(x, 0), (x, HEIGHT - 1)]);
    rows.chain((1..HEIGHT - 1).flat_map(|y| [(0, y), (WIDTH - 1, y)]))
}
