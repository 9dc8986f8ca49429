//! Kira's side: decoded files, and the output, which is a device or memory.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, PlaybackRate, Tween};

use super::voice::Voice;
use super::{MAX_VOICES, SAMPLE_RATE};
use crate::{Fallible, Fault};

/// No more than this many seconds of one frame are rendered to memory, or eased over.
pub(super) const LONGEST_RENDER: f64 = 1.0;

/// Kira frees a stopped sound's place only once it has faded, which a burst of new sounds does not wait for.
const CAPACITY: usize = 4 * MAX_VOICES;

/// The sound files, each decoded when it is first played.
#[derive(Default)]
pub(super) struct Library {
    pub folder: PathBuf,
    pub decoded: HashMap<String, StaticSoundData>,
}

impl Library {
    pub fn get(&mut self, path: &str) -> Fallible<&StaticSoundData> {
        if !self.decoded.contains_key(path) {
            if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
                return Err(Fault::new(format!("the sound `{path}` is outside the game's folder")));
            }
            let unreadable = |error| Fault::new(format!("cannot read the sound `{path}`: {error}"));
            let bytes = std::fs::read(self.folder.join(path)).map_err(unreadable)?;
            self.add(path, bytes)?;
        }
        Ok(&self.decoded[path])
    }

    pub fn add(&mut self, path: &str, bytes: impl AsRef<[u8]> + Send + Sync) -> Fallible<()> {
        let undecodable = |error| Fault::new(format!("cannot decode the sound `{path}`: {error}"));
        let data = StaticSoundData::from_cursor(std::io::Cursor::new(bytes)).map_err(undecodable)?;
        self.decoded.insert(path.to_owned(), data);
        Ok(())
    }
}

/// A kira back end that renders only when it is asked to.
struct Memory(Option<Renderer>);

impl Backend for Memory {
    type Settings = ();
    type Error = std::convert::Infallible;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0 = Some(renderer);
        Ok(())
    }
}

enum Output {
    Memory(Box<AudioManager<Memory>>),
    #[cfg(feature = "audio-device")]
    Device(Box<AudioManager>),
}

fn settings<B: Backend<Settings: Default>>() -> AudioManagerSettings<B> {
    AudioManagerSettings { main_track_builder: MainTrackBuilder::new().sound_capacity(CAPACITY), ..Default::default() }
}

/// The mutexes are never locked. They only let a world that holds kira's handles be shared between threads.
pub(super) struct Mixer {
    output: Mutex<Output>,
    /// By voice.
    handles: HashMap<i64, Mutex<Sounding>>,
    /// The part of a sample that the last frame's length left over.
    unrendered: f64,
    pub samples: Vec<f32>,
}

struct Sounding {
    handle: StaticSoundHandle,
    is_looping: bool,
}

impl Default for Mixer {
    fn default() -> Self {
        let Ok(manager) = AudioManager::new(settings());
        Self::new(Output::Memory(Box::new(manager)))
    }
}

fn inside<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Mixer {
    fn new(output: Output) -> Self {
        Self { output: Mutex::new(output), handles: HashMap::new(), unrendered: 0.0, samples: Vec::new() }
    }

    #[cfg(feature = "audio-device")]
    pub fn on_device() -> Fallible<Self> {
        let closed = |error| Fault::new(format!("cannot open the audio device: {error}"));
        Ok(Self::new(Output::Device(Box::new(AudioManager::new(settings()).map_err(closed)?))))
    }

    /// Makes a voice sound as it should by the end of this frame. It starts where the voice has got to.
    pub fn sound(&mut self, voice: &Voice, data: &StaticSoundData, (gain, pan): (f64, f64), delta_time: f64) {
        let volume = Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0.into()) as f32);
        let (panning, rate) = (Panning(pan as f32), PlaybackRate(voice.pitch));
        let whole = || voice.is_looping.then(|| (..).into());
        if let Some(Sounding { handle, is_looping }) = self.handles.get_mut(&voice.id).map(inside) {
            let tween = Tween { duration: Duration::from_secs_f64(delta_time.min(LONGEST_RENDER)), ..Tween::default() };
            handle.set_volume(volume, tween);
            handle.set_panning(panning, tween);
            handle.set_playback_rate(rate, Tween { duration: Duration::ZERO, ..tween });
            if std::mem::replace(is_looping, voice.is_looping) != voice.is_looping {
                handle.set_loop_region(whole());
            }
            return;
        }
        let data = data
            .start_position(voice.position)
            .volume(volume)
            .panning(panning)
            .playback_rate(rate)
            .loop_region(whole());
        let played = match inside(&mut self.output) {
            Output::Memory(manager) => manager.play(data),
            #[cfg(feature = "audio-device")]
            Output::Device(manager) => manager.play(data),
        };
        // If kira is full, the next frame tries again.
        if let Ok(handle) = played {
            self.handles.insert(voice.id, Mutex::new(Sounding { handle, is_looping: voice.is_looping }));
        }
    }

    /// Stops the sound of every voice but those to keep.
    pub fn silence(&mut self, keep: impl Fn(i64) -> bool) {
        for (_, mut sounding) in self.handles.extract_if(|&id, _| !keep(id)) {
            inside(&mut sounding).handle.stop(Tween::default());
        }
    }

    /// Lets a sound that has come to its end ring out, since a device is a little behind the game.
    pub fn release(&mut self, id: i64) {
        self.handles.remove(&id);
    }

    pub fn render(&mut self, delta_time: f64) {
        let renderer = match inside(&mut self.output) {
            Output::Memory(manager) => manager.backend_mut().0.as_mut(),
            #[cfg(feature = "audio-device")]
            Output::Device(_) => None,
        };
        let Some(renderer) = renderer else { return };
        let length = self.unrendered + delta_time.min(LONGEST_RENDER) * f64::from(SAMPLE_RATE);
        self.unrendered = length.fract();
        self.samples.resize(2 * length as usize, 0.0);
        renderer.on_start_processing();
        renderer.process(&mut self.samples, 2);
    }
}
