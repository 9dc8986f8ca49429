//! A game for `wasm32-unknown-unknown`, which hands each printed line to its page.

use generated::runtime::{Entity, Fallible, Fault, Host, Pose, Save, World};
use generated::{Blueprints, GameHost};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn show(text: *const u8, length: usize);
}

struct Page;

impl Host for Page {
    fn spawn_entity(&mut self) -> Entity {
        Entity::from_bits(1)
    }

    fn despawn_entity(&mut self, _: Entity) {}

    fn is_alive(&self, _: Entity) -> bool {
        true
    }

    fn pose(&self, _: Entity) -> Option<Pose> {
        None
    }

    fn set_pose(&mut self, _: Entity, _: Pose) -> Fallible<()> {
        Ok(())
    }

    fn print(&mut self, line: &str) {
        show(line.as_ptr(), line.len());
    }

    fn report(&mut self, _: Entity, fault: Fault) {
        self.print(&fault.to_string());
    }
}

impl GameHost for Page {}

fn play() -> Fallible<()> {
    let mut world = World::new(Page);
    if let Err(fault) = Blueprints::load(&mut world) {
        Page.report(Entity::NONE, fault);
        let bytecode = include_str!("assets/blueprints/Clock.class/events/.build/bytecode.json");
        Blueprints::load_bytecode(&mut world, &[bytecode])?;
    }
    world.spawn("Clock", Page.spawn_entity())?;
    world.frame(1.0);
    let save = world.save()?.to_json();
    world.restore(Save::from_json(save)?)?;
    world.frame(1.0);
    Ok(())
}

#[unsafe(no_mangle)]
pub extern "C" fn run() {
    play().unwrap_or_else(|fault| Page.report(Entity::NONE, fault));
}
