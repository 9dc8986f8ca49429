#![deny(warnings, missing_docs)]
//! Nodes as the engine's own are written.

pub use pulsar_macros::{blueprint, bp_import, exec_output};
pub use pulsar_std::NodeTypes;

mod flow;
mod loot;
#[path = "../../shared/motto.rs"]
mod motto;
#[cfg(test)]
mod tests;

#[cfg(feature = "shop")]
mod shop {
    use pulsar_std::*;

    #[bp_import(rules::{taxed, STACK})]
    #[blueprint(type: crate::NodeTypes::pure, category: "Shop", outputs: "stacks: i64, spare: i64")]
    fn pack_arrows(arrows: i64) -> (i64, i64) {
        (arrows / STACK, arrows % STACK)
    }

    #[bp_import(rules::taxed)]
    #[blueprint(type: NodeTypes::control_flow, category: "Shop", color: "#33AA77")]
    pub(crate) fn try_buy(gold: i64, price: i64) -> i64 {
        let price = taxed(price);
        if gold < price {
            exec_output!("TooPoor");
            return gold;
        }
        exec_output!("Bought");
        gold - price
    }

    #[blueprint(type: NodeTypes::pure)]
    pub fn change_after(gold: i64, price: i64) -> i64 {
        try_buy(gold, price)
    }
}

#[cfg(feature = "cheats")]
#[blueprint]
pub fn win_at_once() {}

/// The game calls it when a chest is opened.
#[blueprint(type: NodeTypes::event, category: "Loot")]
pub fn chest_opened(_gold: u32) {
    exec_output!("Body");
}

#[blueprint(type: NodeTypes::pure)]
pub fn is_nobody(entity: pulsar_scenedb::Entity) -> bool {
    entity == pulsar_scenedb::Entity::default()
}
