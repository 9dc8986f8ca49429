//! The systems' part of a save.

use serde::{Deserialize, Serialize};

use super::Systems;
use crate::{Entity, Fallible};

/// A system that the saved game lacked starts afresh.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Saved {
    #[cfg(feature = "input")]
    input: super::input::InputState,
    #[cfg(feature = "physics")]
    physics: Option<super::physics::SavedPhysics>,
    #[cfg(feature = "audio")]
    audio: super::audio::AudioState,
}

impl Systems {
    pub fn save(&self) -> Fallible<Saved> {
        Ok(Saved {
            #[cfg(feature = "input")]
            input: self.input.state.clone(),
            #[cfg(feature = "physics")]
            physics: Some(self.physics.save()?),
            #[cfg(feature = "audio")]
            audio: self.audio.state.clone(),
        })
    }

    /// Changes nothing if it fails.
    pub fn restore(&mut self, saved: Saved, map: &mut dyn FnMut(Entity) -> Entity) -> Fallible<()> {
        let map = &mut |entity: Entity| if entity.is_none() { entity } else { map(entity) };
        #[cfg(feature = "physics")]
        {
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
        Ok(())
    }
}
