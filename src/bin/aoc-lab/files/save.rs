//! Writing a file wholly or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Source;
use crate::worker::signals::uninterrupted;

/// More links than this in a row are taken for a loop, as Linux takes them.
const MOST_LINKS: usize = 40;

/// Fails if `path` cannot be written, or is the file of `source`, under whatever name.
pub(crate) fn check_destination(path: &Path, source: &Source) -> io::Result<()> {
    let (path, old) = destination(path)?;
    fs::metadata(path.parent().unwrap_or(&path))?;
    let input = match (source, source.path()) {
        (Source::Stdin, _) if old.is_some() => Handle::stdin().ok(),
        (_, Some(input)) if old.is_some() && input.is_file() => Handle::from_path(input).ok(),
        _ => None,
    };
    if input.is_some() && input == Handle::from_path(&path).ok() {
        return Err(io::Error::other("it is the input itself; choose another name"));
    }
    Ok(())
}

/// Makes what `write` writes the content of `path`, wholly or not at all.
///
/// The slow part goes to a file without a name, which vanishes however the process ends. Only the
/// finished bytes get a name, and that is then moved over `path`.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let (path, old) = destination(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::tempfile_in(folder)?;
    let mut buffered = BufWriter::new(&draft);
    write(&mut buffered)?;
    buffered.into_inner()?;
    draft.rewind()?;

    uninterrupted(|| {
        let mut finished =
            tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        io::copy(&mut draft, finished.as_file_mut())?;
        if let Some(old) = old {
            finished.as_file().set_permissions(old.permissions())?;
            finished.as_file().sync_all()?;
        }
        Ok(finished.persist(&path).map(drop)?)
    })
}

/// The file that `path` stands for, and what is there now. A link stays, even one that points at
/// nothing yet, and the file that it points at is written.
fn destination(path: &Path) -> io::Result<(PathBuf, Option<fs::Metadata>)> {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let chain = std::iter::successors(Some(std::path::absolute(path)?), follow);
    let path = chain.take(MOST_LINKS).last().unwrap_or_default();
    let old = fs::symlink_metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it exists, and is not a writable file"));
    }
    Ok((path, old))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("old.gif");
        fs::write(&path, "old")?;
        assert!(
            replace(&path, |file| file.write_all(b"new").and(Err(io::Error::other("full"))))
                .is_err()
        );
        assert_eq!(fs::read(&path)?, b"old");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        Ok(())
    }
}
