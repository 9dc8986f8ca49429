//! `timer::` publishes `TimerFired`; `schedule::` calls an entry point of the instance that asked.

use std::collections::{BTreeMap, HashMap};

use crate::events::Channel;
use crate::{Context, Entity, Fallible, Fault, Host, Value};

const MAX_SCHEDULED_CALLS: usize = 1024;
const MIN_REPEAT_SECONDS: f64 = 0.001;

/// How many times a repeat may run in one frame, to make up for a long one.
const MAX_CATCH_UP: u32 = 8;

#[derive(Default)]
pub(crate) struct Timers {
    last_id: i64,
    by_id: BTreeMap<i64, Timer>,
}

struct Timer {
    owner: Entity,
    deadline: f64,
    interval: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Schedule {
    last_handle: i64,
    by_owner: HashMap<Entity, Vec<ScheduledCall>>,
}

struct ScheduledCall {
    handle: i64,
    /// By name, so that it outlasts a reload.
    function: String,
    key: Option<String>,
    deadline: f64,
    interval: Option<f64>,
    /// The last frame in which it ran, and how many times.
    runs: (u64, u32),
}

impl Timers {
    pub fn retain_owners(&mut self, keep: impl Fn(Entity) -> bool) {
        self.by_id.retain(|_, timer| keep(timer.owner));
    }
}

impl Schedule {
    pub fn remove_owner(&mut self, owner: Entity) {
        self.by_owner.remove(&owner);
    }

    pub fn owners_due(&self, now: f64) -> impl Iterator<Item = Entity> + '_ {
        let due = move |calls: &[ScheduledCall]| calls.iter().any(|call| call.deadline <= now);
        self.by_owner.iter().filter(move |(_, calls)| due(calls)).map(|(&owner, _)| owner)
    }

    /// Calls with a later handle than this were scheduled from now on.
    pub fn last_handle(&self) -> i64 {
        self.last_handle
    }

    /// The function of the owner's earliest due call, among those up to the handle `newest`.
    pub fn take_due(&mut self, owner: Entity, now: f64, frame: u64, newest: i64) -> Option<String> {
        let calls = self.by_owner.get_mut(&owner)?;
        let due = calls.iter().enumerate().filter(|(_, call)| call.deadline <= now && call.handle <= newest);
        let (index, _) = due.min_by(|(_, a), (_, b)| a.deadline.total_cmp(&b.deadline))?;
        let call = &mut calls[index];
        let Some(interval) = call.interval else {
            return Some(calls.remove(index).function);
        };
        call.runs = (frame, if call.runs.0 == frame { call.runs.1 + 1 } else { 1 });
        call.deadline += interval;
        if call.runs.1 == MAX_CATCH_UP && call.deadline <= now {
            // The second term matters once game time is so large that adding the interval leaves it unchanged.
            call.deadline = (now + interval).max(now * (1.0 + f64::EPSILON));
        }
        Some(call.function.clone())
    }
}

#[cfg(feature = "save")]
mod saving {
    use super::{Schedule, ScheduledCall, Timer, Timers};
    use crate::save::{SavedSchedule, SavedTimer, Seconds};

    impl Timers {
        pub fn save(&self) -> (i64, Vec<SavedTimer>) {
            let timers = self.by_id.iter().map(|(&id, &Timer { owner, deadline, interval })| SavedTimer {
                id,
                owner,
                deadline: Seconds(deadline),
                interval,
            });
            (self.last_id, timers.collect())
        }

        pub fn restore(last_id: i64, saved: Vec<SavedTimer>) -> Self {
            let timers = saved.into_iter().map(|SavedTimer { id, owner, deadline, interval }| {
                (id, Timer { owner, deadline: deadline.0, interval })
            });
            Self { last_id, by_id: timers.collect() }
        }
    }

    impl Schedule {
        pub fn save(&self) -> (i64, Vec<SavedSchedule>) {
            let mut saved = Vec::new();
            for (&owner, calls) in &self.by_owner {
                saved.extend(calls.iter().map(|call| SavedSchedule {
                    handle: call.handle,
                    owner,
                    function: call.function.clone(),
                    key: call.key.clone(),
                    deadline: Seconds(call.deadline),
                    interval: call.interval,
                }));
            }
            saved.sort_unstable_by_key(|call| call.handle);
            (self.last_handle, saved)
        }

        pub fn restore(last_handle: i64, saved: Vec<SavedSchedule>) -> Self {
            let mut schedule = Self { last_handle, ..Self::default() };
            for SavedSchedule { handle, owner, function, key, deadline, interval } in saved {
                let call = ScheduledCall { handle, function, key, deadline: deadline.0, interval, runs: (0, 0) };
                schedule.by_owner.entry(owner).or_default().push(call);
            }
            schedule
        }
    }
}

impl<H: Host + ?Sized> Context<H> {
    /// Gives the timer's id. Ids count from 1 across the world.
    pub fn set_timer(&mut self, seconds: f64, looping: bool) -> Fallible<i64> {
        check_seconds(seconds)?;
        if looping && seconds == 0.0 {
            return Err(Fault::new("a looping timer needs more than 0 seconds"));
        }
        if self.timers.by_id.len() >= self.limits.timers {
            return Err(Fault::fixed("the world has reached its limit of timers"));
        }
        self.timers.last_id += 1;
        let timer = Timer { owner: self.entity, deadline: self.time + seconds, interval: looping.then_some(seconds) };
        self.timers.by_id.insert(self.timers.last_id, timer);
        Ok(self.timers.last_id)
    }

    /// Whether there was such a timer.
    pub fn clear_timer(&mut self, timer: i64) -> bool {
        self.timers.by_id.remove(&timer).is_some_and(|timer| self.host.is_alive(timer.owner))
    }

    pub(crate) fn fire_timers(&mut self) {
        let (now, events) = (self.time, &mut self.events);
        self.timers.by_id.retain(|&id, timer| {
            if timer.deadline > now {
                return true;
            }
            events.push("TimerFired", Channel::Entity(timer.owner), vec![Value::Int(id)]);
            let Some(interval) = timer.interval else {
                return false;
            };
            // It keeps its rhythm, but does not save up the beats that a long frame made it miss.
            timer.deadline += interval * (((now - timer.deadline) / interval).floor() + 1.0);
            true
        });
    }

    /// Calls an entry point of the running instance once, after `seconds`. Gives a handle.
    pub fn schedule_call(&mut self, function: &str, seconds: f64) -> Fallible<i64> {
        self.add_call(function, None, seconds, false)
    }

    pub fn schedule_repeat(&mut self, function: &str, interval: f64) -> Fallible<i64> {
        check_seconds(interval)?;
        self.add_call(function, None, interval.max(MIN_REPEAT_SECONDS), true)
    }

    /// `schedule_call`, in place of any pending call with the same key.
    pub fn schedule_restart(&mut self, key: &str, function: &str, seconds: f64) -> Fallible<i64> {
        self.schedule_clear_key(key);
        self.add_call(function, Some(key), seconds, false)
    }

    pub fn schedule_clear(&mut self, handle: i64) -> bool {
        self.remove_call(|call| call.handle == handle)
    }

    pub fn schedule_clear_key(&mut self, key: &str) -> bool {
        self.remove_call(|call| call.key.as_deref() == Some(key))
    }

    /// The seconds until a pending call runs.
    pub fn schedule_remaining(&self, handle: i64) -> Option<f64> {
        let calls = self.schedule.by_owner.get(&self.entity)?;
        let call = calls.iter().find(|call| call.handle == handle)?;
        Some((call.deadline - self.time).max(0.0))
    }

    fn add_call(&mut self, function: &str, key: Option<&str>, seconds: f64, repeats: bool) -> Fallible<i64> {
        check_seconds(seconds)?;
        let arity =
            self.classes.get(self.class).and_then(|class| Some(class.handlers[class.callable(function)?].arity));
        match arity {
            None => return Err(Fault::new(format!("the class has no entry point `{function}`"))),
            Some(1..) => return Err(Fault::new(format!("`{function}` has parameters, so it cannot be scheduled"))),
            Some(0) => {}
        }
        let calls = self.schedule.by_owner.entry(self.entity).or_default();
        if calls.len() == MAX_SCHEDULED_CALLS {
            return Err(Fault::new(format!("an instance may have at most {MAX_SCHEDULED_CALLS} scheduled calls")));
        }
        self.schedule.last_handle += 1;
        calls.push(ScheduledCall {
            handle: self.schedule.last_handle,
            function: function.to_owned(),
            key: key.map(str::to_owned),
            deadline: self.time + seconds,
            interval: repeats.then_some(seconds),
            runs: (0, 0),
        });
        Ok(self.schedule.last_handle)
    }

    fn remove_call(&mut self, matches: impl Fn(&ScheduledCall) -> bool) -> bool {
        let Some(calls) = self.schedule.by_owner.get_mut(&self.entity) else {
            return false;
        };
        calls.iter().position(matches).map(|index| calls.remove(index)).is_some()
    }
}

fn check_seconds(seconds: f64) -> Fallible<()> {
    if seconds.is_finite() && seconds >= 0.0 {
        return Ok(());
    }
    Err(Fault::new(format!("a timer cannot last {seconds} seconds")))
}
