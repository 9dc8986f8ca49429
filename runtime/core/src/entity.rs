//! Handles to what the game's scene holds.

use std::fmt;

/// An object in the game's scene. The host chooses the bits; 0 is the none entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(u64);

impl Entity {
    pub const NONE: Self = Self(0);

    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub const fn to_bits(self) -> u64 {
        self.0
    }

    pub const fn is_none(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("Entity(none)"),
            bits => write!(f, "Entity({bits})"),
        }
    }
}

/// One of an entity's components. Its type is known where it is used, so the handle does not carry it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component {
    pub entity: Entity,
    /// Its place among the entity's components of this type.
    pub index: u32,
}

impl Component {
    pub const NONE: Self = Self::first(Entity::NONE);

    pub const fn new(entity: Entity, index: u32) -> Self {
        Self { entity, index }
    }

    pub const fn first(entity: Entity) -> Self {
        Self::new(entity, 0)
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Component({}, {})", self.entity, self.index)
    }
}
