mod types;

use self::types::{Bag, Bounds, Effect, Item as Thing, Rarity};
use crate::blueprint;

#[blueprint(type: NodeTypes::pure)]
fn cube(side: f64) -> Bounds {
    Bounds { min: [0.0; 3], max: [side; 3] }
}

#[blueprint(type: NodeTypes::pure)]
fn total_volume(all: Bag<Bounds>) -> f64 {
    assert_eq!(size_of::<Bounds>(), 48);
    all.iter().map(Bounds::volume).sum()
}

#[blueprint(type: NodeTypes::pure)]
fn upgraded(item: &Thing) -> Thing {
    Thing { name: format!("{}+", item.name), rarity: Rarity::Epic, weight: item.weight * 2.0, r#type: item.r#type + 1 }
}

#[blueprint(type: NodeTypes::pure)]
fn rarity_name(rarity: Rarity) -> &'static str {
    match rarity {
        Rarity::Junk => "junk",
        Rarity::Common => "common",
        Rarity::Epic => "epic",
    }
}

#[blueprint(type: NodeTypes::pure, conversion: "Rarity -> i64")]
fn rarity_stars(rarity: Rarity) -> i64 {
    rarity as i64
}

#[blueprint(type: NodeTypes::pure)]
fn strength(effect: Effect) -> i64 {
    match effect {
        Effect::Nothing => 0,
        Effect::Heal(amount) => amount.into(),
        Effect::Burn { per_second, seconds } => per_second * seconds,
    }
}

#[blueprint(type: NodeTypes::control_flow)]
fn switch_on_rarity(rarity: Rarity) {
    match rarity {
        Rarity::Epic => exec_output!("Epic"),
        _ => exec_output!("Other"),
    }
}
