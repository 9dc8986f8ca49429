//! The levels that a world knows, and how far the running one has come. `world/levels.rs` drives them.

mod resolved;
mod saving;

use std::borrow::Cow;
use std::collections::HashMap;

use crate::{Entity, Fallible, Fault};
pub(crate) use resolved::{Level, Object, Player};

#[derive(Default)]
pub(crate) struct Levels {
    /// By path. A level is parsed only when it is loaded.
    texts: HashMap<String, Cow<'static, str>>,
    pub running: Option<Running>,
    /// The level that replaces the running one as the next frame starts.
    pub next: Option<String>,
    /// It outlives every level.
    pub game_instance: Entity,
    pub game_instance_class: Option<String>,
}

pub(crate) struct Running {
    pub path: String,
    pub stage: Stage,
    pub objects: Vec<Entity>,
    pub roles: Roles,
    pub player: Player,
}

/// A role that the level does not fill is the none entity.
#[derive(Clone, Copy, Default)]
pub(crate) struct Roles {
    pub mode: Entity,
    pub state: Entity,
    pub controller: Entity,
    pub character: Entity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Its objects exist, and start in the next frame.
    Loaded,
    /// The game has started. The character is spawned as that frame ends, and possessed in the next.
    Started,
    Playing,
}

impl Levels {
    pub fn add(&mut self, path: &str, text: Cow<'static, str>) {
        self.texts.insert(normalised(path), text);
    }

    /// The level's path as the world knows it.
    pub fn find(&self, path: &str) -> Fallible<String> {
        let known = normalised(path);
        if self.texts.contains_key(&known) { Ok(known) } else { Err(Fault::new(format!("there is no level `{path}`"))) }
    }

    pub fn read(&self, path: &str) -> Fallible<Level> {
        let unreadable = |fault: Fault| Fault::new(format!("cannot read the level `{path}`: {}", fault.message()));
        Level::read(&self.texts[&self.find(path)?]).map_err(unreadable)
    }
}

fn normalised(path: &str) -> String {
    path.trim().replace('\\', "/").trim_start_matches("./").to_owned()
}
