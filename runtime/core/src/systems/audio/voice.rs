//! A sound that is playing.
//!
//! A voice runs on game time, and kira only follows it. So a sound ends in the same frame on every run, with a device
//! or without one, and a save can hold it.

use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Entity, Pose};

/// Frame times that should add up to a sound's length fall short of it by less than this.
const ROUNDING: f64 = 1e-9;

/// How far a sound directly beside the listener is panned. At 1, one ear would hear nothing.
const WIDEST_PAN: f64 = 0.8;

/// The share of its range over which a sound fades to nothing.
const FADING_SHARE: f32 = 0.2;

/// Kira takes longer the higher the pitch.
const HIGHEST_PITCH: f64 = 16.0;
const LOUDEST_VOLUME: f64 = 16.0;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Voice {
    pub id: i64,
    pub path: String,
    /// The object that hears of its end, and whose own end stops it if it loops.
    pub owner: Entity,
    /// In seconds of the file.
    pub position: f64,
    pub volume: f64,
    pub pitch: f64,
    pub pan: f64,
    pub is_looping: bool,
    pub is_paused: bool,
    pub fade: Option<Fade>,
    pub place: Option<Place>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fade {
    pub target: f64,
    pub seconds_left: f64,
    pub then_stops: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Place {
    pub position: [f32; 3],
    pub follows_owner: bool,
    pub reach: Reach,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Reach {
    /// Full within `near`. Beyond it the level halves as the distance doubles, and is gone at `far`.
    Point { near: f32, far: f32 },
    /// Full, and not panned, almost up to the radius.
    Zone { radius: f32 },
}

pub(crate) fn limit_volume(volume: f64) -> f64 {
    volume.clamp(0.0, LOUDEST_VOLUME)
}

pub(crate) fn limit_pitch(pitch: f64) -> f64 {
    pitch.clamp(0.0, HIGHEST_PITCH)
}

impl Voice {
    pub(super) fn advance_fade(&mut self, delta_time: f64) {
        let Some(fade) = &mut self.fade else { return };
        if delta_time + ROUNDING >= fade.seconds_left {
            (self.volume, fade.seconds_left) = (fade.target, 0.0);
            self.fade.take_if(|fade| !fade.then_stops);
        } else {
            self.volume += (fade.target - self.volume) * delta_time / fade.seconds_left;
            fade.seconds_left -= delta_time;
        }
    }

    pub(super) fn has_faded_out(&self) -> bool {
        self.fade.as_ref().is_some_and(|fade| fade.then_stops && fade.seconds_left == 0.0)
    }

    /// Gives whether it has reached its end.
    pub(super) fn advance(&mut self, delta_time: f64, duration: f64) -> bool {
        self.position += delta_time.min(f32::MAX.into()) * self.pitch;
        if self.is_looping && duration > 0.0 {
            self.position %= duration;
            return false;
        }
        self.position + ROUNDING >= duration
    }

    /// Its gain and its pan, as the listener hears it.
    pub(super) fn heard_from(&self, listener: Pose) -> (f64, f64) {
        let Some(Place { position, reach, .. }) = self.place else { return (self.volume, self.pan) };
        let offset = Vec3::from(position) - Vec3::from(listener.position);
        let distance = offset.length();
        let within =
            |range: f32| if distance < range { ((range - distance) / (range * FADING_SHARE)).min(1.0) } else { 0.0 };
        let (share, side) = match reach {
            Reach::Zone { radius } => (within(radius), 0.0),
            Reach::Point { near, far } => {
                let [x, y, z] = listener.rotation_degrees.map(f32::to_radians);
                let right = Quat::from_euler(EulerRot::YXZ, y, x, z) * Vec3::X;
                let near = near.max(f32::EPSILON);
                (near / distance.max(near) * within(far), offset.dot(right) / distance.max(near))
            }
        };
        let side = if side.is_finite() { f64::from(side) } else { 0.0 };
        (self.volume * f64::from(share), (self.pan + side * WIDEST_PAN).clamp(-1.0, 1.0))
    }
}
