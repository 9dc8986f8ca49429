//! The flow nodes, which the compiler turns into control flow. Their state belongs to the instance.

/// Takes `True` if the condition holds, and `False` if not.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", intrinsic: true, exec: "True, False")]
pub fn branch(condition: bool) {}

/// Takes the branch of the first condition that holds, or `Else`. Conditions after that one are not evaluated.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", intrinsic: true, exec: "Branch1, Branch2, Branch3, Else")]
pub fn multi_branch(condition1: bool, condition2: bool, condition3: bool) {}

/// Takes the case numbered `value`, from 0 to 3, or `Default`.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Flow",
    intrinsic: true,
    exec: "Case0, Case1, Case2, Case3, Default"
)]
pub fn switch_on_int(value: i64) {}

/// Takes the output named after the value.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", intrinsic: true, exec: "True, False")]
pub fn switch_on_bool(value: bool) {}

/// Takes `Option1` for the text `option1`, and likewise for 2 and 3. Other text takes `Default`.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Flow",
    intrinsic: true,
    exec: "Option1, Option2, Option3, Default"
)]
pub fn switch_on_string(value: String) {}

/// Sorts a number into bands: `Negative` under 0, `Low` under 10, `Medium` under 50, `High` under 100, and `Extreme`
/// for the rest and for NaN.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Flow",
    intrinsic: true,
    exec: "Negative, Low, Medium, High, Extreme"
)]
pub fn range_switch(value: f64) {}

/// Takes the output of the first pattern that occurs in the text, or `None`. An empty pattern occurs in any text.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Flow",
    intrinsic: true,
    exec: "Contains1, Contains2, Contains3, None"
)]
pub fn string_contains_switch(text: String, pattern1: String, pattern2: String, pattern3: String) {}

/// Reads `count` once and runs `Body` that many times. A saved node that has `index` and `completed` pins also counts
/// from 0 and continues afterwards.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", intrinsic: true, exec: "Body")]
pub fn for_loop(count: i64) {}

/// Runs `Body` for each element of a list or a set, or each entry of a map, as it was when the loop began, and then
/// `Completed`. The outputs are `element` and `index`, and for a map `key` and `value`. `stop` is evaluated after each
/// pass, and ends the loop if it is true.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", intrinsic: true, exec: "Body, Completed")]
pub fn for_each<T>(array: Vec<T>, stop: bool) {}

/// Runs `Body` once a frame for as long as the condition holds. It ignores triggers while it runs.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "state", intrinsic: true, exec: "Body")]
pub fn while_loop(condition: bool) {}

/// Runs its outputs in order, each to its end.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", intrinsic: true, exec: "Then0, Then1, Then2, Then3")]
pub fn sequence() {}

/// Lets a trigger through while it is open. It starts closed; each trigger first applies `open`, then `close`.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "state", intrinsic: true, exec: "Then")]
pub fn gate(open: bool, close: bool) {}

/// Takes its outputs in turn, one for each trigger, and starts over after the last. A trigger with `reset` only goes
/// back to the first.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Flow",
    effects: "state",
    intrinsic: true,
    exec: "Output0, Output1, Output2, Output3"
)]
pub fn multi_gate(reset: bool) {}

/// Takes `B` on the first trigger, `A` on the second, and so on.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "state", intrinsic: true, exec: "A, B")]
pub fn flip_flop() {}

/// Lets only the first trigger through. A trigger with `reset` only makes it ready again.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "state", intrinsic: true, exec: "Then")]
pub fn do_once(reset: bool) {}

/// Lets the first `n` triggers through. A trigger with `reset` only starts the count again.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "state", intrinsic: true, exec: "Then")]
pub fn do_n(n: i64, reset: bool) {}

/// Waits for this much game time, then continues. It ignores triggers while it waits.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "clock", intrinsic: true, exec: "Completed")]
pub fn delay(milliseconds: i64) {}

/// Continues once, when `delay_ms` of game time has passed since the latest trigger.
#[blueprint(type: NodeTypes::control_flow, category: "Flow", effects: "clock", intrinsic: true, exec: "Completed")]
pub fn retriggerable_delay(delay_ms: i64) {}

/// Waits for `count` frames, and at least one.
#[blueprint(type: NodeTypes::fn_, category: "Wait", name: "native::wait::frames", effects: "clock", intrinsic: true)]
pub fn frames(count: i64) {}

/// Waits for the next frame.
#[blueprint(type: NodeTypes::fn_, category: "Wait", name: "native::wait::next_tick", effects: "clock", intrinsic: true)]
pub fn next_tick() {}

/// Waits until this instance has handled the named event.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Wait",
    name: "native::wait::event",
    effects: "clock",
    intrinsic: true,
    names: "name: event"
)]
pub fn event(name: String) {}
