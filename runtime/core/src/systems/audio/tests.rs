use serde_json::json;

use super::{MAX_VOICES, SAMPLE_RATE};
use crate::math::Vec3;
use crate::nodes::audio::{self as nodes, ambient_sound, audio_source, sound_effect};
use crate::systems::test_stage::{TestStage, assert_near, names};
use crate::{Component, Value};

const TONE: &str = "tone.wav";
const FRAME: f64 = 0.02;

/// A second of 1 kHz at half of full scale, as a mono WAV file of 16 bits.
fn tone() -> Vec<u8> {
    let wave = (0..SAMPLE_RATE).map(|index| (f64::from(index) / 48.0 * std::f64::consts::TAU).sin());
    let data: Vec<u8> = wave.flat_map(|sample| ((sample * 16384.0) as i16).to_le_bytes()).collect();
    let size = data.len() as u32;
    let format = [16, 0x0001_0001, SAMPLE_RATE, 2 * SAMPLE_RATE, 0x0010_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &data].concat()
}

/// The running object is entity 1.
fn stage() -> TestStage {
    let mut stage = TestStage::hearing(["audio::SoundFinished"]);
    stage.cx.systems.audio.add_sound(TONE, tone()).unwrap();
    stage.cx.entity = stage.add("owner", [0.0; 3], json!({}));
    stage
}

/// Runs some frames, and gives the peak of each channel over the last millisecond.
fn peaks(stage: &mut TestStage, frames: usize) -> [f32; 2] {
    stage.frames(frames, FRAME);
    let samples = stage.cx.systems.audio.samples();
    let channel =
        |first| samples[samples.len() - 96 + first..].iter().step_by(2).fold(0.0, |peak, it| it.abs().max(peak));
    [channel(0), channel(1)]
}

#[test]
fn a_sound_ends_on_game_time() {
    for (pitch, frames) in [(1.0, 50), (2.0, 25)] {
        let mut stage = stage();
        let sound = nodes::play(&mut stage.cx, TONE).unwrap();
        nodes::set_pitch(&mut stage.cx, sound, pitch).unwrap();
        assert_near(peaks(&mut stage, frames - 1), [0.5; 2], 0.01);
        let samples: Vec<_> = stage.cx.systems.audio.samples().iter().step_by(2).collect();
        let cycles = samples.windows(2).filter(|pair| *pair[0] < 0.1 && *pair[1] >= 0.1).count();
        assert_near([cycles as f64], [20.0 * pitch], 1.0);
        assert_eq!(stage.frames(1, FRAME)[0].fields, [stage.cx.entity.into(), Value::Int(sound), TONE.into()]);
        assert_eq!((peaks(&mut stage, 2), nodes::is_playing(&mut stage.cx, sound)), ([0.0; 2], Ok(false)));
    }
}

#[test]
fn a_fade_is_even_in_the_samples() {
    let mut stage = stage();
    let sound = nodes::play(&mut stage.cx, TONE).unwrap();
    nodes::set_looping(&mut stage.cx, sound, true).unwrap();
    nodes::fade_out(&mut stage.cx, sound, 2.0).unwrap();
    for level in [0.4, 0.3, 0.2, 0.1] {
        assert_near(peaks(&mut stage, 20), [level; 2], 0.005);
    }
    assert_eq!(names(&stage.frames(19, FRAME)), "");
    assert_eq!(names(&stage.frames(1, FRAME)), "SoundFinished");
    assert_eq!(peaks(&mut stage, 2), [0.0; 2]);
}

#[test]
fn distance_and_side_are_in_the_samples() {
    let mut stage = stage();
    let source = stage.add("bell", [0.0; 3], json!({ "AudioSource": { "sound_asset": TONE, "looping": true } }));
    let camera = stage.add("eye", [0.0; 3], json!({ "Camera": {} }));
    audio_source::play(&mut stage.cx, Component::first(source)).unwrap();
    for (distance, level) in [(0.5, 0.5), (2.0, 0.25), (10.0, 0.05), (45.0, 0.25 / 45.0), (50.0, 0.0)] {
        stage.place(camera, [0.0, 0.0, distance]);
        assert_near(peaks(&mut stage, 2), [level; 2], 0.001);
    }
    stage.place(source, [2.0, 0.0, 50.0]);
    let [left, right] = peaks(&mut stage, 2);
    assert_near([right / left], [3.0], 0.01);
    nodes::place_listener(&mut stage.cx, Vec3::new(0.0, 0.0, 50.0), Vec3::new(0.0, 180.0, 0.0)).unwrap();
    assert_near(peaks(&mut stage, 2), [right.into(), left.into()], 0.001);
}

#[test]
fn a_pause_keeps_the_place() {
    let mut stage = stage();
    let sound = nodes::play(&mut stage.cx, TONE).unwrap();
    stage.frames(20, FRAME);
    nodes::pause(&mut stage.cx, sound).unwrap();
    assert_eq!(peaks(&mut stage, 100), [0.0; 2]);
    nodes::resume(&mut stage.cx, sound).unwrap();
    nodes::set_pan(&mut stage.cx, sound, -1.0).unwrap();
    assert_near(peaks(&mut stage, 29), [0.707, 0.0], 0.01);
    assert_eq!(names(&stage.frames(1, FRAME)), "SoundFinished");
}

#[test]
fn only_a_sound_that_ends_outlives_its_object() {
    let mut stage = stage();
    let wind = json!({ "sound_asset": TONE, "looping": true, "autoplay": true, "radius": 10, "volume": 0.5 });
    let coin =
        stage.add("coin", [9.0, 0.0, 0.0], json!({ "SoundEffect": { "sound_asset": TONE }, "AmbientSound": wind }));
    assert_near(peaks(&mut stage, 2), [0.125; 2], 0.001);
    assert_eq!(ambient_sound::is_playing(&mut stage.cx, Component::first(coin)), Ok(true));
    stage.cx.despawn(coin);
    sound_effect::play(&mut stage.cx, Component::first(coin)).unwrap();
    assert_near(peaks(&mut stage, 2), [0.5; 2], 0.001);
}

#[test]
fn the_oldest_voice_gives_way_and_bad_files_are_faults() {
    let mut stage = stage();
    let sounds: Vec<_> = (0..=MAX_VOICES).map(|_| nodes::play(&mut stage.cx, TONE).unwrap()).collect();
    assert_eq!([sounds[0], sounds[1]].map(|sound| nodes::is_playing(&mut stage.cx, sound)), [Ok(false), Ok(true)]);
    for (path, start) in [
        ("absent.wav", "cannot read"),
        ("../x.wav", "the sound `../x.wav` is outside"),
        ("Cargo.toml", "cannot decode"),
    ] {
        let fault = nodes::play(&mut stage.cx, path).unwrap_err();
        assert!(fault.message().starts_with(start), "{fault}");
    }
}

#[test]
fn a_save_holds_a_fade() {
    let mut stage = stage();
    let sound = nodes::play(&mut stage.cx, TONE).unwrap();
    nodes::fade(&mut stage.cx, sound, 0.0, 1.0).unwrap();
    stage.frames(10, FRAME);
    let save = stage.checkpoint();
    stage.frames(100, FRAME);
    stage.rewind(&save).unwrap();
    assert_near(peaks(&mut stage, 15), [0.25; 2], 0.005);
    assert_eq!(names(&stage.frames(25, FRAME)), "SoundFinished");
}
