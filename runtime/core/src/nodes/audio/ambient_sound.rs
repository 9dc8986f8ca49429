//! `AmbientSoundComponent`'s properties and methods. Each fails for an object that lacks the component.

use crate::systems::audio::{AmbientSound, Kind};
use crate::systems::node::{blueprint, change, has, read};
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type AmbientSoundComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::exists")]
pub fn exists(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<bool> {
    has::<AmbientSound>(cx, _self)
}

/// Whether the component can play.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<bool> {
    Ok(read::<AmbientSound>(cx, _self)?.0.enabled)
}

/// Sets whether the component can play.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: AmbientSoundComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut AmbientSound| it.0.enabled = value)
}

/// The file that `play` starts, from the project's root.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::get_sound_asset")]
pub fn get_sound_asset(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<String> {
    Ok(read::<AmbientSound>(cx, _self)?.0.sound_asset)
}

/// Sets the file that `play` starts, from the project's root.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Audio",
    name: "native::AmbientSoundComponent::set_sound_asset",
    names: "value: sound"
)]
pub fn set_sound_asset(cx: &mut Context, _self: AmbientSoundComponent, value: &str) -> Fallible<()> {
    change(cx, _self, |it: &mut AmbientSound| it.0.sound_asset = value.to_owned())
}

/// The volume, where 1 is the file as it is.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::get_volume")]
pub fn get_volume(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<f64> {
    Ok(read::<AmbientSound>(cx, _self)?.0.volume)
}

/// Sets the volume, where 1 is the file as it is.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::set_volume")]
pub fn set_volume(cx: &mut Context, _self: AmbientSoundComponent, value: f64) -> Fallible<()> {
    change(cx, _self, |it: &mut AmbientSound| it.0.volume = value)
}

/// The speed, where 2 is an octave up.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::get_pitch")]
pub fn get_pitch(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<f64> {
    Ok(read::<AmbientSound>(cx, _self)?.0.pitch)
}

/// Sets the speed, where 2 is an octave up.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::set_pitch")]
pub fn set_pitch(cx: &mut Context, _self: AmbientSoundComponent, value: f64) -> Fallible<()> {
    change(cx, _self, |it: &mut AmbientSound| it.0.pitch = value)
}

/// Whether the sound repeats.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::get_looping")]
pub fn get_looping(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<bool> {
    Ok(read::<AmbientSound>(cx, _self)?.0.looping)
}

/// Sets whether the sound repeats.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::set_looping")]
pub fn set_looping(cx: &mut Context, _self: AmbientSoundComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut AmbientSound| it.0.looping = value)
}

/// The radius of the zone that the sound fills. At 0 it is heard everywhere.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::get_radius")]
pub fn get_radius(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<f32> {
    Ok(read::<AmbientSound>(cx, _self)?.0.radius)
}

/// Sets the radius of the zone that the sound fills. At 0 it is heard everywhere.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::set_radius")]
pub fn set_radius(cx: &mut Context, _self: AmbientSoundComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut AmbientSound| it.0.radius = value)
}

/// Plays the sound from its start. Fails if its file cannot be read.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::play")]
pub fn play(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<()> {
    read::<AmbientSound>(cx, _self)?;
    let position = cx.host.pose(_self.entity).unwrap_or_default().position;
    cx.systems.audio.play_emitter(Kind::AmbientSound, _self, position)
}

/// Stops what the component is playing.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::AmbientSoundComponent::stop")]
pub fn stop(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<()> {
    read::<AmbientSound>(cx, _self).map(|_| cx.systems.audio.stop_emitter(Kind::AmbientSound, _self))
}

/// Whether the component's sound is playing.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::AmbientSoundComponent::is_playing")]
pub fn is_playing(cx: &mut Context, _self: AmbientSoundComponent) -> Fallible<bool> {
    read::<AmbientSound>(cx, _self).map(|_| cx.systems.audio.is_emitter_playing(Kind::AmbientSound, _self))
}
