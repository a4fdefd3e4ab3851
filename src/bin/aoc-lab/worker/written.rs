//! The files that variants write into the copy of a project.
//!
//! Whatever is newer than the last build is a variant's. It is taken out of the copy, since it
//! could serve a later call as a cache, or pass for the work of a build script.

use std::fs::{self, Metadata};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::ProjectCopy;

/// Takes them out, and gives the paths of all that were there. If they are to be `kept`, those are
/// their new paths.
pub(super) fn take_out(copy: &ProjectCopy, are_kept: bool) -> io::Result<Vec<PathBuf>> {
    if newer_than_the_build(copy)?.is_empty() {
        return Ok(Vec::new());
    }
    // Those may have been another command's files, which it is just building.
    let _lock = copy.lock()?;
    let mut taken = Vec::new();
    for entry in newer_than_the_build(copy)? {
        let path = entry.path();
        match copy.written.as_ref().filter(|_| are_kept) {
            _ if entry.file_type().is_dir() => drop(fs::remove_dir(path)),
            Some(folder) => {
                let inner = path.strip_prefix(&copy.workspace).or(path.strip_prefix(&copy.top));
                let kept = folder.join(inner.map_err(io::Error::other)?);
                fs::create_dir_all(kept.with_file_name(""))?;
                fs::rename(path, &kept)?;
                taken.push(kept);
                continue;
            }
            None => fs::remove_file(path)?,
        }
        taken.push(path.to_owned());
    }
    Ok(taken)
}

/// A folder comes after what it holds, and counts only if it is new itself.
fn newer_than_the_build(copy: &ProjectCopy) -> io::Result<Vec<DirEntry>> {
    let built = fs::metadata(&copy.build_marker)?.modified()?;
    let time = |facts: Metadata| if facts.is_dir() { facts.created() } else { facts.modified() };
    let is_newer = |entry: &DirEntry| {
        let time = entry.metadata().ok().and_then(|facts| time(facts).ok());
        time.unwrap_or(SystemTime::UNIX_EPOCH) > built
    };
    let all = WalkDir::new(&copy.top).contents_first(true).sort_by_file_name();
    Ok(all.into_iter().flatten().filter(is_newer).collect())
}
