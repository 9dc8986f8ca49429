//! A class's code with the storage of its instances.
//!
//! This is all the code that is compiled once for each class, so it is kept small. The world's bookkeeping is not
//! generic over classes, and reaches instances by slot and stacks by index.

use std::marker::PhantomData;

use crate::{Actor, CallState, Class, ClassInfo, Component, Context, Entity, Fallible, Flow, Host, Value};

/// A class, ready for `World::register`.
pub struct Definition<H: Host + ?Sized = dyn Host> {
    pub(crate) info: ClassInfo,
    pub(crate) storage: Box<dyn Storage<H>>,
}

impl<H: Host + ?Sized> Definition<H> {
    pub fn of<A: Actor<H>>() -> Self {
        let mut info = A::info();
        A::layout(&mut info.layout);
        Self::new(info, Native::<A>(PhantomData))
    }

    pub fn new<C: Class<H>>(info: ClassInfo, class: C) -> Self {
        let storage = Box::new(Contiguous { class, instances: Vec::new(), stacks: Vec::new() });
        Self { info, storage }
    }

    pub fn info(&self) -> &ClassInfo {
        &self.info
    }

    /// Fits a class that sees its host through a trait object to a game's host, without compiling its code again.
    /// `view` is always `|cx| cx`: only a caller that knows both types can write that coercion.
    pub fn for_host<Game: Host>(self, view: View<Game, H>) -> Definition<Game> {
        Definition { info: self.info, storage: Box::new(AnyHost(self.storage, view)) }
    }
}

type View<Game, H> = fn(&mut Context<Game>) -> &mut Context<H>;

/// Where an invocation runs: an instance's slot, and a stack's index.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub slot: usize,
    pub stack: usize,
}

/// The slot of a tick that the world must look at, and how it ended.
pub(crate) type TickStop = Option<(usize, Fallible<Flow>)>;

pub(crate) trait Storage<H: Host + ?Sized>: Send + Sync {
    fn push(&mut self);
    fn retain(&mut self, keep: &[bool]);
    /// Empties a stack, or adds one if the index is the next.
    fn reset_stack(&mut self, stack: usize);
    fn start(&mut self, cx: &mut Context<H>, place: Place, handler: usize, args: &[Value]) -> Fallible<Flow>;
    fn resume(&mut self, cx: &mut Context<H>, place: Place) -> Fallible<Flow>;
    /// Ticks a slot for each of `entities`, from `first` on, until one waits, fails or despawns something.
    fn tick(&mut self, cx: &mut Context<H>, first: Place, entities: &[Entity], delta_time: f64) -> TickStop;
    fn get(&self, slot: usize, variable: usize) -> Value;
    fn set(&mut self, slot: usize, variable: usize, value: &Value) -> Fallible<()>;
    fn component(&mut self, cx: &mut Context<H>, slot: usize, subscription: usize) -> Component;
    fn save_stack(&self, stack: usize) -> Vec<CallState<'_>>;
    fn restore_stack(&mut self, stack: usize, calls: &[CallState<'_>]) -> Fallible<()>;
}

struct Contiguous<C, Instance, Stack> {
    class: C,
    instances: Vec<Instance>,
    stacks: Vec<Stack>,
}

impl<H: Host + ?Sized, C: Class<H>> Storage<H> for Contiguous<C, C::Instance, C::Stack> {
    fn push(&mut self) {
        self.instances.push(self.class.create());
    }

    fn retain(&mut self, keep: &[bool]) {
        retain_marked(&mut self.instances, keep);
    }

    fn reset_stack(&mut self, stack: usize) {
        match self.stacks.get_mut(stack) {
            Some(used) => *used = C::Stack::default(),
            None => self.stacks.push(C::Stack::default()),
        }
    }

    fn start(&mut self, cx: &mut Context<H>, place: Place, handler: usize, args: &[Value]) -> Fallible<Flow> {
        let (instance, stack) = (&mut self.instances[place.slot], &mut self.stacks[place.stack]);
        self.class.start(instance, cx, stack, handler, args)
    }

    fn resume(&mut self, cx: &mut Context<H>, place: Place) -> Fallible<Flow> {
        let (instance, stack) = (&mut self.instances[place.slot], &mut self.stacks[place.stack]);
        self.class.resume(instance, cx, stack)
    }

    fn tick(&mut self, cx: &mut Context<H>, first: Place, entities: &[Entity], delta_time: f64) -> TickStop {
        let instances = &mut self.instances[first.slot..first.slot + entities.len()];
        let stack = &mut self.stacks[first.stack];
        let stop = tick_all(&mut self.class, instances, entities, cx, stack, delta_time);
        stop.map(|(offset, outcome)| (first.slot + offset, outcome))
    }

    fn get(&self, slot: usize, variable: usize) -> Value {
        self.class.get(&self.instances[slot], variable)
    }

    fn set(&mut self, slot: usize, variable: usize, value: &Value) -> Fallible<()> {
        self.class.set(&mut self.instances[slot], variable, value)
    }

    fn component(&mut self, cx: &mut Context<H>, slot: usize, subscription: usize) -> Component {
        self.class.component(&mut self.instances[slot], cx, subscription)
    }

    fn save_stack(&self, stack: usize) -> Vec<CallState<'_>> {
        self.class.save_stack(&self.stacks[stack])
    }

    fn restore_stack(&mut self, stack: usize, calls: &[CallState<'_>]) -> Fallible<()> {
        self.class.restore_stack(&mut self.stacks[stack], calls)
    }
}

/// A function of its own, so that the optimiser knows that its arguments do not overlap. For a tick that leaves the
/// context alone, it then moves all of the bookkeeping out of the loop.
#[inline(never)]
fn tick_all<H: Host + ?Sized, C: Class<H>>(
    class: &mut C,
    instances: &mut [C::Instance],
    entities: &[Entity],
    cx: &mut Context<H>,
    stack: &mut C::Stack,
    delta_time: f64,
) -> TickStop {
    cx.has_despawned = false;
    for (offset, (instance, &entity)) in instances.iter_mut().zip(entities).enumerate() {
        cx.begin(entity);
        let outcome = class.tick(instance, cx, stack, delta_time);
        if !matches!(outcome, Ok(Flow::Done)) || cx.has_despawned {
            return Some((offset, outcome));
        }
        // It owns nothing, but the call that would drop it is not inlined, and would triple the cost of a small tick.
        std::mem::forget(outcome);
    }
    // With this the last entity's store is dead too, and the loop needs no counter for it.
    cx.entity = Entity::NONE;
    None
}

pub(crate) fn retain_marked<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut marks = keep.iter();
    items.retain(|_| marks.next() == Some(&true));
}

struct Native<A>(PhantomData<fn() -> A>);

impl<H: Host + ?Sized, A: Actor<H>> Class<H> for Native<A> {
    type Instance = A;
    type Stack = A::Stack;

    fn create(&self) -> A {
        A::default()
    }

    fn start(
        &mut self,
        actor: &mut A,
        cx: &mut Context<H>,
        stack: &mut A::Stack,
        handler: usize,
        args: &[Value],
    ) -> Fallible<Flow> {
        actor.start(cx, stack, handler, args)
    }

    fn resume(&mut self, actor: &mut A, cx: &mut Context<H>, stack: &mut A::Stack) -> Fallible<Flow> {
        actor.resume(cx, stack)
    }

    #[inline]
    fn tick(&mut self, actor: &mut A, cx: &mut Context<H>, stack: &mut A::Stack, delta_time: f64) -> Fallible<Flow> {
        actor.tick(cx, stack, delta_time)
    }

    fn get(&self, actor: &A, variable: usize) -> Value {
        actor.get(variable)
    }

    fn set(&mut self, actor: &mut A, variable: usize, value: &Value) -> Fallible<()> {
        actor.set(variable, value)
    }

    fn component(&mut self, actor: &mut A, cx: &mut Context<H>, subscription: usize) -> Component {
        actor.component(cx, subscription)
    }

    fn save_stack(&self, stack: &A::Stack) -> Vec<CallState<'_>> {
        A::save_stack(stack)
    }

    fn restore_stack(&self, stack: &mut A::Stack, calls: &[CallState<'_>]) -> Fallible<()> {
        A::restore_stack(stack, calls)
    }
}

struct AnyHost<H, Seen: Host + ?Sized>(Box<dyn Storage<Seen>>, View<H, Seen>);

impl<H: Host, Seen: Host + ?Sized> Storage<H> for AnyHost<H, Seen> {
    fn push(&mut self) {
        self.0.push();
    }

    fn retain(&mut self, keep: &[bool]) {
        self.0.retain(keep);
    }

    fn reset_stack(&mut self, stack: usize) {
        self.0.reset_stack(stack);
    }

    fn start(&mut self, cx: &mut Context<H>, place: Place, handler: usize, args: &[Value]) -> Fallible<Flow> {
        self.0.start((self.1)(cx), place, handler, args)
    }

    fn resume(&mut self, cx: &mut Context<H>, place: Place) -> Fallible<Flow> {
        self.0.resume((self.1)(cx), place)
    }

    fn tick(&mut self, cx: &mut Context<H>, first: Place, entities: &[Entity], delta_time: f64) -> TickStop {
        self.0.tick((self.1)(cx), first, entities, delta_time)
    }

    fn get(&self, slot: usize, variable: usize) -> Value {
        self.0.get(slot, variable)
    }

    fn set(&mut self, slot: usize, variable: usize, value: &Value) -> Fallible<()> {
        self.0.set(slot, variable, value)
    }

    fn component(&mut self, cx: &mut Context<H>, slot: usize, subscription: usize) -> Component {
        self.0.component((self.1)(cx), slot, subscription)
    }

    fn save_stack(&self, stack: usize) -> Vec<CallState<'_>> {
        self.0.save_stack(stack)
    }

    fn restore_stack(&mut self, stack: usize, calls: &[CallState<'_>]) -> Fallible<()> {
        self.0.restore_stack(stack, calls)
    }
}
