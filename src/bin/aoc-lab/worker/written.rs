//! The files that variants write into the copy of a project.
//!
//! Whatever is newer than the last build is a variant's. It is taken out of the copy, since it
//! could serve a later call as a cache, or pass for the work of a build script.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::ProjectCopy;

/// Takes out all such files and folders. Files are moved into `keep`, if that is given, or else
/// deleted. Gives the last path of each.
pub(super) fn take_out(copy: &ProjectCopy, keep: Option<&Path>) -> io::Result<Vec<PathBuf>> {
    if newer_than_the_build(copy)?.is_empty() {
        return Ok(Vec::new());
    }
    // Those may have been the files of another command, which is just building.
    let _lock = copy.lock()?;
    let take = |entry: DirEntry| match entry.file_type().is_dir() {
        true => {
            // This fails, as it should, if a file of the project has just been put back there.
            let _ = fs::remove_dir(entry.path());
            Ok(entry.into_path())
        }
        false => take_file(copy, entry.path(), keep),
    };
    newer_than_the_build(copy)?.into_iter().map(take).collect()
}

fn take_file(copy: &ProjectCopy, file: &Path, keep: Option<&Path>) -> io::Result<PathBuf> {
    let in_workspace = file.strip_prefix(&copy.workspace);
    let inner = in_workspace.clone().or(file.strip_prefix(&copy.top)).map_err(io::Error::other)?;
    let kept = keep.map(|folder| folder.join(inner));
    match &kept {
        Some(kept) => {
            fs::create_dir_all(kept.with_file_name("")).and_then(|()| fs::rename(file, kept))?
        }
        None => fs::remove_file(file)?,
    }
    // A later call may need a file of the project that this one has overwritten. Code is left to
    // the next copy, which adds to it.
    let is_code = file.extension().is_some_and(|it| it == "rs" || it == "toml");
    let original = copy.original.join(inner);
    if in_workspace.is_ok() && original.is_file() && !is_code {
        let mut restored = File::create(file)?;
        io::copy(&mut File::open(original)?, &mut restored)?;
        restored.set_modified(end_of_build(copy)?)?;
    }
    Ok(kept.unwrap_or_else(|| file.to_owned()))
}

/// A folder comes after what it holds, and counts only if it is new itself.
fn newer_than_the_build(copy: &ProjectCopy) -> io::Result<Vec<DirEntry>> {
    let built = end_of_build(copy)?;
    let time = |facts: Metadata| if facts.is_dir() { facts.created() } else { facts.modified() };
    let is_newer =
        |entry: &DirEntry| entry.metadata().is_ok_and(|it| time(it).is_ok_and(|it| it > built));
    let all = WalkDir::new(&copy.top).contents_first(true).sort_by_file_name();
    Ok(all.into_iter().flatten().filter(is_newer).collect())
}

fn end_of_build(copy: &ProjectCopy) -> io::Result<SystemTime> {
    fs::metadata(&copy.build_marker)?.modified()
}
