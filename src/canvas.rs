//! A picture as a grid of tiles, in no image format.

use anstyle::AnsiColor;

use crate::{Error, Limit};

const SIDE: Limit = Limit::new(u16::MAX as u64, "pixels a side");
const PIXELS: Limit = Limit::new(100_000_000, "pixels a picture");

/// How one kind of tile looks.
#[derive(Clone, Copy, PartialEq)]
pub struct Ink {
    /// The colour in an image file.
    pub rgb: [u8; 3],
    /// The colour on a terminal.
    pub ansi: AnsiColor,
    /// A letter that marks the tile on a terminal, so that it shows without colour too.
    pub letter: Option<char>,
}

/// The colour of a blank tile in an image file.
const BACKGROUND: [u8; 3] = [15, 15, 35];

pub struct Canvas {
    /// Of two inks on one tile, the later in this list is seen.
    inks: &'static [Ink],
    /// 0 for a blank tile, and otherwise the number of its ink, from 1.
    tiles: Vec<u8>,
    width: usize,
    /// The pixels for each side of a tile.
    scale: u16,
}

impl Canvas {
    /// A blank canvas of `width` by `height` tiles, unless it is empty or too large at `scale`.
    pub fn new(width: u64, height: u64, scale: u16, inks: &'static [Ink]) -> Result<Self, Error> {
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
        Ok(Self { inks, tiles: vec![0; (width * height) as usize], width: width as usize, scale })
    }

    pub fn paint(&mut self, x: usize, y: usize, ink: Ink) {
        let tile = &mut self.tiles[y * self.width..][..self.width][x];
        let number = self.inks.iter().position(|&known| known == ink).map_or(0, |index| index + 1);
        *tile = (number as u8).max(*tile);
    }

    /// The ink with this number, or nothing for a blank tile.
    pub fn ink(&self, number: u8) -> Option<Ink> {
        self.inks.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// The red, green and blue of each number in turn.
    pub fn palette(&self) -> Vec<u8> {
        [BACKGROUND].into_iter().chain(self.inks.iter().map(|ink| ink.rgb)).flatten().collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles.chunks(self.width)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u16; 2] {
        [self.width, self.tiles.len() / self.width].map(|side| side as u16 * self.scale)
    }

    /// The rows of pixels, each pixel the number of its ink.
    pub fn pixel_rows(&self) -> impl Iterator<Item = Vec<u8>> {
        let scale = usize::from(self.scale);
        self.rows().flat_map(move |row| {
            let pixels = row.iter().flat_map(|&ink| std::iter::repeat_n(ink, scale));
            std::iter::repeat_n(pixels.collect(), scale)
        })
    }
}
