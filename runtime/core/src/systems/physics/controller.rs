//! `CharacterControllerComponent`, on Rapier's character controller.

use rapier3d::control::{CharacterAutostep, CharacterCollision, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{
    self as rapier, ColliderHandle, QueryFilter, QueryPipeline, RigidBodyHandle, RigidBodySet, Vector,
};

use super::Controller;
use super::layers::DEFAULT_LAYER;
use super::range::{FARTHEST, SMALLEST_SIZE, size};
use super::solver::{Solver, capsule_of};

/// A rise that falls short by more than this has met a ceiling.
const CEILING_TOLERANCE: f32 = 1e-4;

/// The least height of a level floor's normal.
const LEVEL_NORMAL: f32 = 0.999_999;

impl Solver {
    /// Moves the controller for `time` seconds, and gives where it ends.
    pub fn walk(&mut self, data: &mut Controller, handle: RigidBodyHandle, time: f32) -> Option<rapier::Pose> {
        let before = *self.world.bodies.get(handle)?.position();
        if data.grounded {
            data.vertical_velocity = data.vertical_velocity.max(0.0);
        }
        data.vertical_velocity += self.world.gravity.y * data.gravity_scale * time;
        let wanted = (Vector::from(data.desired_velocity) + Vector::Y * data.vertical_velocity) * time;
        if !(0.0..=FARTHEST).contains(&wanted.length()) {
            (data.desired_velocity, data.vertical_velocity) = ([0.0; 3], 0.0);
            return None;
        }

        let groups = self.layers.groups_of(DEFAULT_LAYER);
        let filter = QueryFilter::new().exclude_sensors().exclude_rigid_body(handle).groups(groups);
        let queries = self.world.query_pipeline_with_filter(filter);
        let platform = platform_under(&queries, data, &before);
        // Rapier's own way of riding a kinematic body sticks in about one frame in ten, so it is shown no bodies.
        let queries = QueryPipeline { bodies: &RigidBodySet::new(), ..queries };
        let mut start = before;
        if let Some((collider, velocity)) = platform {
            let rider = KinematicCharacterController { snap_to_ground: None, ..mover_of(data) };
            let others = queries.with_filter(filter.exclude_collider(collider));
            start.translation +=
                rider.move_shape(time, &others, &capsule_of(data), &before, velocity * time, drop).translation;
        }
        let attempt = |mover: KinematicCharacterController| {
            let mut hits = Vec::new();
            (mover.move_shape(time, &queries, &capsule_of(data), &start, wanted, |hit| hits.push(hit)), hits)
        };
        let (mut moved, mut hits) = attempt(mover_of(data));
        // On a floor that is exactly level, Rapier can take a rounding error for a slip and drop the whole move.
        let dropped = |hit: &CharacterCollision| {
            let stays = (moved.translation - hit.translation_applied).with_y(0.0).length() < SMALLEST_SIZE;
            stays && hit.hit.normal1.y > LEVEL_NORMAL
        };
        if hits.last().is_some_and(dropped) {
            (moved, hits) = attempt(KinematicCharacterController { min_slope_slide_angle: -1.0, ..mover_of(data) });
        }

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
        if end != before {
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

/// The collider and the velocity of the moving kinematic body that the controller stands on.
fn platform_under(
    queries: &QueryPipeline<'_>,
    data: &Controller,
    at: &rapier::Pose,
) -> Option<(ColliderHandle, Vector)> {
    // The foot is narrower than the capsule, so that it does not find a wall beside it.
    let foot = rapier::Ball::new(capsule_of(data).radius * 0.9);
    let reach = data.height / 2.0 - foot.radius + data.skin_width + data.snap_to_ground.max(0.0);
    let options = ShapeCastOptions::with_max_time_of_impact(size(reach));
    let (collider, hit) = data.grounded.then(|| queries.cast_shape(at, Vector::NEG_Y, &foot, options))??;
    let body = queries.bodies.get(queries.colliders.get(collider)?.parent()?)?;
    (body.is_kinematic() && body.is_moving()).then(|| (collider, body.velocity_at_point(hit.witness1)))
}

fn mover_of(data: &Controller) -> KinematicCharacterController {
    let length = |metres: f32| (metres > 0.0).then_some(CharacterLength::Absolute(size(metres)));
    let min_width = CharacterLength::Absolute(size(data.radius) / 2.0);
    KinematicCharacterController {
        offset: CharacterLength::Absolute(size(data.skin_width)),
        autostep: length(data.step_height).map(|max_height| CharacterAutostep {
            max_height,
            min_width,
            include_dynamic_bodies: true,
        }),
        max_slope_climb_angle: data.slope_limit_degrees.to_radians(),
        min_slope_slide_angle: data.slope_limit_degrees.to_radians(),
        snap_to_ground: length(data.snap_to_ground),
        ..KinematicCharacterController::default()
    }
}
