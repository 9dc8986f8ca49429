//! Async nodes. The world polls a node's future whenever it has been woken, so no executor is needed.

use std::future::poll_fn;
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::{self, Poll, Wake, Waker};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Boundary, Context, Dynamic, Fallible, Fault, Value, guard};

type BoxedFuture = Pin<Box<dyn Future<Output = Fallible<Value>> + Send>>;

/// What a standard node that waits returns. The node's result, a `T`, comes when its job has finished.
pub struct Pending<T>(PhantomData<T>);

/// How long a deterministic world waits, in real time, for a future of the game's. It may be waiting for a later frame.
const PATIENCE: Duration = Duration::from_secs(5);

/// A standard node's job always ends by itself, so this only stands for "no limit".
const JOB_PATIENCE: Duration = Duration::from_hours(24);

pub(crate) enum Task {
    Running {
        /// The lock is never taken. It only lets a world that holds the future be `Sync`.
        future: Mutex<BoxedFuture>,
        signal: Arc<Signal>,
        /// How long the next poll may block.
        patience: Duration,
    },
    Done(Fallible<Value>),
}

#[derive(Default)]
pub(crate) struct Signal {
    is_woken: Mutex<bool>,
    changed: Condvar,
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        *self.is_woken.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.changed.notify_one();
    }
}

impl Signal {
    /// Whether the future has been woken since the last call, or is before the deadline.
    fn take(self: &Arc<Self>, deadline: Option<Instant>) -> bool {
        let mut is_woken = self.is_woken.lock().unwrap_or_else(PoisonError::into_inner);
        // If nothing else holds the waker, nothing will ever wake it.
        if let Some(deadline) = deadline.filter(|_| Arc::strong_count(self) > 1) {
            let left = deadline.saturating_duration_since(Instant::now());
            let waited = self.changed.wait_timeout_while(is_woken, left, |is_woken| !*is_woken);
            is_woken = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        std::mem::take(&mut is_woken)
    }
}

impl Task {
    /// The first poll is at once, so that the work starts where the node runs.
    fn start(cx: &Context, future: BoxedFuture, patience: Duration) -> Self {
        let patience = if cx.awaits_tasks { patience } else { Duration::ZERO };
        let mut task = Self::Running { future: Mutex::new(future), signal: Arc::default(), patience };
        task.poll();
        task
    }

    /// Polls the future if it has been woken, and gives whether it has finished.
    pub fn advance(&mut self) -> bool {
        let Self::Running { patience, .. } = self else { return true };
        let deadline = (!patience.is_zero()).then(|| Instant::now() + std::mem::take(patience));
        while matches!(self, Self::Running { signal, .. } if signal.take(deadline)) {
            self.poll();
            if deadline.is_none_or(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        matches!(self, Self::Done(_))
    }

    fn poll(&mut self) {
        let Self::Running { future, signal, .. } = self else { return };
        let future = future.get_mut().unwrap_or_else(PoisonError::into_inner);
        let waker = Waker::from(Arc::clone(signal));
        match guard(|| future.as_mut().poll(&mut task::Context::from_waker(&waker))) {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(result)) => *self = Self::Done(result),
            Err(panic) => *self = Self::Done(Err(panic)),
        }
    }
}

/// A node's input or result as a `Value`.
pub fn wire_value<T: Boundary<Wire: Dynamic>>(value: T) -> Value {
    value.into_wire().to_value()
}

/// Starts one of the game's async nodes, unless the host answers for it. The code then waits with `Wait::Task`.
pub fn start_task(
    cx: &mut Context,
    node: &str,
    args: &[Value],
    future: impl Future<Output = Fallible<Value>> + Send + 'static,
) {
    begin(cx, node, args, Box::pin(future), PATIENCE);
}

fn begin(cx: &mut Context, node: &str, args: &[Value], future: BoxedFuture, patience: Duration) {
    let stub = cx.host.stub_task(node, args).map(Task::Done);
    cx.task = Some(stub.unwrap_or_else(|| Task::start(cx, future, patience)));
}

/// `start_task` for a standard node, whose blocking work gets a thread of its own. The work is given a test of whether
/// its result is still wanted.
pub(crate) fn start_job<T: Boundary<Wire: Dynamic>>(
    cx: &mut Context,
    node: &str,
    args: &[Value],
    work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
) -> Pending<T> {
    let future = async move {
        let outcome = Arc::new(Mutex::new(None));
        // The world always polls a task with the same waker.
        let waker = poll_fn(|task| Poll::Ready(task.waker().clone())).await;
        let wanted = Arc::downgrade(&outcome);
        let job = move || {
            let result = guard(|| work(&|| wanted.strong_count() > 0)).map(wire_value);
            if let Some(outcome) = wanted.upgrade() {
                *outcome.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                waker.wake();
            }
        };
        thread::Builder::new().spawn(job).map_err(|error| Fault::new(format!("cannot start a thread: {error}")))?;
        poll_fn(|_| outcome.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Poll::Pending, Poll::Ready))
            .await
    };
    begin(cx, node, args, Box::pin(future), JOB_PATIENCE);
    Pending(PhantomData)
}

/// The result of the async node whose wait has just ended.
pub fn task_result<T: Dynamic>(cx: &mut Context) -> Fallible<T> {
    match cx.task.take() {
        Some(Task::Done(result)) => result?.to(),
        _ => Err(Fault::new("no async node has finished")),
    }
}
