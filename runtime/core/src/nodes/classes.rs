//! Questions about the classes and traits of instances.

use pulsar_macros::blueprint;

use crate::{Context, Entity, Fallible};

/// Whether the entity is a living instance of the class. Fails for an unknown class.
#[blueprint(type: NodeTypes::pure, category: "Classes", name: "class::is", effects: "world", names: "class")]
pub fn is_of_class(cx: &mut Context, entity: Entity, class: &str) -> Fallible<bool> {
    let wanted = &cx.classes[cx.class_named(class)?];
    Ok(cx.class_of(entity).is_some_and(|found| found.name == wanted.name))
}

/// The living instances of the class, in the order in which they were spawned. Fails for an unknown class.
#[blueprint(type: NodeTypes::pure, category: "Classes", name: "class::find_all", effects: "world", names: "class")]
pub fn find_all_of_class(cx: &mut Context, class: &str) -> Fallible<Vec<Entity>> {
    let wanted = &cx.classes[cx.class_named(class)?];
    Ok(cx.find_instances(|found| found.name == wanted.name))
}

/// Whether the entity is a living instance of a class that has the trait, or one that extends it. The trait goes by its
/// id or its name.
#[blueprint(type: NodeTypes::pure, category: "Classes", name: "trait::has", effects: "world", names: "trait")]
pub fn has_trait(cx: &mut Context, entity: Entity, r#trait: &str) -> bool {
    cx.class_of(entity).is_some_and(|class| class.has_trait(r#trait))
}

/// The living instances of all classes that have the trait, in the order in which they were spawned.
#[blueprint(type: NodeTypes::pure, category: "Classes", name: "trait::find_all", effects: "world", names: "trait")]
pub fn find_all_with_trait(cx: &mut Context, r#trait: &str) -> Vec<Entity> {
    cx.find_instances(|class| class.has_trait(r#trait))
}
