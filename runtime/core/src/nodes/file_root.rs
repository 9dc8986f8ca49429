//! The folder that file nodes work in.
//!
//! Every operation goes through a handle to that folder, which refuses a path that leaves it by `..` or by a link.
//! Checking a path first and opening it afterwards would leave time for it to change.
//!
//! If the host has a scratch folder, the root is only read. The nodes then see the root with the scratch folder's
//! changes laid over it.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use cap_std::fs::{Dir, Metadata};

use crate::Context;

/// The number of links in one path at which Linux, too, takes them for a loop.
const MAX_LINKS: usize = 40;

pub(super) struct Root {
    dir: Dir,
    absolute: PathBuf,
    /// The root as the host spells it.
    given: PathBuf,
    scratch: Option<Scratch>,
}

struct Scratch {
    /// What has been written, at its path from the root.
    written: Dir,
    /// Holds an empty file for each file or folder of the root that counts as deleted.
    deleted: Dir,
}

/// Where the contents of a path really are.
pub(super) struct Place<'a> {
    pub dir: &'a Dir,
    pub path: PathBuf,
}

/// What a path means if its last part is a link.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Target,
    Itself,
}

fn open_folder(path: &Path) -> io::Result<Dir> {
    Dir::open_ambient_dir(path, cap_std::ambient_authority())
}

fn outside() -> io::Error {
    io::Error::other("it is outside the game's file root")
}

impl Root {
    pub fn open(cx: &Context) -> io::Result<Root> {
        let given = cx.host.file_root().ok_or_else(|| io::Error::other("the game has set no file root"))?.to_owned();
        let absolute = dunce::canonicalize(&given)?;
        let scratch = cx.host.file_scratch().map(Scratch::open).transpose()?;
        Ok(Root { dir: open_folder(&absolute)?, absolute, given, scratch })
    }

    /// The path from the root. An absolute path must name a place under it.
    pub fn relative<'a>(&self, path: &'a str) -> io::Result<&'a Path> {
        let path = Path::new(path);
        if !path.is_absolute() {
            return Ok(path);
        }
        let inside = path.strip_prefix(&self.absolute).or_else(|_| path.strip_prefix(&self.given));
        inside.map(|inside| if inside.as_os_str().is_empty() { Path::new(".") } else { inside }).map_err(|_| outside())
    }

    /// The absolute path of something that exists, with links followed.
    pub fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let place = self.to_read(path, Link::Target)?;
        Ok(self.absolute.join(place.dir.canonicalize(&place.path)?).components().collect())
    }

    pub fn to_read(&self, path: &Path, link: Link) -> io::Result<Place<'_>> {
        let path = self.plain(path, link)?;
        Ok(Place { dir: self.holder(&path), path })
    }

    /// A place that holds what the path holds now, and that may be changed.
    pub fn to_write(&self, path: &Path, link: Link) -> io::Result<Place<'_>> {
        let path = self.plain(path, link)?;
        let Some(scratch) = &self.scratch else { return Ok(Place { dir: &self.dir, path }) };
        // Only folders that exist are brought over, so that writing into a missing one still fails.
        for step in path.ancestors().collect::<Vec<_>>().into_iter().rev() {
            if scratch.written.exists(step) || scratch.hides(step) {
                continue;
            }
            match self.dir.metadata(step) {
                Ok(found) if found.is_dir() => scratch.written.create_dir(step)?,
                Ok(_) => drop(self.dir.copy(step, &scratch.written, step)?),
                Err(_) => {}
            }
        }
        Ok(Place { dir: &scratch.written, path })
    }

    pub fn metadata(&self, path: &Path, link: Link) -> io::Result<Metadata> {
        let Place { dir, path } = self.to_read(path, link)?;
        if link == Link::Target { dir.metadata(path) } else { dir.symlink_metadata(path) }
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
        let Place { dir, path } = self.to_read(folder, Link::Target)?;
        let mut names = names_in(dir, &path)?;
        if let Some(scratch) = &self.scratch {
            names.extend(names_in(&self.dir, &path).unwrap_or_default());
            names.retain(|name| scratch.written.exists(path.join(name)) || !scratch.hides(&path.join(name)));
        }
        Ok(names)
    }

    pub fn delete(&self, path: &Path) -> io::Result<()> {
        let is_folder = self.metadata(path, Link::Itself)?.is_dir();
        let Place { dir, mut path } = self.to_read(path, Link::Itself)?;
        if is_folder {
            path = dir.canonicalize(path)?;
        }
        if path.file_name().is_none() {
            return Err(io::Error::other("it is the game's file root"));
        }
        let Some(scratch) = &self.scratch else { return remove(dir, &path) };
        if scratch.written.exists(&path) {
            remove(&scratch.written, &path)?;
        }
        scratch.hide(&path)
    }

    pub fn rename(&self, source: &Path, destination: &Path) -> io::Result<()> {
        let (from, to) = (self.take_over(source)?, self.take_over(destination)?);
        from.dir.rename(&from.path, to.dir, &to.path)?;
        self.scratch.iter().try_for_each(|scratch| scratch.hide(&from.path))
    }

    /// `to_write` for a path and for all that is under it.
    fn take_over(&self, path: &Path) -> io::Result<Place<'_>> {
        let is_folder = |path: &Path| self.metadata(path, Link::Itself).is_ok_and(|found| found.is_dir());
        let mut pending = Vec::from_iter(self.scratch.as_ref().map(|_| path.to_owned()));
        while let Some(next) = pending.pop() {
            if is_folder(&next) {
                pending.extend(self.names(&next)?.iter().map(|name| next.join(name)));
            }
            self.to_write(&next, Link::Itself)?;
        }
        self.to_write(path, Link::Itself)
    }

    /// The folder in which to look for a plain path.
    fn holder(&self, path: &Path) -> &Dir {
        match &self.scratch {
            Some(scratch) if scratch.written.exists(path) || scratch.hides(path) => &scratch.written,
            _ => &self.dir,
        }
    }

    /// The one spelling of a path, with no `..` and no link, under which the scratch folder knows it.
    fn plain(&self, path: &Path, link: Link) -> io::Result<PathBuf> {
        if self.scratch.is_none() || path.as_os_str().is_empty() {
            return Ok(path.to_owned());
        }
        let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let (mut done, mut rest, mut links) = (PathBuf::from("."), path.to_owned(), 0);
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { return Ok(done) };
            let mut after = parts.as_path().to_owned();
            match part {
                Component::CurDir => {}
                Component::ParentDir if done.file_name().is_some() => {
                    self.holder(&done).read_dir(&done)?;
                    done.pop();
                }
                Component::Normal(name) => {
                    done.push(name);
                    let follows = link == Link::Target || ends_in_slash || !after.as_os_str().is_empty();
                    if follows && let Ok(target) = self.holder(&done).read_link_contents(&done) {
                        links += 1;
                        if links > MAX_LINKS {
                            return Err(io::Error::other("it has too many links"));
                        }
                        done.pop();
                        after = target.join(after);
                    }
                }
                _ => return Err(outside()),
            }
            rest = after;
        }
    }
}

impl Scratch {
    fn open(folder: &Path) -> io::Result<Scratch> {
        let folder = open_folder(folder)?;
        let part = |name| folder.create_dir_all(name).and_then(|()| folder.open_dir(name));
        Ok(Scratch { written: part("written")?, deleted: part("deleted")? })
    }

    fn hides(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.deleted.is_file(above))
    }

    fn hide(&self, path: &Path) -> io::Result<()> {
        if self.hides(path) {
            return Ok(());
        }
        if self.deleted.exists(path) {
            self.deleted.remove_dir_all(path)?;
        }
        self.deleted.create_dir_all(path.parent().ok_or(ErrorKind::InvalidInput)?)?;
        self.deleted.write(path, "")
    }
}

fn names_in(dir: &Dir, folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    dir.read_dir(folder)?.map(|entry| Ok(entry?.file_name().into())).collect()
}

fn remove(dir: &Dir, path: &Path) -> io::Result<()> {
    if dir.symlink_metadata(path)?.is_dir() { dir.remove_dir_all(path) } else { dir.remove_file(path) }
}
