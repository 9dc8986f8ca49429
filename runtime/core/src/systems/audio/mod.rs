//! Sounds, on kira.

mod emitter;
mod mixer;
#[cfg(test)]
mod tests;
pub(crate) mod voice;

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Stage;
use crate::events::Channel;
use crate::{Component, Entity, Fallible, Host, Pose, Value};
use emitter::Emitter;
pub(crate) use emitter::Kind;
pub use emitter::{AmbientSound, AudioSource, Camera, Sound, SoundEffect};
use mixer::{LONGEST_RENDER, Library, Mixer};
use voice::Voice;

/// Of what is rendered to memory.
pub const SAMPLE_RATE: u32 = 48_000;

/// One more sound takes the place of the oldest, and of one that loops only if all do.
pub const MAX_VOICES: usize = 64;

/// A sound with a place is at its full volume within the first distance, and silent from the second.
pub(crate) const DEFAULT_NEAR: f32 = 1.0;
pub(crate) const DEFAULT_FAR: f32 = 50.0;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum Listener {
    /// The first camera, or without one the origin.
    #[default]
    Camera,
    /// This object for as long as it lives.
    Object(Entity),
    Fixed {
        position: [f32; 3],
        rotation_degrees: [f32; 3],
    },
}

/// All that a save holds of audio.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct AudioState {
    /// The oldest first.
    voices: Vec<Voice>,
    last_id: i64,
    #[serde(with = "indexmap::map::serde_seq")]
    emitters: IndexMap<Entity, Vec<Emitter>>,
    /// The components that start by themselves in the next frame, when their objects have their Transforms.
    autoplays: Vec<(Kind, Entity, u32)>,
    #[serde(with = "indexmap::map::serde_seq")]
    cameras: IndexMap<Entity, Camera>,
    listener: Listener,
    master_volume: Option<f64>,
}

impl AudioState {
    pub fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.voices.retain_mut(|voice| {
            let had_owner = !voice.owner.is_none();
            voice.owner = map(voice.owner);
            !had_owner || !voice.owner.is_none()
        });
        self.autoplays.iter_mut().for_each(|(_, entity, _)| *entity = map(*entity));
        self.emitters = self.emitters.drain(..).map(|(entity, emitters)| (map(entity), emitters)).collect();
        self.cameras = self.cameras.drain(..).map(|(entity, camera)| (map(entity), camera)).collect();
        if let Listener::Object(entity) = &mut self.listener {
            *entity = map(*entity);
        }
    }

    fn listener_pose(&self, host: &dyn Host) -> Pose {
        let chosen = match self.listener {
            Listener::Camera => None,
            Listener::Object(entity) => host.pose(entity),
            Listener::Fixed { position, rotation_degrees } => {
                Some(Pose { position, rotation_degrees, ..Pose::default() })
            }
        };
        let mut cameras = self.cameras.iter().filter(|(_, camera)| camera.enabled);
        chosen.or_else(|| cameras.find_map(|(&entity, _)| host.pose(entity))).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Audio {
    pub(crate) state: AudioState,
    library: Library,
    mixer: Mixer,
}

impl Audio {
    /// Sends the sound to the system's default device, and no longer to memory.
    #[cfg(feature = "audio-device")]
    pub fn open_device(&mut self) -> Fallible<()> {
        self.mixer = Mixer::on_device()?;
        Ok(())
    }

    /// The folder that sounds' paths start from. It is the working directory at first.
    pub fn set_folder(&mut self, folder: impl Into<PathBuf>) {
        self.library.folder = folder.into();
    }

    /// Decodes a sound from the bytes of its file now, so that playing `path` reads nothing.
    pub fn add_sound(&mut self, path: &str, bytes: impl AsRef<[u8]> + Send + Sync) -> Fallible<()> {
        self.library.add(path, bytes)
    }

    pub fn set_listener(&mut self, listener: Listener) {
        self.state.listener = listener;
    }

    /// Scales every sound. 1 leaves them as they are.
    pub fn set_master_volume(&mut self, volume: f64) {
        self.state.master_volume = Some(voice::limit_volume(volume));
    }

    /// Without a device, the sound of the last frame: left and right in turn, at `SAMPLE_RATE`.
    pub fn samples(&self) -> &[f32] {
        &self.mixer.samples
    }

    /// The path of each sound that is playing, the oldest first, and its gain at the listener.
    pub fn playing(&self, host: &dyn Host) -> impl Iterator<Item = (&str, f64)> {
        let (listener, master) = (self.state.listener_pose(host), self.state.master_volume.unwrap_or(1.0));
        let voices = self.state.voices.iter().filter(|voice| !voice.is_paused);
        voices.map(move |voice| (voice.path.as_str(), voice.heard_from(listener).0 * master))
    }

    /// Adds a voice, for the caller to tune.
    pub(crate) fn start(&mut self, path: &str, owner: Entity) -> Fallible<&mut Voice> {
        let path = path.replace('\\', "/");
        self.library.get(&path)?;
        let AudioState { voices, last_id, .. } = &mut self.state;
        if voices.len() >= MAX_VOICES {
            voices.remove(voices.iter().position(|voice| !voice.is_looping).unwrap_or(0));
        }
        *last_id += 1;
        Ok(voices.push_mut(Voice {
            id: *last_id,
            path,
            owner,
            position: 0.0,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            is_looping: false,
            is_paused: false,
            fade: None,
            place: None,
        }))
    }

    pub(crate) fn voice(&mut self, id: i64) -> Option<&mut Voice> {
        self.state.voices.iter_mut().find(|voice| voice.id == id)
    }

    pub(crate) fn is_playing(&self, id: i64) -> bool {
        self.state.voices.iter().any(|voice| voice.id == id && !voice.is_paused)
    }

    pub(crate) fn stop(&mut self, id: i64) {
        self.state.voices.retain(|voice| voice.id != id);
    }

    pub fn stop_all(&mut self) {
        self.state.voices.clear();
    }

    pub(super) fn restore(&mut self, state: AudioState) {
        self.mixer.silence(|_| false);
        self.state = state;
    }

    pub(super) fn detach(&mut self, entity: Entity) {
        self.state.voices.retain(|voice| voice.owner != entity);
        self.state.autoplays.retain(|&(_, owner, _)| owner != entity);
        self.state.emitters.swap_remove(&entity);
        self.state.cameras.shift_remove(&entity);
    }

    pub(super) fn frame(&mut self, stage: &mut Stage<'_>, delta_time: f64) {
        self.follow_scene(stage.host);
        let (listener, master) = (self.state.listener_pose(stage.host), self.state.master_volume.unwrap_or(1.0));
        let Self { state: AudioState { voices, .. }, library, mixer } = self;
        // A paused sound leaves the mixer, and starts there again from where it was.
        mixer.silence(|id| voices.iter().any(|voice| voice.id == id && !voice.is_paused));
        voices.retain_mut(|voice| {
            if voice.is_paused {
                return true;
            }
            // Only a voice from a save can name a file that has not been read.
            let Ok(data) = library.get(&voice.path).map_err(|fault| stage.host.report(voice.owner, fault)) else {
                return false;
            };
            voice.advance_fade(delta_time);
            let (gain, pan) = voice.heard_from(listener);
            mixer.sound(voice, data, (gain * master, pan), delta_time);
            let is_over = voice.advance(delta_time, data.duration().as_secs_f64());
            if is_over && delta_time <= LONGEST_RENDER {
                mixer.release(voice.id);
            }
            let has_ended = is_over || voice.has_faded_out();
            if has_ended && !voice.owner.is_none() {
                let fields = || vec![voice.owner.into(), Value::Int(voice.id), voice.path.as_str().into()];
                stage.publish("audio::SoundFinished", Channel::Entity(voice.owner), fields);
            }
            !has_ended
        });
        mixer.render(delta_time);
        if delta_time > LONGEST_RENDER {
            mixer.silence(|_| false);
        }
    }

    /// A sound outlives its object, unless it would then loop for ever.
    fn follow_scene(&mut self, host: &mut dyn Host) {
        self.state.emitters.retain(|&entity, _| host.is_alive(entity));
        self.state.cameras.retain(|&entity, _| host.is_alive(entity));
        for (kind, entity, index) in std::mem::take(&mut self.state.autoplays) {
            if let Err(fault) = self.play_emitter(kind, Component::new(entity, index), [0.0; 3]) {
                host.report(entity, fault);
            }
        }
        self.state.voices.retain_mut(|voice| {
            if let Some(place) = voice.place.as_mut().filter(|place| place.follows_owner)
                && let Some(pose) = host.pose(voice.owner).filter(|pose| pose.position.iter().all(|it| it.is_finite()))
            {
                place.position = pose.position;
            }
            let would_stay = voice.is_looping || voice.is_paused;
            !would_stay || voice.owner.is_none() || host.is_alive(voice.owner)
        });
    }
}
