//! `AudioSourceComponent`'s properties and methods. Each fails for an object that lacks the component.

use crate::systems::audio::{AudioSource, Kind};
use crate::systems::node::{blueprint, change, has, read};
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type AudioSourceComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::exists")]
pub fn exists(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<bool> {
    has::<AudioSource>(cx, _self)
}

/// Whether the component can play.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<bool> {
    Ok(read::<AudioSource>(cx, _self)?.0.enabled)
}

/// Sets whether the component can play.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: AudioSourceComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.enabled = value)
}

/// The file that `play` starts, from the project's root.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_sound_asset")]
pub fn get_sound_asset(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<String> {
    Ok(read::<AudioSource>(cx, _self)?.0.sound_asset)
}

/// Sets the file that `play` starts, from the project's root.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Audio",
    name: "native::AudioSourceComponent::set_sound_asset",
    names: "value: sound"
)]
pub fn set_sound_asset(cx: &mut Context, _self: AudioSourceComponent, value: &str) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.sound_asset = value.to_owned())
}

/// The volume, where 1 is the file as it is.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_volume")]
pub fn get_volume(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<f64> {
    Ok(read::<AudioSource>(cx, _self)?.0.volume)
}

/// Sets the volume, where 1 is the file as it is.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::set_volume")]
pub fn set_volume(cx: &mut Context, _self: AudioSourceComponent, value: f64) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.volume = value)
}

/// The speed, where 2 is an octave up.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_pitch")]
pub fn get_pitch(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<f64> {
    Ok(read::<AudioSource>(cx, _self)?.0.pitch)
}

/// Sets the speed, where 2 is an octave up.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::set_pitch")]
pub fn set_pitch(cx: &mut Context, _self: AudioSourceComponent, value: f64) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.pitch = value)
}

/// Whether the sound repeats.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_looping")]
pub fn get_looping(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<bool> {
    Ok(read::<AudioSource>(cx, _self)?.0.looping)
}

/// Sets whether the sound repeats.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::set_looping")]
pub fn set_looping(cx: &mut Context, _self: AudioSourceComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.looping = value)
}

/// The distance within which the sound is at its full volume.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_min_distance")]
pub fn get_min_distance(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<f32> {
    Ok(read::<AudioSource>(cx, _self)?.0.min_distance)
}

/// Sets the distance within which the sound is at its full volume.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::set_min_distance")]
pub fn set_min_distance(cx: &mut Context, _self: AudioSourceComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.min_distance = value)
}

/// The distance from which the sound is silent.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::get_max_distance")]
pub fn get_max_distance(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<f32> {
    Ok(read::<AudioSource>(cx, _self)?.0.max_distance)
}

/// Sets the distance from which the sound is silent.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::set_max_distance")]
pub fn set_max_distance(cx: &mut Context, _self: AudioSourceComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut AudioSource| it.0.max_distance = value)
}

/// Plays the sound from its start. Fails if its file cannot be read.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::play")]
pub fn play(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<()> {
    read::<AudioSource>(cx, _self)?;
    let position = cx.host.pose(_self.entity).unwrap_or_default().position;
    cx.systems.audio.play_emitter(Kind::AudioSource, _self, position)
}

/// Stops what the component is playing.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AudioSourceComponent::stop")]
pub fn stop(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<()> {
    read::<AudioSource>(cx, _self).map(|_| cx.systems.audio.stop_emitter(Kind::AudioSource, _self))
}

/// Whether the component's sound is playing.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AudioSourceComponent::is_playing")]
pub fn is_playing(cx: &mut Context, _self: AudioSourceComponent) -> Fallible<bool> {
    read::<AudioSource>(cx, _self).map(|_| cx.systems.audio.is_emitter_playing(Kind::AudioSource, _self))
}
