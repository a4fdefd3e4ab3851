//! Where a picture is saved.

use std::ops::Range;
use std::path::{self, Path};
use std::{fs, io};

use aoc_lab::for_the_lab::Canvas;

use super::image;
use crate::Error;
use crate::files::{Source, save};
use crate::text::{cannot, shown};

/// The file or folder that `--output` names.
pub(crate) struct Output<'a> {
    pub(super) path: &'a Path,
    kind: FileKind,
    /// The input, which must not be written over.
    source: &'a Source,
}

enum FileKind {
    Png,
    Gif,
    /// One PNG for each of these seconds, named by it.
    Folder(Range<u64>),
}

impl<'a> Output<'a> {
    pub(crate) fn at(
        path: &'a Path,
        frames: Option<Range<u64>>,
        source: &'a Source,
    ) -> Result<Self, Error> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        let extension = path.extension().filter(|_| !is_folder).map(|e| e.to_ascii_lowercase());
        let kind = match (extension, frames) {
            (Some(extension), _) if extension == "gif" => Ok(FileKind::Gif),
            (Some(extension), None) if extension == "png" => Ok(FileKind::Png),
            (None, Some(seconds)) => Ok(FileKind::Folder(seconds)),
            (_, Some(_)) => Err("with --frames, expected a .gif file or a folder"),
            (_, None) => Err("expected a .png or .gif file, or with --frames a folder"),
        };
        let kind = kind.map_err(|fault| Error::Refused(format!("{}: {fault}", shown(path))))?;
        if !matches!(kind, FileKind::Folder(_)) {
            save::check_destination(path, source)
                .map_err(|cause| cannot("write it", path, cause))?;
        }
        Ok(Self { path, kind, source })
    }

    pub(super) fn save(
        &self,
        mut frames: impl Iterator<Item = io::Result<Canvas>>,
    ) -> Result<(), Error> {
        let saved = match &self.kind {
            FileKind::Png => frames.try_for_each(|frame| image::save_png(self.path, &frame?)),
            FileKind::Gif => image::save_gif(self.path, frames),
            FileKind::Folder(seconds) => {
                let digits = (seconds.end - 1).to_string().len();
                let paths =
                    seconds.clone().map(|second| self.path.join(format!("{second:0digits$}.png")));
                fs::create_dir_all(self.path)
                    .and_then(|()| {
                        paths
                            .clone()
                            .try_for_each(|path| save::check_destination(&path, self.source))
                    })
                    .and_then(|()| {
                        frames
                            .zip(paths)
                            .try_for_each(|(frame, path)| image::save_png(&path, &frame?))
                    })
            }
        };
        saved.map_err(|cause| cannot("write it", self.path, cause))
    }
}
