//! `CharacterControllerComponent`, on Rapier's character controller.

use rapier3d::control::{CharacterAutostep, CharacterCollision, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{self as rapier, QueryFilter, RigidBodyHandle, Vector};

use super::Controller;
use super::layers::DEFAULT_LAYER;
use super::solver::{SMALLEST_SIZE, Solver, capsule_of};

/// A rise that falls short by more than this has met a ceiling.
const CEILING_TOLERANCE: f32 = 1e-4;

impl Solver {
    /// Moves the controller for `time` seconds, and gives where it ends.
    pub fn walk(&mut self, data: &mut Controller, handle: RigidBodyHandle, time: f32) -> Option<rapier::Pose> {
        let start = *self.world.bodies.get(handle)?.position();
        if data.grounded {
            data.vertical_velocity = data.vertical_velocity.max(0.0);
        }
        data.vertical_velocity += self.world.gravity.y * data.gravity_scale * time;
        let wanted = (Vector::from(data.desired_velocity) + Vector::Y * data.vertical_velocity) * time;
        if !wanted.length().is_finite() {
            (data.desired_velocity, data.vertical_velocity) = ([0.0; 3], 0.0);
            return None;
        }

        let groups = self.layers.groups_of(DEFAULT_LAYER);
        let filter = QueryFilter::new().exclude_sensors().exclude_rigid_body(handle).groups(groups);
        let queries = self.world.query_pipeline_with_filter(filter);
        let mut hits = Vec::new();
        let moved = mover_of(data).move_shape(time, &queries, &capsule_of(data), &start, wanted, |hit| hits.push(hit));

        // Rapier calls it grounded within a few centimetres of the floor, also at the start of a jump.
        let is_rising = data.vertical_velocity > 0.0;
        data.grounded = moved.grounded && !is_rising;
        let meets_ceiling = is_rising && !hits.is_empty() && moved.translation.y < wanted.y - CEILING_TOLERANCE;
        if data.grounded || meets_ceiling {
            data.vertical_velocity = 0.0;
        }
        if data.push_dynamic_bodies {
            self.push_bodies(data, &hits, time);
        }
        let end = rapier::Pose::from_parts(start.translation + moved.translation, start.rotation);
        if end != start {
            self.teleport(handle, end);
        }
        Some(end)
    }

    fn push_bodies(&mut self, data: &Controller, hits: &[CharacterCollision], time: f32) {
        let mut pushed = Vec::new();
        for CharacterCollision { handle, hit, .. } in hits {
            let Some(parent) = self.world.colliders.get(*handle).and_then(rapier::Collider::parent) else { continue };
            let Some(body) = self.world.bodies.get(parent).filter(|body| body.is_dynamic()) else { continue };
            // A body that the controller stands on is not pushed.
            let level = -hit.normal1.with_y(0.0);
            if level.length() < data.slope_limit_degrees.to_radians().sin().min(0.5) || pushed.contains(&parent) {
                continue;
            }
            let direction = level.normalize_or_zero();
            let missing_speed = (Vector::from(data.desired_velocity) - body.linvel()).dot(direction);
            let shared_mass = data.mass * body.mass() / (data.mass + body.mass()).max(SMALLEST_SIZE);
            let impulse = (missing_speed * shared_mass).min(data.push_force * time);
            if impulse > 0.0 {
                self.world.bodies[parent].apply_impulse(direction * impulse, true);
                pushed.push(parent);
            }
        }
    }
}

fn mover_of(data: &Controller) -> KinematicCharacterController {
    let length = |metres: f32| (metres > 0.0).then_some(CharacterLength::Absolute(metres));
    let min_width = CharacterLength::Absolute(data.radius.max(SMALLEST_SIZE) / 2.0);
    KinematicCharacterController {
        offset: CharacterLength::Absolute(data.skin_width.max(SMALLEST_SIZE)),
        autostep: length(data.step_height).map(|max_height| CharacterAutostep {
            max_height,
            min_width,
            include_dynamic_bodies: false,
        }),
        max_slope_climb_angle: data.slope_limit_degrees.to_radians(),
        min_slope_slide_angle: data.slope_limit_degrees.to_radians(),
        snap_to_ground: length(data.snap_to_ground),
        ..KinematicCharacterController::default()
    }
}
