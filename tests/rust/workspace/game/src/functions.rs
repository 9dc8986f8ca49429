use generated::GameHost;
use generated::nodes::Loot;
use generated::runtime::{Component, Fallible, Fault};

impl GameHost for crate::Game {
    fn audio_play(&mut self, name: &str, type_: f64) -> Fallible<()> {
        match name {
            "missing" => return Err(Fault::new("no such sound")),
            "cursed" => panic!("a cursed sound"),
            _ => println!("playing {name} at {type_}"),
        }
        Ok(())
    }

    fn chest_get_loot(&mut self, component: Component) -> Fallible<Loot> {
        Ok(Loot { gold: 7 + component.index, ..Loot::default() })
    }

    fn set_pose_(&mut self) -> Fallible<Vec<i64>> {
        Ok(vec![4, 5])
    }
}
