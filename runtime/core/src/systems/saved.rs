//! The systems' part of a save.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Systems;
use crate::{Entity, Fallible, Fault, Loss, Lost};

/// A system that the saved game lacked starts afresh.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    #[cfg(feature = "input")]
    input: super::input::InputState,
    #[cfg(feature = "physics")]
    physics: Option<super::physics::SavedPhysics>,
    #[cfg(feature = "audio")]
    audio: super::audio::AudioState,
    /// Those that the saved game had, and this one lacks.
    #[serde(flatten)]
    others: BTreeMap<String, Json>,
}

impl Systems {
    pub fn save(&self) -> Fallible<Json> {
        let saved = Saved {
            #[cfg(feature = "input")]
            input: self.input.state.clone(),
            #[cfg(feature = "physics")]
            physics: Some(self.physics.save()?),
            #[cfg(feature = "audio")]
            audio: self.audio.state.clone(),
            others: BTreeMap::new(),
        };
        serde_json::to_value(saved).map_err(|error| Fault::new(error.to_string()))
    }

    /// Changes nothing if it fails.
    pub fn restore(&mut self, saved: Json, map: &mut dyn FnMut(Entity) -> Entity) -> Fallible<Vec<Loss>> {
        let saved: Option<Saved> = serde_json::from_value(saved).map_err(|error| Fault::new(error.to_string()))?;
        let saved = saved.unwrap_or_default();
        let lost = |system: &str, reason: &str| Loss {
            class: String::new(),
            what: Lost::System(system.to_owned()),
            entities: Vec::new(),
            reason: reason.to_owned(),
        };
        let mut losses = Vec::new();
        losses.extend(saved.others.keys().map(|system| lost(system, "the game no longer has this system")));
        let map = &mut |entity: Entity| if entity.is_none() { entity } else { map(entity) };
        #[cfg(feature = "physics")]
        {
            if saved.physics.as_ref().is_some_and(|physics| !physics.is_exact()) {
                losses.push(lost("physics", "another version of Rapier saved it, so its contacts begin again"));
            }
            self.physics = saved.physics.map(|physics| physics.restore(map)).transpose()?.unwrap_or_default();
        }
        #[cfg(feature = "input")]
        {
            self.input.state = saved.input;
            self.input.state.map_entities(map);
        }
        #[cfg(feature = "audio")]
        {
            self.audio.restore(saved.audio);
            self.audio.state.map_entities(map);
        }
        Ok(losses)
    }
}
