//! Which layers pass through each other.

use rapier3d::prelude::{Group, InteractionGroups, InteractionTestMode};
use serde::{Deserialize, Serialize};

use crate::{Fallible, Fault};

pub(super) const DEFAULT_LAYER: &str = "Default";

/// Rapier has 32 groups. All layers that no rule names share the last, so a project may have any number of them.
const MAX_RULED_LAYERS: usize = 31;

/// The layers that a rule has named, each with the bits of those that it passes through.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Layers(Vec<(String, u32)>);

impl Layers {
    pub fn groups_of(&self, layer: &str) -> InteractionGroups {
        let (bit, ignored) = self.place_of(layer).map_or((MAX_RULED_LAYERS, 0), |place| (place, self.0[place].1));
        let (own, met) = (Group::from_bits_retain(1 << bit), Group::from_bits_retain(!ignored));
        InteractionGroups::new(own, met, InteractionTestMode::And)
    }

    pub fn set_collide(&mut self, first: &str, second: &str, collide: bool) -> Fallible<()> {
        let (first, second) = (self.admit(first)?, self.admit(second)?);
        for (own, other) in [(first, second), (second, first)] {
            let ignored = &mut self.0[own].1;
            *ignored = if collide { *ignored & !(1 << other) } else { *ignored | 1 << other };
        }
        Ok(())
    }

    fn place_of(&self, layer: &str) -> Option<usize> {
        self.0.iter().take(MAX_RULED_LAYERS).position(|(name, _)| name == layer)
    }

    fn admit(&mut self, layer: &str) -> Fallible<usize> {
        if self.place_of(layer).is_none() && self.0.len() < MAX_RULED_LAYERS {
            self.0.push((layer.to_owned(), 0));
        }
        self.place_of(layer).ok_or_else(|| Fault::new(format!("rules may name at most {MAX_RULED_LAYERS} layers")))
    }
}
