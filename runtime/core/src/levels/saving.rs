//! The running level, in a save.

use super::resolved::optional;
use super::{Levels, Player, Roles, Running, Stage};
use crate::json::{Expect, Json, json};
use crate::{Entity, Fallible};

const STAGES: [(&str, Stage); 3] =
    [("loaded", Stage::Loaded), ("started", Stage::Started), ("playing", Stage::Playing)];

/// A save's part for levels, read and ready to take effect.
#[derive(Default)]
pub(crate) struct Restored {
    running: Option<Running>,
    next: Option<String>,
    game_instance: Entity,
}

impl Levels {
    /// Null in a world that has loaded no level.
    pub fn save(&self) -> Json {
        let Some(Running { path, stage, objects, roles, .. }) = &self.running else { return Json::Null };
        json!({
            "path": path,
            "stage": STAGES.iter().find(|(_, it)| it == stage).map(|(name, _)| name),
            "next": self.next,
            "objects": objects,
            "game_instance": self.game_instance,
            "game_mode": roles.mode,
            "game_state": roles.state,
            "player_controller": roles.controller,
            "player_character": roles.character,
        })
    }

    pub fn read_save(&self, saved: &Json, map: &mut dyn FnMut(Entity) -> Entity) -> Fallible<Restored> {
        if saved.is_null() {
            return Ok(Restored::default());
        }
        let (path, stage) = (saved.field("path")?.text()?, saved.field("stage")?);
        let &(_, stage) = STAGES.iter().find(|(name, _)| stage == name).ok_or_else(|| stage.mismatch("a stage"))?;
        let objects =
            optional::<Vec<Entity>>(saved, "objects")?.unwrap_or_default().into_iter().map(&mut *map).collect();
        let mut role = |key| {
            optional::<Entity>(saved, key).map(|it| it.filter(|it| !it.is_none()).map_or(Entity::NONE, &mut *map))
        };
        let roles = Roles {
            mode: role("game_mode")?,
            state: role("game_state")?,
            controller: role("player_controller")?,
            character: role("player_character")?,
        };
        // Once the character is possessed, nothing more is needed from the level's file.
        let player = if stage == Stage::Playing { Player::default() } else { self.read(path)?.player };
        Ok(Restored {
            running: Some(Running { path: path.to_owned(), stage, objects, roles, player }),
            next: optional(saved, "next")?,
            game_instance: role("game_instance")?,
        })
    }

    pub fn restore(&mut self, restored: Restored) {
        Restored { running: self.running, next: self.next, game_instance: self.game_instance } = restored;
    }
}
