//! Nodes and types of every shape that generated code has to call or build.

use std::collections::HashMap;

#[blueprint_type]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loot {
    pub gold: u32,
    pub weight: f32,
    pub r#type: String,
    pub slots: [u8; 2],
    pub prices: HashMap<String, i32>,
    pub bonus: Option<Box<i64>>,
}

#[blueprint_type]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Element {
    #[default]
    Plain,
    Fire(i32),
    Ice {
        depth: f32,
    },
}

#[blueprint(type: NodeTypes::pure, category: "Rules")]
pub fn enrich(mut loot: Loot, extra: u8) -> Loot {
    loot.gold += u32::from(extra);
    loot
}

#[blueprint(type: NodeTypes::pure, category: "Rules")]
pub fn describe(loot: &Loot, element: Element) -> String {
    format!("{} {} {:?} {:?} {:?} {element:?}", loot.gold, loot.weight, loot.r#type, loot.slots, loot.bonus)
}

#[blueprint(type: NodeTypes::pure, category: "Rules", outputs: "total: u16, half: f32")]
pub fn tally(bytes: &[u8], scale: f32) -> (u16, f32) {
    (bytes.iter().map(|&byte| u16::from(byte)).sum(), scale / 2.0)
}

#[blueprint(type: NodeTypes::pure, category: "Rules")]
pub fn repeated<T: Clone>(item: T, times: usize) -> Vec<T> {
    vec![item; times]
}

#[blueprint(type: NodeTypes::fn_, category: "Rules")]
pub fn explode() {
    panic!("boom");
}

#[deprecated = "use `enrich`"]
#[blueprint(type: NodeTypes::fn_, category: "Rules")]
pub fn ignore(_amount: u8) {}

#[blueprint(type: NodeTypes::control_flow, category: "Rules")]
pub fn parity(number: i32) {
    if number % 2 == 0 {
        exec_output!("Even");
    } else {
        exec_output!("Odd");
    }
}

#[blueprint(type: NodeTypes::control_flow, category: "Rules")]
pub fn each_word(text: &str) {
    for _ in text.split(' ') {
        exec_output!("Word");
    }
    exec_output!("Done");
}
