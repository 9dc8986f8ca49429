//! Files and folders under the host's root.
//!
//! Every operation goes through a handle to the root folder, which refuses a path that leaves it by `..` or by a
//! link. Checking a path first and opening it afterwards would leave time for it to change.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use cap_std::fs::{Dir, Metadata, OpenOptions};
use pulsar_macros::blueprint;

use super::path::path_text;
use crate::Context;

struct Root {
    dir: Dir,
    absolute: PathBuf,
}

impl Root {
    /// The path from the root. An absolute path must name a place under it.
    fn relative<'a>(&self, cx: &Context, path: &'a str) -> io::Result<&'a Path> {
        let path = Path::new(path);
        if !path.is_absolute() {
            return Ok(path);
        }
        let spellings = [Some(self.absolute.as_path()), cx.host.file_root()];
        match spellings.into_iter().flatten().find_map(|root| path.strip_prefix(root).ok()) {
            Some(inside) if inside.as_os_str().is_empty() => Ok(Path::new(".")),
            Some(inside) => Ok(inside),
            None => Err(io::Error::other("it is outside the game's file root")),
        }
    }

    /// The absolute path, with links followed.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.absolute.join(self.dir.canonicalize(path)?).components().collect())
    }
}

/// Runs an operation on a path. `verb` names the operation in an error.
fn within<T>(
    cx: &Context,
    verb: &str,
    path: &str,
    operation: impl FnOnce(&Root, &Path) -> io::Result<T>,
) -> Result<T, String> {
    let run = || {
        let absolute =
            cx.host.file_root().ok_or_else(|| io::Error::other("the game has set no file root"))?.canonicalize()?;
        let root = Root { dir: Dir::open_ambient_dir(&absolute, cap_std::ambient_authority())?, absolute };
        operation(&root, root.relative(cx, path)?)
    };
    run().map_err(|error| format!("cannot {verb} {path:?}: {error}"))
}

fn metadata(cx: &Context, path: &str) -> Result<Metadata, String> {
    within(cx, "inspect", path, |root, path| root.dir.metadata(path))
}

/// The text of a UTF-8 file. Like every file node, it takes a path from the root that the game sets, and gives an
/// error for one that leads outside it.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_read(cx: &mut Context, path: &str) -> Result<String, String> {
    within(cx, "read", path, |root, path| root.dir.read_to_string(path))
}

/// The lines of a UTF-8 file, without their LF or CRLF endings.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_read_lines(cx: &mut Context, path: &str) -> Result<Vec<String>, String> {
    Ok(file_read(cx, path)?.lines().map(str::to_owned).collect())
}

/// Makes the content the whole of a file, which need not exist yet. Its folder must.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_write(cx: &mut Context, path: &str, content: &str) -> Result<(), String> {
    within(cx, "write", path, |root, path| root.dir.write(path, content))
}

/// `file_write` of the lines, with an LF between each two and none at the end.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_write_lines(cx: &mut Context, path: &str, lines: &[String]) -> Result<(), String> {
    file_write(cx, path, &lines.join("\n"))
}

/// Adds the content to the end of a file, which need not exist yet.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_append(cx: &mut Context, path: &str, content: &str) -> Result<(), String> {
    within(cx, "append to", path, |root, path| {
        root.dir.open_with(path, OpenOptions::new().create(true).append(true))?.write_all(content.as_bytes())
    })
}

/// Whether there is a file or a folder at the path.
#[blueprint(type: NodeTypes::pure, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_exists(cx: &mut Context, path: &str) -> bool {
    metadata(cx, path).is_ok()
}

/// Whether there is something other than a folder at the path.
#[blueprint(type: NodeTypes::pure, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_is_file(cx: &mut Context, path: &str) -> bool {
    metadata(cx, path).is_ok_and(|found| !found.is_dir())
}

/// Whether there is a folder at the path.
#[blueprint(type: NodeTypes::pure, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_is_dir(cx: &mut Context, path: &str) -> bool {
    metadata(cx, path).is_ok_and(|found| found.is_dir())
}

/// The same as `file_is_dir`.
#[blueprint(type: NodeTypes::pure, category: "File I/O", effects: "fs", capability: "fs")]
pub fn dir_exists(cx: &mut Context, path: &str) -> bool {
    file_is_dir(cx, path)
}

/// Deletes a file, a link, or a folder with all that it holds. It will not delete the root.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_delete(cx: &mut Context, path: &str) -> Result<(), String> {
    within(cx, "delete", path, |root, path| {
        if !root.dir.symlink_metadata(path)?.is_dir() {
            return root.dir.remove_file(path);
        }
        let folder = root.dir.canonicalize(path)?;
        if folder.file_name().is_none() {
            return Err(io::Error::other("it is the game's file root"));
        }
        root.dir.remove_dir_all(folder)
    })
}

/// The same as `file_delete`.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn dir_remove(cx: &mut Context, path: &str) -> Result<(), String> {
    file_delete(cx, path)
}

/// Copies a file, in place of any file at the destination.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_copy(cx: &mut Context, source: &str, destination: &str) -> Result<(), String> {
    // Reading it all first keeps a copy onto the same file, by whatever name, from emptying it.
    let bytes = within(cx, "copy", source, |root, source| root.dir.read(source))?;
    within(cx, "copy to", destination, |root, destination| root.dir.write(destination, bytes))
}

/// Moves or renames a file or a folder, in place of any file at the destination.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_move(cx: &mut Context, source: &str, destination: &str) -> Result<(), String> {
    within(cx, &format!("move {source:?} to"), destination, |root, destination| {
        root.dir.rename(root.relative(cx, source)?, &root.dir, destination)
    })
}

/// How many bytes a file holds.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_size(cx: &mut Context, path: &str) -> Result<u64, String> {
    Ok(metadata(cx, path)?.len())
}

#[cfg(unix)]
fn permissions(found: &Metadata, _: &str) -> (bool, bool, bool) {
    let mode = cap_std::fs::MetadataExt::mode(found);
    (mode & 0o400 != 0, mode & 0o200 != 0, mode & 0o100 != 0)
}

#[cfg(not(unix))]
fn permissions(found: &Metadata, path: &str) -> (bool, bool, bool) {
    let extension = super::path::path_extension(path).unwrap_or_default().to_lowercase();
    (true, !found.permissions().readonly(), matches!(extension.as_str(), "exe" | "com" | "bat" | "cmd"))
}

/// Whether a file's owner may read, write and execute it, in that order. On Windows a file is always readable, and
/// executable if it ends in `.exe`, `.com`, `.bat` or `.cmd`.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs", differs_in_engine: true)]
pub fn file_permissions(cx: &mut Context, path: &str) -> Result<(bool, bool, bool), String> {
    Ok(permissions(&metadata(cx, path)?, path))
}

/// When a file was last written, in seconds since 1970.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_modified_time(cx: &mut Context, path: &str) -> Result<u64, String> {
    within(cx, "read the time of", path, |root, path| {
        let modified = root.dir.metadata(path)?.modified()?.into_std();
        Ok(modified.duration_since(UNIX_EPOCH).map_err(io::Error::other)?.as_secs())
    })
}

/// Makes a folder, and any folders above it that are missing.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn dir_create(cx: &mut Context, path: &str) -> Result<(), String> {
    within(cx, "create", path, |root, path| root.dir.create_dir_all(path))
}

fn sorted_names(dir: &Dir, path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = dir.read_dir(path)?.map(|entry| Ok(entry?.file_name().into())).collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

/// The names of the files and folders directly in a folder, sorted.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs", differs_in_engine: true)]
pub fn dir_list(cx: &mut Context, path: &str) -> Result<Vec<String>, String> {
    within(cx, "list", path, |root, path| Ok(sorted_names(&root.dir, path)?.iter().map(path_text).collect()))
}

/// The absolute path of every file at any depth under a folder, sorted folder by folder. A link is listed, not
/// followed.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs", differs_in_engine: true)]
pub fn dir_walk(cx: &mut Context, path: &str) -> Result<Vec<String>, String> {
    within(cx, "list", path, |root, path| {
        let (top, absolute) = (root.dir.open_dir(path)?, root.resolve(path)?);
        let mut files = Vec::new();
        let mut pending = sorted_names(&top, Path::new("."))?;
        pending.reverse();
        while let Some(next) = pending.pop() {
            if top.symlink_metadata(&next)?.is_dir() {
                pending.extend(sorted_names(&top, &next)?.iter().rev().map(|name| next.join(name)));
            } else {
                files.push(path_text(absolute.join(next)));
            }
        }
        Ok(files)
    })
}

/// The absolute path of an existing file or folder, with links followed.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn path_absolute(cx: &mut Context, path: &str) -> Result<String, String> {
    within(cx, "resolve", path, |root, path| root.resolve(path).map(path_text))
}
