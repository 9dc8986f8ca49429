const AXES: usize = 3;

#[pulsar_macros::blueprint_type(params: 1, category: "Loot")]
pub type Bag<T> = Vec<T>;

pub struct Bounds {
    pub(super) min: [f64; AXES],
    pub(super) max: [f64; AXES],
}

impl Bounds {
    pub fn volume(&self) -> f64 {
        (0..AXES).map(|axis| self.max[axis] - self.min[axis]).product()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rarity {
    Junk,
    #[default]
    Common,
    Epic,
}

#[non_exhaustive]
pub struct Item {
    pub name: String,
    pub rarity: Rarity,
    pub weight: f32,
    pub r#type: u8,
}

impl Default for Item {
    fn default() -> Self {
        Self { name: "stick".into(), rarity: Rarity::Junk, weight: 1.0, r#type: 9 }
    }
}

pub enum Effect {
    Nothing,
    Heal(u16),
    Burn { per_second: i64, seconds: i64 },
}
