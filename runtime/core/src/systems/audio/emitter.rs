//! The audio components.

use serde::{Deserialize, Serialize};

use super::voice::{Place, Reach, Voice, limit_pitch, limit_volume};
use super::{Audio, DEFAULT_FAR, DEFAULT_NEAR};
use crate::systems::{Properties, Systems};
use crate::{Component, Entity, Fallible};

/// The data of each of the three components that make a sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    pub enabled: bool,
    /// A WAV, Ogg, MP3 or FLAC file, from the project's root. With none, `play` does nothing.
    pub sound_asset: String,
    pub volume: f64,
    pub pitch: f64,
    pub looping: bool,
    /// It starts by itself.
    pub autoplay: bool,
    /// An audio source is at its full volume within this distance, and silent from the next.
    pub min_distance: f32,
    pub max_distance: f32,
    /// An ambient sound's zone. At 0 it is heard everywhere.
    pub radius: f32,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            enabled: true,
            sound_asset: String::new(),
            volume: 1.0,
            pitch: 1.0,
            looping: false,
            autoplay: false,
            min_distance: DEFAULT_NEAR,
            max_distance: DEFAULT_FAR,
            radius: 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    AudioSource,
    AmbientSound,
    SoundEffect,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Emitter {
    kind: Kind,
    data: Sound,
    /// The voices that it has started and that may still play.
    voices: Vec<i64>,
}

impl Emitter {
    fn reach(&self) -> Option<Reach> {
        match self.kind {
            Kind::AudioSource => Some(Reach::Point { near: self.data.min_distance, far: self.data.max_distance }),
            Kind::AmbientSound if self.data.radius > 0.0 => Some(Reach::Zone { radius: self.data.radius }),
            Kind::AmbientSound | Kind::SoundEffect => None,
        }
    }

    fn tune(&self, voice: &mut Voice, position: [f32; 3]) {
        (voice.volume, voice.pitch) = (limit_volume(self.data.volume), limit_pitch(self.data.pitch));
        voice.is_looping = self.data.looping;
        voice.place = self.reach().map(|reach| Place { position, follows_owner: true, reach });
    }
}

impl Audio {
    fn emitter(&self, kind: Kind, at: Component) -> Option<&Emitter> {
        self.state.emitters.get(&at.entity)?.iter().filter(|it| it.kind == kind).nth(at.index as usize)
    }

    fn emitter_mut(&mut self, kind: Kind, at: Component) -> Option<&mut Emitter> {
        self.state.emitters.get_mut(&at.entity)?.iter_mut().filter(|it| it.kind == kind).nth(at.index as usize)
    }

    /// A sound effect that does not loop plays over itself. Any other sound starts again.
    pub(crate) fn play_emitter(&mut self, kind: Kind, at: Component, position: [f32; 3]) -> Fallible<()> {
        let Some(mut emitter) = self.emitter(kind, at).cloned() else { return Ok(()) };
        if !emitter.data.enabled || emitter.data.sound_asset.is_empty() {
            return Ok(());
        }
        if kind != Kind::SoundEffect || emitter.data.looping {
            self.stop_emitter(kind, at);
        }
        emitter.voices.retain(|&id| self.voice(id).is_some());
        let voice = self.start(&emitter.data.sound_asset, at.entity)?;
        emitter.tune(voice, position);
        emitter.voices.push(voice.id);
        if let Some(stored) = self.emitter_mut(kind, at) {
            *stored = emitter;
        }
        Ok(())
    }

    pub(crate) fn stop_emitter(&mut self, kind: Kind, at: Component) {
        let voices = self.emitter_mut(kind, at).map(|emitter| std::mem::take(&mut emitter.voices));
        voices.into_iter().flatten().for_each(|id| self.stop(id));
    }

    pub(crate) fn is_emitter_playing(&self, kind: Kind, at: Component) -> bool {
        self.emitter(kind, at).is_some_and(|emitter| emitter.voices.iter().any(|&id| self.is_playing(id)))
    }

    fn attach_emitter(&mut self, kind: Kind, entity: Entity, data: Sound) {
        let emitters = self.state.emitters.entry(entity).or_default();
        if data.autoplay {
            let index = emitters.iter().filter(|it| it.kind == kind).count();
            self.state.autoplays.push((kind, entity, index as u32));
        }
        emitters.push(Emitter { kind, data, voices: Vec::new() });
    }

    /// What is playing takes the new settings. A new file waits for the next `play`.
    fn store_emitter(&mut self, kind: Kind, at: Component, data: Sound) {
        let Some(emitter) = self.emitter_mut(kind, at) else { return };
        emitter.data = data;
        let emitter = emitter.clone();
        for voice in self.state.voices.iter_mut().filter(|voice| emitter.voices.contains(&voice.id)) {
            emitter.tune(voice, voice.place.as_ref().map_or([0.0; 3], |place| place.position));
        }
        if !emitter.data.enabled {
            self.stop_emitter(kind, at);
        }
    }
}

macro_rules! emitters {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct $name(pub Sound);

        impl Properties for $name {
            const NAME: &str = concat!(stringify!($name), "Component");

            fn attach(self, systems: &mut Systems, entity: Entity) {
                systems.audio.attach_emitter(Kind::$name, entity, self.0);
            }

            fn find(systems: &Systems, at: Component) -> Option<Self> {
                systems.audio.emitter(Kind::$name, at).map(|emitter| Self(emitter.data.clone()))
            }

            fn store(self, systems: &mut Systems, at: Component) {
                systems.audio.store_emitter(Kind::$name, at, self.0);
            }
        }
    )*};
}

emitters! {
    /// A sound that comes from its object.
    AudioSource,
    /// A sound that is heard everywhere, or in a zone around its object.
    AmbientSound,
    /// A sound that has no place.
    SoundEffect,
}

/// All that audio needs of a `CameraComponent`: the first one that is enabled is the listener.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Camera {
    pub enabled: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Properties for Camera {
    const NAME: &str = "CameraComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        systems.audio.state.cameras.entry(entity).or_insert(self);
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        systems.audio.state.cameras.get(&at.entity).filter(|_| at.index == 0).cloned()
    }

    fn store(self, systems: &mut Systems, at: Component) {
        systems.audio.state.cameras.insert(at.entity, self);
    }
}
