//! Ray casts, shape casts and overlaps. They see the scene as the last frame's physics left it.

use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{self as rapier, QueryFilter, QueryPipeline, Ray, Vector};

use super::Physics;
use super::contacts::Owner;
use super::layers::DEFAULT_LAYER;
use super::range::{FARTHEST, point, size};
use crate::{Entity, Host};

/// The shape of a query. A box lies along the world's axes.
#[derive(Clone, Copy, Debug)]
pub enum Probe {
    Sphere { radius: f32 },
    Box { half_extents: [f32; 3] },
}

/// Which colliders a query sees. It never sees triggers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    /// Empty for every layer.
    pub layer: &'a str,
    pub ignored: Entity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub entity: Entity,
    pub point: [f32; 3],
    pub normal: [f32; 3],
    pub distance: f32,
}

impl Probe {
    fn shape(self) -> rapier::SharedShape {
        match self {
            Self::Sphere { radius } => rapier::SharedShape::ball(size(radius)),
            Self::Box { half_extents } => {
                let [x, y, z] = half_extents.map(size);
                rapier::SharedShape::cuboid(x, y, z)
            }
        }
    }
}

fn entity_of(collider: &rapier::Collider) -> Entity {
    Owner::unpack(collider.user_data).entity
}

impl Physics {
    /// The first thing that a ray meets, or with a probe the first that the probe meets on its way along the ray.
    pub fn cast(
        &self,
        host: &dyn Host,
        probe: Option<Probe>,
        (origin, direction): ([f32; 3], [f32; 3]),
        max_distance: f32,
        filter: Filter<'_>,
    ) -> Option<Hit> {
        let ray = Ray::new(point(origin), Vector::from(direction).try_normalize()?);
        let max_distance = max_distance.clamp(0.0, FARTHEST);
        let (handle, place, normal, distance) = self.query(host, filter, |queries| match probe {
            None => {
                let (handle, hit) = queries.cast_ray_and_get_normal(&ray, max_distance, true)?;
                Some((handle, ray.point_at(hit.time_of_impact), hit.normal, hit.time_of_impact))
            }
            Some(probe) => {
                let (start, options) = (
                    rapier::Pose::from_translation(ray.origin),
                    ShapeCastOptions::with_max_time_of_impact(max_distance),
                );
                let (handle, hit) = queries.cast_shape(&start, ray.dir, &*probe.shape(), options)?;
                Some((handle, hit.witness1, hit.normal1, hit.time_of_impact))
            }
        })?;
        let entity = entity_of(self.solver.world.colliders.get(handle)?);
        Some(Hit { entity, point: place.into(), normal: (normal + Vector::ZERO).into(), distance })
    }

    /// The objects that a probe touches, each once, in the order in which they got physics.
    pub fn overlap(&self, host: &dyn Host, probe: Probe, centre: [f32; 3], filter: Filter<'_>) -> Vec<Entity> {
        let (pose, shape) = (rapier::Pose::from_translation(point(centre)), probe.shape());
        let mut found: Vec<_> = self.query(host, filter, |queries| {
            queries.intersect_shape(pose, &*shape).map(|(_, collider)| entity_of(collider)).collect()
        });
        found.sort_by_cached_key(|entity| self.objects.get_index_of(entity));
        found.dedup();
        found
    }

    fn query<T>(&self, host: &dyn Host, filter: Filter<'_>, run: impl FnOnce(QueryPipeline<'_>) -> T) -> T {
        let is_seen = |_, collider: &rapier::Collider| {
            let at = Owner::unpack(collider.user_data);
            let layer = || {
                let part = self.objects.get(&at.entity).and_then(|object| object.colliders.get(at.index as usize));
                part.map_or(DEFAULT_LAYER, |part| &part.data.layer)
            };
            at.entity != filter.ignored
                && host.is_alive(at.entity)
                && (filter.layer.is_empty() || filter.layer == layer())
        };
        run(self.solver.world.query_pipeline_with_filter(QueryFilter::new().exclude_sensors().predicate(&is_seen)))
    }
}
