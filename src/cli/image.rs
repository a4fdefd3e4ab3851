//! Canvases as PNG and GIF files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use crate::canvas::Canvas;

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

/// Saves `frames` of the same size and inks as `like`, holding one at a time.
pub(super) fn save_gif(
    path: &Path,
    like: &Canvas,
    frames: impl Iterator<Item = io::Result<Canvas>>,
) -> io::Result<()> {
    replace(path, |file| {
        let [width, height] = like.size();
        let mut encoder =
            gif::Encoder::new(file, width, height, &like.palette()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for canvas in frames {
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

/// Makes what `write` writes the content of `path`, wholly or not at all.
///
/// The slow part goes to a file without a name, which vanishes however the process ends. Only the
/// finished bytes get a name, and that is then moved over `path`.
fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // Through a link, the file that it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it exists, and is not a writable file"));
    }

    let mut draft = tempfile::tempfile_in(folder)?;
    let mut buffered = BufWriter::new(&draft);
    write(&mut buffered)?;
    buffered.into_inner()?;
    draft.rewind()?;

    let mut finished = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    io::copy(&mut draft, finished.as_file_mut())?;
    if let Some(old) = old {
        finished.as_file().set_permissions(old.permissions())?;
        finished.as_file().sync_all()?;
    }
    Ok(finished.persist(&path).map(drop)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("old.gif");
        fs::write(&path, "old")?;
        let blank = || Canvas::new(2, 2, 1, &[]).map_err(io::Error::other);
        let frames = [blank(), Err(io::Error::other("full"))];
        assert!(save_gif(&path, &blank()?, frames.into_iter()).is_err());
        assert_eq!(fs::read(&path)?, b"old");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        Ok(())
    }
}
