//! The workloads of `../structs.ts`, written directly.

use crate::Scene;
use crate::direct::{Count, Script};

struct Hero {
    health: i64,
    armor: i64,
    slots: Vec<i64>,
}

impl Default for Hero {
    fn default() -> Self {
        Self { health: 0, armor: 3, slots: vec![0; 16] }
    }
}

#[derive(Default)]
pub struct HeroHealth {
    count: Count,
    hero: Hero,
    result: i64,
}

impl Script for HeroHealth {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            self.hero.health = (self.hero.health + i + self.hero.armor) % 101;
            self.result += self.hero.health;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct HeroSlots {
    count: Count,
    hero: Hero,
    result: i64,
}

impl Script for HeroSlots {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            let slot = &mut self.hero.slots[(i % 16) as usize];
            self.result += *slot;
            *slot += 1;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}
