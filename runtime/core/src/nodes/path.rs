//! Paths as text, by the rules of the platform. Nothing here looks at the disk, so no capability is needed.

use std::ffi::OsStr;
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf, is_separator};

use pulsar_macros::blueprint;

pub(super) fn path_text(path: impl AsRef<OsStr>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}

/// The component inside the base folder. A component that is an absolute path is the whole result.
#[blueprint(type: NodeTypes::pure, category: "File I/O", capability: "")]
#[inline]
pub fn path_join(base: &str, component: &str) -> String {
    path_text(Path::new(base).join(component))
}

/// The text `a`, a separator unless `a` ends in one, and the text `b`, even if `b` is an absolute path.
#[blueprint(type: NodeTypes::pure, category: "Path")]
#[inline]
pub fn join_path(a: &str, b: &str) -> String {
    [a, b].join(if a.ends_with(is_separator) { "" } else { MAIN_SEPARATOR_STR })
}

/// The folder that holds the path, which is an empty string for a lone name. The root and an empty path have none.
#[blueprint(type: NodeTypes::pure, category: "File I/O", capability: "")]
#[inline]
pub fn path_parent(path: &str) -> Option<String> {
    Path::new(path).parent().map(path_text)
}

/// The name at the end of the path. The root, an empty path and one that ends in `..` have none.
#[blueprint(type: NodeTypes::pure, category: "File I/O", capability: "")]
#[inline]
pub fn path_filename(path: &str) -> Option<String> {
    Path::new(path).file_name().map(path_text)
}

/// What follows the last dot of the file's name. A dot that starts the name does not count.
#[blueprint(type: NodeTypes::pure, category: "File I/O", capability: "")]
#[inline]
pub fn path_extension(path: &str) -> Option<String> {
    Path::new(path).extension().map(path_text)
}

/// The file's name without its extension.
#[blueprint(type: NodeTypes::pure, category: "File I/O", capability: "")]
#[inline]
pub fn path_stem(path: &str) -> Option<String> {
    Path::new(path).file_stem().map(path_text)
}

/// The parts of the path, one to a line. The root of an absolute path is a part: `/a/b` gives `/`, `a` and `b`.
#[blueprint(type: NodeTypes::pure, category: "Path", differs_in_engine: true)]
pub fn split_path(path: &str) -> String {
    Path::new(path).iter().map(path_text).collect::<Vec<_>>().join("\n")
}

/// The path without doubled or trailing separators, `.` parts, or names that a `..` undoes. If nothing is left it
/// gives `.`. It does not follow links.
#[blueprint(type: NodeTypes::pure, category: "Path", differs_in_engine: true)]
pub fn normalize_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match (part, parts.last()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { ".".to_owned() } else { path_text(PathBuf::from_iter(parts)) }
}
