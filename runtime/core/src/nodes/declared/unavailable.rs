//! Nodes that the editor may offer but that cannot run. Each says what to use instead.

/// Would make an atomic flag.
#[blueprint(
    type: NodeTypes::pure,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: use a bool variable"
)]
pub fn atomic_bool_new(value: bool) -> AtomicBool {}

/// Would read an atomic flag.
#[blueprint(
    type: NodeTypes::pure,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: get a bool variable"
)]
pub fn atomic_bool_load(atomic: AtomicBool) -> bool {}

/// Would write an atomic flag.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: set a bool variable"
)]
pub fn atomic_bool_store(atomic: AtomicBool, value: bool) {}

/// Would make an atomic counter.
#[blueprint(
    type: NodeTypes::pure,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: use an int variable"
)]
pub fn atomic_i32_new(value: i64) -> AtomicI32 {}

/// Would read an atomic counter.
#[blueprint(
    type: NodeTypes::pure,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: get an int variable"
)]
pub fn atomic_i32_load(atomic: AtomicI32) -> i32 {}

/// Would write an atomic counter.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: set an int variable"
)]
pub fn atomic_i32_store(atomic: AtomicI32, value: i64) {}

/// Would add to an atomic counter.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Atomic",
    effects: "state",
    unavailable: "a graph has one thread: use `add` and set an int variable"
)]
pub fn atomic_i32_add(atomic: AtomicI32, value: i64) -> i32 {}

/// Would make a queue between threads.
#[blueprint(
    type: NodeTypes::pure,
    category: "Channel",
    effects: "thread",
    unavailable: "use an event between instances, or a list variable as a queue"
)]
pub fn channel_new() -> (Sender<String>, Receiver<String>) {}

/// Would queue a message for another thread.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Channel",
    effects: "thread",
    unavailable: "send an event with `event::send`"
)]
pub fn channel_send(sender: Sender<String>, message: String) -> Result<(), String> {}

/// Would wait for a message from another thread.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Channel",
    effects: "thread",
    unavailable: "handle an event with `event::on`, or wait with `native::wait::event`"
)]
pub fn channel_recv(receiver: Receiver<String>) -> Result<String, String> {}

/// Would put a value behind a lock.
#[blueprint(
    type: NodeTypes::pure,
    category: "Mutex",
    effects: "thread",
    unavailable: "a graph has one thread: keep the value in a variable"
)]
pub fn create_mutex<T: Send + 'static>(value: T) -> Arc<Mutex<T>> {}

/// Would take a lock.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Mutex",
    effects: "thread",
    unavailable: "a graph has one thread: get the variable directly, or use a `gate`"
)]
pub fn lock_mutex<T: Send + 'static>(mutex: Arc<Mutex<T>>) -> OwnedMutexGuard<T> {}

/// Would release a lock.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Mutex",
    effects: "thread",
    unavailable: "a graph has one thread: set the variable directly, or use a `gate`"
)]
pub fn unlock_mutex<T>(guard: OwnedMutexGuard<T>) {}

/// Would start a thread.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Thread",
    effects: "thread",
    unavailable: "start the work from `native::schedule::call`, or in a node of the game's own"
)]
pub fn spawn_thread<T: Send + 'static, R: Send + 'static, F: Send + 'static>(input: T, f: F) -> JoinHandle<R> {}

/// Would wait for a thread.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Thread",
    effects: "thread",
    unavailable: "publish an event when the work ends, and wait with `native::wait::event`"
)]
pub fn join_thread<R: Send + 'static>(handle: JoinHandle<R>) -> R {}

/// Would end the process with a status.
#[blueprint(type: NodeTypes::fn_, category: "Process", effects: "process", unavailable: "use `native::game::quit`")]
pub fn process_exit(code: i64) -> ! {}

/// Would abort the process.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Process",
    effects: "process",
    unavailable: "use `native::game::quit`, or `assert_true_msg` to report a fault"
)]
pub fn process_abort() -> ! {}

/// Would run a Lua script.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "RLua (Experimental)",
    effects: "state",
    unavailable: "write the logic as a graph, or as a `#[blueprint]` function of the game's own"
)]
pub fn runlua(code: String) -> String {}

/// Retired from the editor.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Events",
    unavailable: "call a custom event, or publish one with `event::send` or `event::broadcast`"
)]
pub fn emit_event() {}

/// Retired from the editor.
#[blueprint(type: NodeTypes::fn_, category: "Events", unavailable: "use a custom event or an `event::on` node")]
pub fn on_event() {}

/// Retired from the editor.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Events",
    unavailable: "put a `gate` or a `branch` after the `event::on` node"
)]
pub fn remove_event_listener(event: String) {}

/// Would call something later, but has no pin that says what.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Timer",
    effects: "thread",
    unavailable: "use `delay` or `native::schedule::call`"
)]
pub fn set_timeout(ms: u64) {}

/// Would call something repeatedly, but has no pin that says what.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Timer",
    effects: "thread",
    unavailable: "use `native::schedule::repeat` or `native::timer::set`"
)]
pub fn set_interval(ms: u64, count: u64) {}

/// Would time a function, but has none to call.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Debug",
    effects: "clock",
    unavailable: "read `now` before and after the work, and subtract"
)]
pub fn benchmark_function(name: String) -> u64 {}

/// Would wait until a function returns true, but a graph cannot define one.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Wait",
    name: "native::wait::until",
    effects: "clock",
    unavailable: "use `while_loop` on the opposite condition, or `native::wait::event`"
)]
pub fn until(predicate: String) {}
