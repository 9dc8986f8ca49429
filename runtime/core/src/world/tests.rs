//! The world's rules, on a class whose handlers are closures.

use std::collections::HashMap;

use crate::*;

#[derive(Default)]
struct Scene {
    alive: Vec<bool>,
    lines: Vec<String>,
}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.alive.push(true);
        Entity::from_bits(self.alive.len() as u64)
    }

    fn despawn_entity(&mut self, entity: Entity) {
        self.alive[entity.to_bits() as usize - 1] = false;
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.alive[entity.to_bits() as usize - 1]
    }

    fn pose(&self, _: Entity) -> Option<Pose> {
        None
    }

    fn set_pose(&mut self, _: Entity, _: Pose) -> Fallible<()> {
        Ok(())
    }

    fn print(&mut self, line: &str) {
        self.lines.push(line.to_owned());
    }

    fn report(&mut self, _: Entity, fault: Fault) {
        self.lines.push(format!("error({fault})"));
    }
}

type Code = fn(&mut Context) -> Fallible<Flow>;

/// Each start prints `<handler><entity>` and runs the handler's code; each resume prints `+<handler><entity>`.
#[derive(Default)]
struct Script {
    info: ClassInfo,
    code: Vec<Code>,
}

impl Script {
    fn new(name: &str) -> Self {
        Self { info: ClassInfo::new(name), code: Vec::new() }
    }

    fn on(mut self, name: &str, code: Code) -> Self {
        self.info = self.info.handler(name, None, 0);
        self.code.push(code);
        self
    }

    fn hears(mut self, event: &str, scope: Scope, name: &str) -> Self {
        self.info = self.info.subscription(event, scope, self.code.len());
        self.on(name, DONE)
    }

    fn variable(mut self, id: &str, name: &str, type_name: &str, kind: VariableKind) -> Self {
        self.info = self.info.variable(id, name, type_name, kind);
        self
    }

    fn definition(self) -> Definition<Scene> {
        Definition::<dyn Host>::new(self.info.clone(), self).for_host(|cx| cx)
    }
}

type Variables = HashMap<usize, Value>;

impl Class for Script {
    type Instance = Variables;
    type Stack = String;

    fn create(&self) -> Variables {
        Variables::new()
    }

    fn start(
        &mut self,
        _: &mut Variables,
        cx: &mut Context,
        stack: &mut String,
        handler: usize,
        _: &[Value],
    ) -> Fallible<Flow> {
        *stack = format!("{}{}", self.info.handlers[handler].name, cx.entity().to_bits());
        cx.print(stack);
        self.code[handler](cx)
    }

    fn resume(&mut self, _: &mut Variables, cx: &mut Context, stack: &mut String) -> Fallible<Flow> {
        cx.print(&format!("+{stack}"));
        Ok(Flow::Done)
    }

    fn tick(&mut self, instance: &mut Variables, cx: &mut Context, stack: &mut String, _: f64) -> Fallible<Flow> {
        self.start(instance, cx, stack, self.info.entry_point("tick").unwrap(), &[])
    }

    fn get(&self, instance: &Variables, variable: usize) -> Value {
        instance.get(&variable).cloned().unwrap_or(Value::Int(0))
    }

    fn set(&mut self, instance: &mut Variables, variable: usize, value: &Value) -> Fallible<()> {
        instance.insert(variable, value.clone());
        Ok(())
    }

    fn component(&mut self, _: &mut Variables, cx: &mut Context, _: usize) -> Component {
        Component::first(cx.entity())
    }

    fn save_stack(&self, _: &String) -> Vec<CallState<'_>> {
        Vec::new()
    }

    fn restore_stack(&self, _: &mut String, _: &[CallState<'_>]) -> Fallible<()> {
        Ok(())
    }
}

const DONE: Code = |_| Ok(Flow::Done);

fn done<T>(_: T) -> Fallible<Flow> {
    Ok(Flow::Done)
}

fn seconds(seconds: f64) -> Fallible<Flow> {
    Ok(Flow::Wait(Wait::Seconds(seconds)))
}

fn entity(bits: u64) -> Entity {
    Entity::from_bits(bits)
}

/// `spawn` has one letter, a class's name, for each instance.
fn world_of<const N: usize>(scripts: [Script; N], spawn: &str) -> World<Scene> {
    let mut world = World::new(Scene::default());
    scripts.into_iter().for_each(|script| world.register(script.definition()));
    for class in spawn.chars() {
        let entity = world.host_mut().spawn_entity();
        world.spawn(&class.to_string(), entity).unwrap();
    }
    world
}

fn output(world: &mut World<Scene>) -> String {
    std::mem::take(&mut world.host_mut().lines).join(" ")
}

/// What each of the next frames, of one second, prints.
fn frames<const N: usize>(world: &mut World<Scene>) -> [String; N] {
    [(); N].map(|()| {
        world.frame(1.0);
        output(world)
    })
}

#[test]
fn a_world_can_cross_threads() {
    fn check<T: Send + Sync>() {}
    check::<World<Scene>>();
}

#[test]
fn classes_interleave_in_spawn_order() {
    let script = |name| Script::new(name).on("tick", DONE).on("main", DONE).on("begin_play", DONE);
    let mut world = world_of([script("A"), script("B")], "BAB");
    let first = "begin_play1 main1 begin_play2 main2 begin_play3 main3 tick1 tick2 tick3";
    assert_eq!(frames(&mut world), [first, "tick1 tick2 tick3"]);
}

#[test]
fn main_waits_for_begin_play() {
    let mut world = world_of([Script::new("A").on("begin_play", |_| seconds(2.0)).on("main", |_| seconds(0.0))], "A");
    assert_eq!(frames(&mut world), ["begin_play1", "+begin_play1 main1", "+main1"]);
}

#[test]
fn waits_resume_by_instance_then_deadline_then_order_before_any_tick() {
    let script = |name| {
        let script = Script::new(name).on("slow", |_| seconds(0.9)).on("fast", |_| seconds(0.1));
        script.on("also", |_| seconds(0.1)).on("tick", DONE)
    };
    let mut world = world_of([script("A"), script("B")], "ABA");
    frames::<1>(&mut world);
    for (bits, name) in [(3, "fast"), (2, "slow"), (1, "slow"), (1, "fast"), (1, "also")] {
        world.call(entity(bits), name, &[]).unwrap();
    }
    output(&mut world);
    assert_eq!(frames(&mut world), ["+fast1 +also1 +slow1 +slow2 +fast3 tick1 tick2 tick3"]);
}

#[test]
fn a_wait_begun_in_tick_ends_no_sooner_than_the_next_frame() {
    let script = Script::new("A").on("begin_play", |_| seconds(f64::NAN)).on("tick", |_| seconds(-1.0));
    assert_eq!(frames(&mut world_of([script], "A")), ["begin_play1 +begin_play1 tick1", "+tick1 tick1"]);
}

#[test]
fn a_wait_for_an_event_ends_once_the_instance_has_handled_it() {
    let script = Script::new("A").on("begin_play", |_| Ok(Flow::Wait(Wait::Event("Go".into()))));
    let mut world = world_of([script.hears("Go", Scope::Own, "go")], "AA");
    assert_eq!(frames(&mut world), ["begin_play1 begin_play2", ""]);
    world.send("Go", entity(2), vec![]).unwrap();
    assert_eq!(frames(&mut world), ["go2 +begin_play2", ""]);
}

#[test]
fn each_scope_hears_its_own_channel() {
    let script = |name| {
        let script = Script::new(name).hears("E", Scope::Own, "own").hears("E", Scope::Global, "global");
        script.hears("E", Scope::Class, "class").hears("E", Scope::Component, "part")
    };
    let mut world = world_of([script("A"), script("B")], "ABA");
    world.broadcast("E", vec![]);
    assert_eq!(frames(&mut world), [""], "those who start miss what came before");
    world.alias("some-id", "A").unwrap();
    world.send_to_class("E", "some-id", vec![]).unwrap();
    world.send("E", entity(2), vec![]).unwrap();
    world.broadcast("E", vec![]);
    world.publish_component_event("E", Component::first(entity(3)), vec![]);
    world.publish_component_event("E", Component::new(entity(3), 1), vec![]);
    assert_eq!(frames(&mut world), ["class1 class3 own2 global1 global2 global3 part3"]);
    assert!(world.send("E", Entity::NONE, vec![]).is_err());
    assert!(world.send_to_class("E", "C", vec![]).is_err());
}

#[test]
fn despawn_stops_ticks_waits_timers_and_events_at_once() {
    let script = Script::new("A")
        .on("begin_play", |cx| cx.set_timer(1.0, true).and(seconds(2.0)))
        .on("tick", |cx| {
            cx.despawn(entity(2));
            cx.despawn(entity(3));
            Ok(Flow::Done)
        })
        .on("end_play", DONE)
        .hears("TimerFired", Scope::Own, "timer");
    let [first, second] = frames(&mut world_of([script], "AAAA"));
    assert!(first.ends_with("begin_play4 tick1 tick4"), "{first}");
    assert_eq!(second, "end_play2 end_play3 timer1 timer4 +begin_play1 +begin_play4 tick1 tick4");
}

#[test]
fn a_class_whose_waiting_instances_all_end_leaves_other_waits_alone() {
    let script = |name| Script::new(name).on("begin_play", |_| seconds(3.0));
    let waits_once = |cx: &mut Context| if cx.entity() == entity(1) { seconds(9.0) } else { Ok(Flow::Done) };
    let mut world = world_of([Script::new("A").on("begin_play", waits_once), script("B")], "AAB");
    frames::<1>(&mut world);
    world.despawn(entity(1));
    assert_eq!(frames(&mut world), ["", "+begin_play3"]);
}

#[test]
fn a_misspelt_event_is_an_error_and_an_unheard_one_is_not() {
    let mut script = Script::new("A").hears("Light.toggled", Scope::Component, "toggled");
    script.info = script.info.event("A.heal");
    let mut world = world_of([script], "A");
    assert_eq!((world.send("A.heal", entity(1), vec![]), world.send("Hit", entity(1), vec![])), (Ok(()), Ok(())));
    for name in ["A.hael", "a.heals", "heal"] {
        let message = format!("no class declares or listens to an event `{name}`; did you mean `A.heal`?");
        assert_eq!(world.send(name, entity(1), vec![]).unwrap_err().message(), message);
        assert_eq!(world.send_to_class(name, "A", vec![]).unwrap_err().message(), message);
    }
    world.publish_component_event("Door.opened", Component::first(entity(1)), vec![]);
    assert_eq!(output(&mut world), "");
    world.broadcast("KeyDwon", vec![]);
    assert!(output(&mut world).contains("did you mean `KeyDown`?"));
    world.publish_component_event("Light.toggle", Component::first(entity(1)), vec![]);
    assert!(output(&mut world).contains("did you mean `Light.toggled`?"));
}

#[test]
fn each_world_has_its_own_seed_until_one_is_set() {
    let roll = |seed: Option<u64>| {
        let script = Script::new("A").on("begin_play", |cx| {
            let number = cx.random_u64();
            cx.print(&number.to_string());
            Ok(Flow::Done)
        });
        let mut world = world_of([script], "A");
        seed.into_iter().for_each(|seed| world.seed_random(seed));
        frames::<1>(&mut world)
    };
    assert_ne!(roll(None), roll(None));
    assert_eq!(roll(Some(7)), roll(Some(7)));
}

#[test]
fn graphs_stop_at_the_limits_and_a_flood_of_errors_is_counted() {
    let script = Script::new("A").on("tick", |cx| done(cx.spawn("A", None, [0.0; 3]).at("n1")?));
    let mut world =
        world_of([script.on("timers", |cx| done((0..9).try_for_each(|_| cx.set_timer(1.0, true).map(drop))?))], "A");
    world.set_limits(Limits { instances: 300, timers: 8, ..Limits::default() });
    let [.., last] = frames::<12>(&mut world);
    assert_eq!(world.instances().count(), 300);
    assert_eq!(last.matches("limit of instances").count(), 101);
    assert!(last.ends_with("error(A, node n1: the world has reached its limit of instances (200 times))"), "{last}");
    world.call(entity(1), "timers", &[]).unwrap();
    assert!(output(&mut world).contains("limit of timers"));
}

#[test]
fn spawn_and_destroy_take_effect_at_the_end_of_the_frame() {
    let parent = Script::new("A").on("tick", DONE).on("end_play", DONE).on("begin_play", |cx| {
        cx.destroy(cx.entity());
        done(cx.spawn("B", None, [0.0; 3])?)
    });
    let mut world = world_of([parent, Script::new("B").on("begin_play", DONE).on("end_play", DONE)], "A");
    assert_eq!(frames(&mut world), ["begin_play1 tick1", "end_play1 begin_play2"]);
    world.end();
    world.end();
    assert_eq!(output(&mut world), "end_play2");
}

#[test]
fn variables_follow_their_instance_when_slots_move() {
    let mut world = world_of([Script::new("A").variable("v", "score", "i64", VariableKind::Declared)], "AAA");
    world.keep_ended_instances();
    (1..=3).for_each(|bits| world.set(entity(bits), "score", bits as i64 * 10).unwrap());
    world.despawn(entity(1));
    frames::<1>(&mut world);
    assert_eq!([1, 2, 3].map(|bits| world.get::<i64>(entity(bits), "score").unwrap()), [10, 20, 30]);
    assert_eq!(world.instances().collect::<Vec<_>>(), [entity(2), entity(3)]);
    assert_eq!(world.variable(entity(2), "scor").unwrap_err().message(), "A has no variable `scor`");
}

#[test]
fn a_looping_timer_fires_at_most_once_a_frame() {
    let script = Script::new("A").on("begin_play", |cx| done(cx.set_timer(0.25, true)?));
    let mut world = world_of([script.hears("TimerFired", Scope::Own, "timer")], "A");
    assert_eq!(frames(&mut world), ["begin_play1", "timer1", "timer1"]);
    let mut cx = Context::new(Scene::default());
    assert!(cx.set_timer(0.0, true).is_err() && cx.set_timer(-1.0, false).is_err());
}

#[test]
fn scheduled_calls_run_by_deadline_and_catch_up_eight_times() {
    let script = Script::new("A").on("r", DONE).on("once", DONE).on("begin_play", |cx| {
        cx.schedule_repeat("r", 0.0625)?;
        cx.schedule_restart("key", "once", 0.01)?;
        let handle = cx.schedule_restart("key", "once", 0.1)?;
        assert_eq!(cx.schedule_remaining(handle), Some(0.1));
        assert!(cx.schedule_call("missing", 1.0).is_err());
        Ok(Flow::Done)
    });
    assert_eq!(frames(&mut world_of([script], "A")), ["begin_play1 r1 once1 r1 r1 r1 r1 r1 r1 r1"]);
}

#[test]
fn a_fault_ends_one_invocation_and_names_class_and_node() {
    let script = Script::new("A").on("tick", |cx| match cx.entity().to_bits() {
        1 => guard(|| panic!("broken")).at("n4").at("outer"),
        _ => Ok(Flow::Done),
    });
    assert_eq!(frames(&mut world_of([script], "AA")), ["tick1 error(A, node n4: panicked: broken) tick2"]);
}

#[test]
fn the_budget_and_the_depth_start_afresh_for_each_invocation() {
    let script = Script::new("A")
        .on("nest", |cx| done((0..MAX_DISPATCH_DEPTH).try_for_each(|_| cx.enter_dispatch())?))
        .on("deeper", |cx| done((0..=MAX_DISPATCH_DEPTH).try_for_each(|_| cx.enter_dispatch())?))
        .on("long", |cx| {
            assert_eq!((cx.grant(200), cx.check_budget().is_ok(), cx.grant(200)), (200, true, 100));
            done(cx.check_budget()?)
        });
    let mut world = world_of([script], "A");
    world.set_budget(300);
    frames::<1>(&mut world);
    let fails = |name| {
        world.call(entity(1), name, &[]).unwrap();
        output(&mut world).contains("error")
    };
    assert_eq!(["deeper", "nest", "long", "nest"].map(fails), [true, false, true, false]);
}

#[test]
fn a_reload_keeps_variables_by_id_and_type_and_cancels_waits_that_it_cannot_place() {
    use VariableKind::Declared;
    let old = Script::new("A").variable("1", "a", "i64", Declared).variable("2", "b", "i64", Declared);
    let old = old.variable("3", "busy", "i64", Declared).on("begin_play", |_| seconds(2.0));
    let mut world = world_of([old.hears("E", Scope::Global, "old")], "A");
    frames::<1>(&mut world);
    ["a", "b", "busy"].into_iter().for_each(|name| world.set(entity(1), name, 7).unwrap());
    world.broadcast("E", vec![]);

    let new = || Script::new("A").variable("2", "b", "f64", Declared).variable("1", "renamed", "i64", Declared);
    world.register(new().variable("3", "busy", "i64", VariableKind::Active).definition());
    let last = new().variable("3", "busy", "i64", Declared).on("begin_play", DONE);
    world.register(last.hears("E", Scope::Global, "new").definition());
    assert_eq!(frames(&mut world), ["new1", ""]);
    assert_eq!(["renamed", "busy"].map(|name| world.get::<i64>(entity(1), name).unwrap()), [7, 0]);
    assert_eq!(world.get::<f64>(entity(1), "b"), Ok(0.0));
}

#[test]
fn values_convert_both_ways_and_refuse_other_types() {
    type Nested = Vec<(i64, Option<String>, Result<f64, bool>)>;
    let nested: Nested = vec![(i64::MIN, Some("é".into()), Ok(0.5)), (1, None, Err(true))];
    assert_eq!(nested.to_value().to::<Nested>(), Ok(nested));
    assert!(Value::Int(1).to::<f64>().is_err() && (1i64, 2i64).to_value().to::<(i64,)>().is_err());
}
