//! Files and folders under the host's root.

use std::io::{self, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use cap_std::fs::{Metadata, OpenOptions};
use pulsar_macros::blueprint;

use super::file_root::{Link, Place, Root};
use super::path::path_text;
use crate::Context;

/// Runs an operation on a path. `verb` names the operation in an error.
fn within<T>(
    cx: &Context,
    verb: &str,
    path: &str,
    operation: impl FnOnce(&Root, &Path) -> io::Result<T>,
) -> Result<T, String> {
    within_root(Root::open(cx), verb, path, operation)
}

pub(super) fn within_root<T>(
    root: io::Result<Root>,
    verb: &str,
    path: &str,
    operation: impl FnOnce(&Root, &Path) -> io::Result<T>,
) -> Result<T, String> {
    root.and_then(|root| operation(&root, root.relative(path)?))
        .map_err(|error| format!("cannot {verb} {path:?}: {error}"))
}

fn reading<T>(cx: &Context, verb: &str, path: &str, read: impl FnOnce(Place) -> io::Result<T>) -> Result<T, String> {
    within(cx, verb, path, |root, path| read(root.to_read(path, Link::Target)?))
}

fn writing(cx: &Context, verb: &str, path: &str, write: impl FnOnce(Place) -> io::Result<()>) -> Result<(), String> {
    within(cx, verb, path, |root, path| write(root.to_write(path, Link::Target)?))
}

fn metadata(cx: &Context, path: &str) -> Result<Metadata, String> {
    within(cx, "inspect", path, |root, path| root.metadata(path, Link::Target))
}

/// The text of a UTF-8 file. Like every file node, it takes a path from the root that the game sets, and gives an
/// error for one that leads outside it.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_read(cx: &mut Context, path: &str) -> Result<String, String> {
    reading(cx, "read", path, |Place { dir, path }| dir.read_to_string(path))
}

/// The lines of a UTF-8 file, without their LF or CRLF endings.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_read_lines(cx: &mut Context, path: &str) -> Result<Vec<String>, String> {
    Ok(file_read(cx, path)?.lines().map(str::to_owned).collect())
}

/// Makes the content the whole of a file, which need not exist yet. Its folder must.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_write(cx: &mut Context, path: &str, content: &str) -> Result<(), String> {
    writing(cx, "write", path, |Place { dir, path }| dir.write(path, content))
}

/// `file_write` of the lines, with an LF between each two and none at the end.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_write_lines(cx: &mut Context, path: &str, lines: &[String]) -> Result<(), String> {
    file_write(cx, path, &lines.join("\n"))
}

/// Adds the content to the end of a file, which need not exist yet.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_append(cx: &mut Context, path: &str, content: &str) -> Result<(), String> {
    writing(cx, "append to", path, |Place { dir, path }| {
        dir.open_with(path, OpenOptions::new().create(true).append(true))?.write_all(content.as_bytes())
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
    within(cx, "delete", path, Root::delete)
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
    let bytes = reading(cx, "copy", source, |Place { dir, path }| dir.read(path))?;
    writing(cx, "copy to", destination, |Place { dir, path }| dir.write(path, bytes))
}

/// Moves or renames a file or a folder, in place of any file at the destination.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn file_move(cx: &mut Context, source: &str, destination: &str) -> Result<(), String> {
    within(cx, &format!("move {source:?} to"), destination, |root, destination| {
        root.rename(root.relative(source)?, destination)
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
        let modified = root.metadata(path, Link::Target)?.modified()?.into_std();
        Ok(modified.duration_since(UNIX_EPOCH).map_err(io::Error::other)?.as_secs())
    })
}

/// Makes a folder, and any folders above it that are missing.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
pub fn dir_create(cx: &mut Context, path: &str) -> Result<(), String> {
    writing(cx, "create", path, |Place { dir, path }| dir.create_dir_all(path))
}

/// The names of the files and folders directly in a folder, sorted.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs", differs_in_engine: true)]
pub fn dir_list(cx: &mut Context, path: &str) -> Result<Vec<String>, String> {
    within(cx, "list", path, |root, path| Ok(root.names(path)?.iter().map(path_text).collect()))
}

/// The absolute path of every file at any depth under a folder, sorted folder by folder. A link is listed, not
/// followed.
#[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs", differs_in_engine: true)]
pub fn dir_walk(cx: &mut Context, path: &str) -> Result<Vec<String>, String> {
    within(cx, "list", path, |root, path| {
        let absolute = root.resolve(path)?;
        let mut files = Vec::new();
        let mut pending: Vec<_> = root.names(path)?.into_iter().rev().collect();
        while let Some(next) = pending.pop() {
            if root.metadata(&path.join(&next), Link::Itself)?.is_dir() {
                pending.extend(root.names(&path.join(&next))?.iter().rev().map(|name| next.join(name)));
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
