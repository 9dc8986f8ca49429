//! Finds the classes' bytecode under a project's folders, and follows its changes.
//!
//! After the first, a poll's cost does not grow with the project. It looks at the file in which `pulsar` lists what
//! its last build wrote, at the classes listed there, and at a few folders in turn, for files that arrive some other way.

use std::collections::hash_map::DefaultHasher;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::class::load;
use super::library::Library;
use crate::{Fallible, Fault, Host, World};

const BYTECODE: &str = "events/.build/bytecode.json";
const BUILD_MARK: &str = ".pulsar-cache/built";
/// The list follows a checksum, which a file that is replaced whole does not need.
const MARK_HEADER_BYTES: usize = 4;
const DEFAULT_FOLDERS: [&str; 2] = ["assets/blueprints", "src/classes"];
const SKIPPED_FOLDERS: [&str; 2] = ["node_modules", "target"];

const FOLDERS_PER_POLL: usize = 16;

/// For one round after a build, since another may have come before it and had its list replaced unseen.
const FOLDERS_PER_HURRIED_POLL: usize = 256;

/// A second write may leave a file's time as it was. This covers file systems that count in whole seconds.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// What one poll did.
#[derive(Debug, Default)]
pub struct Reload {
    /// The names of the classes that are new or have new code.
    pub loaded: Vec<String>,
    /// Each names a file that could not be loaded, once. Its class keeps the code that it had.
    pub faults: Vec<Fault>,
}

/// Loads every class into a world, and then those that change.
pub struct Loader<H> {
    library: Library<H>,
    root: PathBuf,
    folders: Vec<Folder>,
    index_by_path: HashMap<PathBuf, usize>,
    /// The real path of each folder, so that a loop of links ends.
    visited: HashSet<PathBuf>,
    mark: Option<Stamp>,
    /// The next folder to look at.
    cursor: usize,
    /// How many folders are left of the round that follows a build.
    hurried: usize,
    has_polled: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    created: Option<SystemTime>,
    length: u64,
}

/// Says when a file or a folder has to be read again.
#[derive(Default)]
struct Watch {
    stamp: Option<Stamp>,
    /// It was read so soon after a write that it must be read once more.
    is_unsettled: bool,
}

/// A folder that may be a class's, or hold classes.
struct Folder {
    path: PathBuf,
    listing: Watch,
    bytecode: PathBuf,
    file: Watch,
    /// Of the text that was last read.
    hash: Option<u64>,
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp { modified: metadata.modified().ok()?, created: metadata.created().ok(), length: metadata.len() })
}

impl Watch {
    fn is_due(&mut self, path: &Path) -> bool {
        let stamp = stamp_of(path);
        let is_recent = stamp.is_some_and(|stamp| stamp.modified.elapsed().is_ok_and(|age| age < SETTLING_TIME));
        if stamp == self.stamp && (is_recent || !self.is_unsettled) {
            return false;
        }
        (self.stamp, self.is_unsettled) = (stamp, is_recent);
        stamp.is_some()
    }
}

impl Folder {
    fn new(path: PathBuf) -> Self {
        Self { bytecode: path.join(BYTECODE), path, listing: Watch::default(), file: Watch::default(), hash: None }
    }

    /// The file's text, if it is not what it was.
    fn new_text(&mut self) -> Fallible<Option<String>> {
        if !self.file.is_due(&self.bytecode) {
            return Ok(None);
        }
        let text = fs::read_to_string(&self.bytecode).map_err(|error| error.to_string());
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        if self.hash.replace(hasher.finish()) == Some(hasher.finish()) {
            return Ok(None);
        }
        text.map(Some).map_err(Fault::new)
    }
}

impl<H: Host> Loader<H> {
    /// `root` is the project's folder. Classes are looked for in the default sources, at any depth.
    pub fn new(library: Library<H>, root: impl Into<PathBuf>) -> Self {
        let (folders, index_by_path, visited, mark, cursor, hurried) = Default::default();
        let root = root.into();
        let loader = Self { library, root, folders, index_by_path, visited, mark, cursor, hurried, has_polled: false };
        loader.folders(&DEFAULT_FOLDERS)
    }

    /// Looks in these folders instead. They are relative to the root, and need not exist yet.
    #[must_use]
    pub fn folders(mut self, folders: &[impl AsRef<Path>]) -> Self {
        self.folders.clear();
        self.index_by_path.clear();
        for folder in folders {
            self.add_folder(self.root.join(folder));
        }
        self
    }

    /// Registers the classes that are new or changed. Call it before the first spawn, and then between frames.
    /// A class whose file is deleted keeps running.
    pub fn poll(&mut self, world: &mut World<H>) -> Reload {
        let mut reload = Reload::default();
        let mark = stamp_of(&self.root.join(BUILD_MARK));
        let known = self.folders.len();
        if self.has_polled && mark != self.mark {
            self.hurried = known;
            for index in self.built_folders() {
                self.visit(index, world, &mut reload);
            }
        }
        let share = self.hurried.clamp(FOLDERS_PER_POLL, FOLDERS_PER_HURRIED_POLL);
        let count = if self.has_polled { known.min(share) } else { known };
        (self.mark, self.has_polled, self.hurried) = (mark, true, self.hurried.saturating_sub(count));
        for _ in 0..count {
            self.visit(self.cursor, world, &mut reload);
            self.cursor = (self.cursor + 1) % known;
        }
        let mut found = known;
        while found < self.folders.len() {
            self.visit(found, world, &mut reload);
            found += 1;
        }
        reload
    }

    /// The folder of each class that the last build wrote, or for a new class, the nearest known one above it.
    fn built_folders(&self) -> Vec<usize> {
        let mark = fs::read(self.root.join(BUILD_MARK)).unwrap_or_default();
        let files = String::from_utf8_lossy(mark.get(MARK_HEADER_BYTES..).unwrap_or_default());
        let nearest = |file| self.root.join(file).ancestors().find_map(|path| self.index_by_path.get(path).copied());
        files.lines().filter_map(nearest).collect()
    }

    fn add_folder(&mut self, path: PathBuf) {
        self.index_by_path.insert(path.clone(), self.folders.len());
        self.folders.push(Folder::new(path));
    }

    fn visit(&mut self, index: usize, world: &mut World<H>, reload: &mut Reload) {
        let folder = &mut self.folders[index];
        match folder.new_text().and_then(|text| text.map(|text| load(&text, &self.library)).transpose()) {
            Ok(Some(definition)) => {
                reload.loaded.push(definition.info().name.clone());
                world.register(definition);
            }
            Ok(None) => {}
            Err(fault) => reload.faults.push(fault.within(folder.bytecode.display())),
        }
        if !folder.listing.is_due(&folder.path) {
            return;
        }
        // A class's folder may hold others: `Enemy.json` and `Enemy/Boss.json` both build into `Enemy/`.
        let is_class = folder.file.stamp.is_some();
        let mut children: Vec<_> = fs::read_dir(&folder.path).into_iter().flatten().flatten().collect();
        children.sort_by_key(fs::DirEntry::file_name);
        let Ok(real_parent) = folder.path.canonicalize() else { return };
        self.visited.insert(real_parent.clone());
        for child in children {
            let name = child.file_name();
            let is_skipped = name.as_encoded_bytes().starts_with(b".")
                || SKIPPED_FOLDERS.iter().any(|&skipped| name == skipped)
                || (name == "events" && is_class);
            let real = match child.file_type() {
                Ok(kind) if kind.is_dir() => Some(real_parent.join(&name)),
                Ok(kind) if kind.is_symlink() => child.path().canonicalize().ok().filter(|real| real.is_dir()),
                _ => None,
            };
            if !is_skipped && real.is_some_and(|real| self.visited.insert(real)) {
                self.add_folder(child.path());
            }
        }
    }
}
