//! The logic of `bench/workloads.ts`, written directly in Rust.

use crate::Scene;

pub trait Script: Default {
    /// What a game would do once a frame for all instances.
    fn before_ticks(_all: &mut [Self], _scene: &mut Scene) {}
    fn tick(&mut self, scene: &mut Scene, entity: usize, delta_time: f64);
    fn result(&self) -> i64;
}

/// Read at run time, as the graphs' variable is.
pub struct Count(pub i64);

impl Default for Count {
    fn default() -> Self {
        Self(std::hint::black_box(10_000))
    }
}

#[derive(Default)]
pub struct Arithmetic {
    count: Count,
    result: i64,
}

impl Script for Arithmetic {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for i in 0..self.count.0 {
            self.result = (self.result * 31 + i) % 1_000_003;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
enum State {
    #[default]
    Rest,
    Chase,
    Attack,
    Flee,
}

#[derive(Default)]
pub struct StateMachine {
    count: Count,
    state: State,
    energy: i64,
    result: i64,
}

impl Script for StateMachine {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        for _ in 0..self.count.0 {
            match self.state {
                State::Rest => {
                    self.energy += 3;
                    if self.energy > 20 {
                        self.state = State::Chase;
                    }
                }
                State::Chase => {
                    self.energy -= 2;
                    self.result += self.energy;
                    if self.energy < 10 {
                        self.state = State::Attack;
                    }
                }
                State::Attack => {
                    self.result += 7;
                    self.state = State::Flee;
                }
                State::Flee => {
                    self.energy = self.result % 5;
                    self.state = State::Rest;
                }
            }
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct ListBuilding {
    count: Count,
    items: Vec<i64>,
    result: i64,
}

impl Script for ListBuilding {
    fn tick(&mut self, _: &mut Scene, _: usize, _: f64) {
        self.items = Vec::new();
        for i in 0..self.count.0 {
            self.items.push(i * 3);
        }
        self.result += self.items.len() as i64;
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct ComponentCalls {
    count: Count,
    result: i64,
}

impl Script for ComponentCalls {
    fn tick(&mut self, scene: &mut Scene, entity: usize, _: f64) {
        for i in 0..self.count.0 {
            scene.heal(entity, i % 4);
            self.result += scene.points(entity);
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}

#[derive(Default)]
pub struct Ticking {
    position: f64,
    cooldown: i64,
    result: i64,
}

impl Script for Ticking {
    fn tick(&mut self, _: &mut Scene, _: usize, delta_time: f64) {
        self.position += (100.0 - self.position) * delta_time;
        self.cooldown -= 1;
        if self.cooldown < 0 {
            self.cooldown = 30;
            self.result += 1;
        }
    }

    fn result(&self) -> i64 {
        self.result
    }
}
