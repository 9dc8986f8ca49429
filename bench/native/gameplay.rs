//! The logic of `bench/gameplay.ts`, written directly in Rust. Maps are sorted, as a graph's are.

use std::collections::BTreeMap;

use generated::runtime::math::Vec3;
use generated::runtime::{Entity, Host};

use crate::Scene;
use crate::direct::{Count, Script};

pub struct CellCounts {
    count: Count,
    cells: Vec<i64>,
    result: i64,
}

impl Default for CellCounts {
    fn default() -> Self {
        Self { count: Count::default(), cells: vec![0; 1000], result: 0 }
    }
}

impl Script for CellCounts {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            let cell = &mut self.cells[(i % 1000) as usize];
            self.result += *cell;
            *cell += 1;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

pub struct NestedGrid {
    count: Count,
    grid: Vec<Vec<i64>>,
    result: i64,
}

impl Default for NestedGrid {
    fn default() -> Self {
        Self { count: Count::default(), grid: vec![vec![0; 32]; 32], result: 0 }
    }
}

impl Script for NestedGrid {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            self.grid[(i % 32) as usize][(i % 31) as usize] += 1;
        }
        self.result += self.grid[3][3];
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct JoinedKeys {
    count: Count,
    stock: BTreeMap<String, i64>,
    result: i64,
}

impl Script for JoinedKeys {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            let key = format!("item{}", i % 100);
            self.stock.insert(key.clone(), i);
            self.result += self.stock[&key];
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Tallies {
    count: Count,
    tally: BTreeMap<i64, i64>,
    result: i64,
}

impl Script for Tallies {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            *self.tally.entry(i % 100 * 7919).or_default() += 1;
        }
        self.result += self.tally[&0];
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Buckets {
    count: Count,
    buckets: BTreeMap<i64, Vec<i64>>,
    result: i64,
}

impl Script for Buckets {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        self.buckets = BTreeMap::new();
        for i in 0..self.count.0 {
            self.buckets.entry(i % 100).or_default().push(i);
        }
        self.result += self.buckets[&0].len() as i64;
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct JoinedText {
    count: Count,
    label: String,
    result: i64,
}

impl Script for JoinedText {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            self.label = format!("hp: {i}");
            if self.label == "hp: 77" {
                self.result += 1;
            }
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Dispatches {
    count: Count,
    result: i64,
}

impl Script for Dispatches {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            self.hit(i, 3);
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

impl Dispatches {
    fn hit(&mut self, amount: i64, times: i64) {
        self.result = (self.result + amount * times) % 1_000_003;
    }
}

pub struct EachScore {
    count: Count,
    scores: Vec<i64>,
    result: i64,
}

impl Default for EachScore {
    fn default() -> Self {
        Self { count: Count::default(), scores: (0..1000).collect(), result: 0 }
    }
}

impl Script for EachScore {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for _ in 0..self.count.0 / 1000 {
            for &score in &self.scores {
                if score > 500 {
                    self.result += score;
                }
            }
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

pub struct FloatSpring {
    count: Count,
    place: f64,
    speed: f64,
    target: f64,
    result: i64,
}

impl Default for FloatSpring {
    fn default() -> Self {
        Self { count: Count::default(), place: 0.0, speed: 0.0, target: 100.0, result: 0 }
    }
}

impl Script for FloatSpring {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for _ in 0..self.count.0 {
            self.speed += (self.target - self.place) * 0.001;
            self.place += self.speed;
        }
        self.result += i64::from(self.place < 1000.0);
    }

    fn result(&self) -> i64 {
        self.result
    }
}

pub struct Steering {
    count: Count,
    place: Vec3,
    speed: Vec3,
    target: Vec3,
    result: i64,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            count: Count::default(),
            place: Vec3::ZERO,
            speed: Vec3::ZERO,
            target: Vec3::new(100.0, 50.0, -20.0),
            result: 0,
        }
    }
}

impl Script for Steering {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for _ in 0..self.count.0 {
            self.speed += (self.target - self.place) * 0.001;
            self.place += self.speed;
        }
        self.result += i64::from(self.place.x < 1000.0);
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Messages {
    result: i64,
}

impl Script for Messages {
    fn before_ticks(all: &mut [Self], scene: &mut Scene) {
        for (entity, amount) in scene.hurts.drain(..) {
            all[entity - 1].result += amount;
        }
    }

    fn tick(&mut self, scene: &mut Scene, entity: usize, _: f64) {
        let peer = if entity == 100 { 99 } else { 100 };
        scene.hurts.extend((0..10).map(|amount| (peer, amount)));
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Waits {
    waited: u32,
    result: i64,
}

impl Script for Waits {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        self.waited += 1;
        if self.waited == 2 {
            self.waited = 0;
            self.result += 1;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Spawning {
    sparks: Vec<(Entity, i64)>,
    result: i64,
}

impl Script for Spawning {
    fn tick(&mut self, scene: &mut Scene, _: usize, _: f64) {
        self.sparks.retain_mut(|(_, age)| {
            *age += 1;
            *age < 5
        });
        for _ in 0..100 {
            self.sparks.push((scene.spawn_entity(), 0));
            self.result += 1;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}
