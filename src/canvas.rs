//! A picture as a grid of tiles, in no image format.

use crate::{Error, Limit};

const SIDE: Limit = Limit::new(u16::MAX as u64, "pixels a side");
const PIXELS: Limit = Limit::new(100_000_000, "pixels a picture");

/// What a tile shows. Of two in one place, the greater is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ink {
    Blank,
    Trap,
    Robot,
    Trail,
    Knot,
    Head,
    Start,
}

pub(crate) struct Canvas {
    tiles: Vec<Ink>,
    width: usize,
    /// The pixels for each side of a tile.
    scale: u16,
}

impl Canvas {
    /// A blank canvas of `width` by `height` tiles, unless it is empty or too large at `scale`.
    pub(crate) fn new(width: u64, height: u64, scale: u16) -> Result<Self, Error> {
        let [across, down] = [width, height].map(|side| u128::from(side) * u128::from(scale));
        let advice = if scale > 1 { "lower --scale, or draw less" } else { "draw less" };
        SIDE.refuse_past(across.max(down))
            .and_then(|()| PIXELS.refuse_past(across * down))
            .map_err(|error| {
                Error::Refused(format!("the picture is too large: {error}; {advice}"))
            })?;
        if width == 0 || height == 0 {
            return Err(Error::Refused("a picture needs at least one row".to_owned()));
        }
        Ok(Self {
            tiles: vec![Ink::Blank; (width * height) as usize],
            width: width as usize,
            scale,
        })
    }

    pub(crate) fn paint(&mut self, x: usize, y: usize, ink: Ink) {
        let tile = &mut self.tiles[y * self.width..][..self.width][x];
        *tile = ink.max(*tile);
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Ink]> {
        self.tiles.chunks(self.width)
    }

    /// The width and height in pixels.
    pub(crate) fn size(&self) -> [u16; 2] {
        [self.width, self.tiles.len() / self.width].map(|side| side as u16 * self.scale)
    }

    /// The rows of pixels, each pixel the number of its ink.
    pub(crate) fn pixel_rows(&self) -> impl Iterator<Item = Vec<u8>> {
        let scale = usize::from(self.scale);
        self.rows().flat_map(move |row| {
            let pixels = row.iter().flat_map(|&ink| std::iter::repeat_n(ink as u8, scale));
            std::iter::repeat_n(pixels.collect(), scale)
        })
    }
}
