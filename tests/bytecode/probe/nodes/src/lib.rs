use std::collections::HashMap;

/// 48 bytes, which is more than the engine's generic nodes can hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: String,
    pub weight: f32,
    pub count: u8,
    pub position: (f64, f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Fire,
    Ice(i64),
}

#[blueprint(type: NodeTypes::pure)]
pub fn make_item(name: &str, count: u8) -> Item {
    Item { name: name.to_owned(), weight: 0.1, count, position: (1.0, 2.0) }
}

#[blueprint(type: NodeTypes::pure)]
pub fn item_count(item: &Item) -> u8 {
    item.count
}

#[blueprint(type: NodeTypes::pure)]
pub fn total_count(items: &[Item]) -> usize {
    items.iter().map(|item| usize::from(item.count)).sum()
}

#[blueprint(type: NodeTypes::pure)]
pub fn chill(amount: i64) -> Element {
    Element::Ice(amount)
}

#[blueprint(type: NodeTypes::pure)]
pub fn tally(mut counts: HashMap<i32, u32>, key: i32) -> HashMap<i32, u32> {
    *counts.entry(key).or_default() += 1;
    counts
}

#[blueprint(type: NodeTypes::pure)]
pub fn wrap<T>(value: T) -> Option<T> {
    Some(value)
}

#[blueprint(type: NodeTypes::pure)]
pub fn show<T: std::fmt::Debug>(value: T) -> String {
    format!("{value:?}")
}

#[blueprint(type: NodeTypes::pure)]
pub fn doubled<T: Copy + std::ops::Add<Output = T>>(value: T) -> T {
    value + value
}

#[blueprint(type: NodeTypes::pure)]
pub fn first_or_default<T: Clone + Default>(items: &[T]) -> T {
    items.first().cloned().unwrap_or_default()
}

#[blueprint(type: NodeTypes::fn_)]
pub fn explode() {
    panic!("boom");
}

#[blueprint(type: NodeTypes::control_flow)]
pub fn try_buy(gold: i64, price: i64) {
    if gold >= price {
        exec_output!("Bought");
    } else {
        exec_output!("TooPoor");
    }
}

#[blueprint(type: NodeTypes::control_flow)]
pub fn each_letter(text: &str) -> usize {
    for _ in text.chars() {
        exec_output!("Letter");
    }
    exec_output!("Done");
    text.len()
}
