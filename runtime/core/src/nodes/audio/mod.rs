//! The audio system's nodes. `play` gives a sound's handle, and the nodes that take one ignore a sound that has ended.

pub mod ambient_sound;
pub mod audio_source;
pub mod sound_effect;

use crate::math::Vec3;
use crate::systems::audio::voice::{Fade, Place, Reach, Voice, limit_pitch, limit_volume};
use crate::systems::audio::{DEFAULT_FAR, DEFAULT_NEAR, Listener};
use crate::systems::node::blueprint;
use crate::{Context, Entity, Fallible};

fn tune(cx: &mut Context, sound: i64, change: impl FnOnce(&mut Voice)) -> Fallible<()> {
    cx.systems.audio.voice(sound).map(change);
    Ok(())
}

/// Plays a file, from the project's root, and gives the sound's handle. This object gets `audio::SoundFinished` at its
/// end. Fails if the file cannot be read.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::play", names: "path: sound")]
pub fn play(cx: &mut Context, path: &str) -> Fallible<i64> {
    Ok(cx.systems.audio.start(path, cx.entity)?.id)
}

/// `play`, at a place. It is at its full volume within 1 m of the listener, and silent from 50 m.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::play_at", names: "path: sound")]
pub fn play_at(cx: &mut Context, path: &str, position: Vec3) -> Fallible<i64> {
    let voice = cx.systems.audio.start(path, cx.entity)?;
    let reach = Reach::Point { near: DEFAULT_NEAR, far: DEFAULT_FAR };
    voice.place = Some(Place { position: position.to_array(), follows_owner: false, reach });
    Ok(voice.id)
}

/// Stops a sound, with no event.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::stop")]
pub fn stop(cx: &mut Context, sound: i64) -> Fallible<()> {
    cx.systems.audio.stop(sound);
    Ok(())
}

/// Stops every sound, with no event.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::stop_all")]
pub fn stop_all(cx: &mut Context) -> Fallible<()> {
    cx.systems.audio.stop_all();
    Ok(())
}

/// Holds a sound where it is.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::pause")]
pub fn pause(cx: &mut Context, sound: i64) -> Fallible<()> {
    tune(cx, sound, |voice| voice.is_paused = true)
}

/// Plays a paused sound on.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::resume")]
pub fn resume(cx: &mut Context, sound: i64) -> Fallible<()> {
    tune(cx, sound, |voice| voice.is_paused = false)
}

/// Whether a sound has not ended and is not paused.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::audio::is_playing")]
pub fn is_playing(cx: &mut Context, sound: i64) -> Fallible<bool> {
    Ok(cx.systems.audio.is_playing(sound))
}

/// Makes a sound repeat until it is stopped or its object is gone, or lets it end.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::set_looping")]
pub fn set_looping(cx: &mut Context, sound: i64, looping: bool) -> Fallible<()> {
    tune(cx, sound, |voice| voice.is_looping = looping)
}

/// Sets a sound's volume, from 0 to 16, where 1 is the file as it is. It ends a fade.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::set_volume")]
pub fn set_volume(cx: &mut Context, sound: i64, volume: f64) -> Fallible<()> {
    tune(cx, sound, |voice| (voice.volume, voice.fade) = (limit_volume(volume), None))
}

/// Sets a sound's speed, from 0 to 16, where 2 is an octave up.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::set_pitch")]
pub fn set_pitch(cx: &mut Context, sound: i64, pitch: f64) -> Fallible<()> {
    tune(cx, sound, |voice| voice.pitch = limit_pitch(pitch))
}

/// Moves a sound between the left, -1, and the right, 1.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::set_pan")]
pub fn set_pan(cx: &mut Context, sound: i64, pan: f64) -> Fallible<()> {
    tune(cx, sound, |voice| voice.pan = pan.clamp(-1.0, 1.0))
}

/// Takes a sound's volume evenly to a new one.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::fade")]
pub fn fade(cx: &mut Context, sound: i64, volume: f64, seconds: f64) -> Fallible<()> {
    let fade = Fade { target: limit_volume(volume), seconds_left: seconds, then_stops: false };
    tune(cx, sound, |voice| voice.fade = Some(fade))
}

/// Takes a sound's volume evenly to 0, and then ends it.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::fade_out")]
pub fn fade_out(cx: &mut Context, sound: i64, seconds: f64) -> Fallible<()> {
    tune(cx, sound, |voice| voice.fade = Some(Fade { target: 0.0, seconds_left: seconds, then_stops: true }))
}

/// Scales every sound. 1 leaves them as they are.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::set_master_volume")]
pub fn set_master_volume(cx: &mut Context, volume: f64) -> Fallible<()> {
    cx.systems.audio.set_master_volume(volume);
    Ok(())
}

/// Hears the scene from an object. With the none entity, it is heard from the first camera again.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::set_listener")]
pub fn set_listener(cx: &mut Context, entity: Entity) -> Fallible<()> {
    cx.systems.audio.set_listener(Listener::Object(entity));
    Ok(())
}

/// Hears the scene from a fixed place. With no rotation, the listener faces -Z.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::audio::place_listener")]
pub fn place_listener(cx: &mut Context, position: Vec3, rotation_degrees: Vec3) -> Fallible<()> {
    let (position, rotation_degrees) = (position.to_array(), rotation_degrees.to_array());
    cx.systems.audio.set_listener(Listener::Fixed { position, rotation_degrees });
    Ok(())
}
