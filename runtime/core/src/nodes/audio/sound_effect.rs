//! `SoundEffectComponent`'s properties and methods. Each fails for an object that lacks the component.

use crate::systems::audio::{Kind, SoundEffect};
use crate::systems::node::{blueprint, change, has, read};
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type SoundEffectComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::exists")]
pub fn exists(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<bool> {
    has::<SoundEffect>(cx, _self)
}

/// Whether the component can play.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<bool> {
    Ok(read::<SoundEffect>(cx, _self)?.0.enabled)
}

/// Sets whether the component can play.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::SoundEffectComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: SoundEffectComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut SoundEffect| it.0.enabled = value)
}

/// The file that `play` starts, from the project's root.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::get_sound_asset")]
pub fn get_sound_asset(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<String> {
    Ok(read::<SoundEffect>(cx, _self)?.0.sound_asset)
}

/// Sets the file that `play` starts, from the project's root.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Audio",
    name: "native::SoundEffectComponent::set_sound_asset",
    names: "value: sound"
)]
pub fn set_sound_asset(cx: &mut Context, _self: SoundEffectComponent, value: &str) -> Fallible<()> {
    change(cx, _self, |it: &mut SoundEffect| it.0.sound_asset = value.to_owned())
}

/// The volume, where 1 is the file as it is.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::get_volume")]
pub fn get_volume(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<f64> {
    Ok(read::<SoundEffect>(cx, _self)?.0.volume)
}

/// Sets the volume, where 1 is the file as it is.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::SoundEffectComponent::set_volume")]
pub fn set_volume(cx: &mut Context, _self: SoundEffectComponent, value: f64) -> Fallible<()> {
    change(cx, _self, |it: &mut SoundEffect| it.0.volume = value)
}

/// The speed, where 2 is an octave up.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::get_pitch")]
pub fn get_pitch(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<f64> {
    Ok(read::<SoundEffect>(cx, _self)?.0.pitch)
}

/// Sets the speed, where 2 is an octave up.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::SoundEffectComponent::set_pitch")]
pub fn set_pitch(cx: &mut Context, _self: SoundEffectComponent, value: f64) -> Fallible<()> {
    change(cx, _self, |it: &mut SoundEffect| it.0.pitch = value)
}

/// Whether the sound repeats.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::get_looping")]
pub fn get_looping(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<bool> {
    Ok(read::<SoundEffect>(cx, _self)?.0.looping)
}

/// Sets whether the sound repeats.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::SoundEffectComponent::set_looping")]
pub fn set_looping(cx: &mut Context, _self: SoundEffectComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut SoundEffect| it.0.looping = value)
}

/// Plays the sound, over itself unless it loops. Fails if its file cannot be read.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::SoundEffectComponent::play")]
pub fn play(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<()> {
    read::<SoundEffect>(cx, _self)?;
    let position = cx.host.pose(_self.entity).unwrap_or_default().position;
    cx.systems.audio.play_emitter(Kind::SoundEffect, _self, position)
}

/// Stops what the component is playing.
#[blueprint(type: NodeTypes::fn_, category: "Audio", name: "native::SoundEffectComponent::stop")]
pub fn stop(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<()> {
    read::<SoundEffect>(cx, _self).map(|_| cx.systems.audio.stop_emitter(Kind::SoundEffect, _self))
}

/// Whether the component's sound is playing.
#[blueprint(type: NodeTypes::pure, category: "Audio", name: "native::SoundEffectComponent::is_playing")]
pub fn is_playing(cx: &mut Context, _self: SoundEffectComponent) -> Fallible<bool> {
    read::<SoundEffect>(cx, _self).map(|_| cx.systems.audio.is_emitter_playing(Kind::SoundEffect, _self))
}
