//! Canvases as PNG and GIF files.

use std::io::{self, Write};
use std::path::Path;

use aoc_lab::for_the_lab::Canvas;

use crate::files::save::replace;

/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;

pub(super) fn save_png(path: &Path, canvas: &Canvas) -> io::Result<()> {
    replace(path, |file| {
        let [width, height] = canvas.size().map(u32::from);
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(canvas.palette());
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        canvas.pixel_rows().try_for_each(|row| stream.write_all(&row))?;
        stream.finish()?;
        Ok(writer.finish()?)
    })
}

/// Saves `frames`, which share their size and inks, holding one at a time.
pub(super) fn save_gif(
    path: &Path,
    mut frames: impl Iterator<Item = io::Result<Canvas>>,
) -> io::Result<()> {
    replace(path, |file| {
        let Some(first) = frames.next().transpose()? else { return Ok(()) };
        let [width, height] = first.size();
        let mut encoder =
            gif::Encoder::new(file, width, height, &first.palette()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for canvas in [Ok(first)].into_iter().chain(frames) {
            let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
            canvas?.pixel_rows().for_each(|row| pixels.extend(row));
            let frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
            encoder
                .write_frame(&gif::Frame { delay: FRAME_DELAY, ..frame })
                .map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    })
}
