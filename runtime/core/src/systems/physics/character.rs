//! `CharacterComponent`: from movement input to a velocity and a facing.

use rapier3d::prelude::Vector;

use super::{Character, Controller};

/// Less input than this does not turn the character.
const TURNING_INPUT: f32 = 0.01;

/// Into (-180, 180].
fn wrap_degrees(angle: f32) -> f32 {
    180.0 - (180.0 - angle).rem_euclid(360.0)
}

impl Character {
    /// Positive turns left.
    pub fn add_yaw(&mut self, degrees: f32) {
        self.control_yaw = wrap_degrees(self.control_yaw + degrees % 360.0);
    }

    /// Positive looks up.
    pub fn add_pitch(&mut self, degrees: f32) {
        self.control_pitch = (self.control_pitch + degrees).max(self.view_pitch_min).min(self.view_pitch_max);
    }

    /// Runs one frame, and gives the object's new rotation.
    pub(super) fn steer(
        &mut self,
        rotation: [f32; 3],
        controller: Option<&mut Controller>,
        delta_time: f32,
    ) -> [f32; 3] {
        let (sin, cos) = self.control_yaw.to_radians().sin_cos();
        let [right, forward] = self.move_input;
        let walked =
            (Vector::new(cos, 0.0, -sin) * right + Vector::new(-sin, 0.0, -cos) * forward).clamp_length_max(1.0);
        let direction =
            (walked + Vector::from(std::mem::take(&mut self.world_input)).with_y(0.0)).clamp_length_max(1.0);
        let direction = if direction.is_finite() { direction } else { Vector::ZERO };
        if let Some(controller) = controller {
            controller.desired_velocity = (direction * self.walk_speed + Vector::ZERO).into();
            if self.jump && controller.grounded {
                (controller.vertical_velocity, self.jump) = (self.jump_speed, false);
            }
        }

        let [mut pitch, mut yaw, mut roll] = rotation;
        if self.use_controller_rotation_pitch {
            pitch = self.control_pitch;
        }
        if self.use_controller_rotation_roll {
            roll = self.control_roll;
        }
        if self.use_controller_rotation_yaw {
            yaw = self.control_yaw;
        } else if self.orient_rotation_to_movement && direction.length() > TURNING_INPUT {
            let reach = self.rotation_rate.max(0.0) * delta_time;
            let turn = wrap_degrees((-direction.x).atan2(-direction.z).to_degrees() - yaw);
            yaw = wrap_degrees(yaw + turn.max(-reach).min(reach));
        }
        [pitch, yaw, roll]
    }
}
