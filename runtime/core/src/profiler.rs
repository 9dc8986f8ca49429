//! Measures where the frames' time goes, in classes that were built with `--profile`.
//!
//! Such code marks the start of each stretch of its nodes. A mark counts the visit and notes the stretch, and a thread
//! looks at that note some thousands of times a second. The game's own thread reads the clock only twice a frame.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::{ClassInfo, Fallible, Fault};

const SAMPLE_PAUSE: Duration = Duration::from_micros(200);
const SLOWEST_FRAMES: usize = 5;
/// Far more than any class has. A higher number cannot have come from the compiler.
const MOST_STRETCHES: usize = 1 << 22;

/// A class's index in the high half and a stretch's in the low half, or `WORLD`.
type Place = u64;
/// No graph is running.
const WORLD: Place = u64::MAX;

#[derive(Default)]
pub(crate) struct Profiler {
    place: Arc<AtomicU64>,
    /// By class.
    visits: Vec<Visits>,
    recording: Option<Box<Recording>>,
}

#[derive(Default)]
struct Visits {
    /// Tells which version of the class's code the stretches belong to.
    checksum: u32,
    counts: Vec<u64>,
}

#[derive(Default)]
struct Recording {
    /// What the sampling thread has seen since the last frame. The thread ends when this is dropped.
    fresh: Arc<Mutex<Vec<Place>>>,
    samples: BTreeMap<Place, u64>,
    frame_start: Option<Instant>,
    frames: u64,
    time: Duration,
    /// Slowest first, each with its number and the place that was seen most often in it.
    slowest: Vec<(Duration, u64, Option<Place>)>,
}

impl Profiler {
    /// `stretch` holds the class's checksum in its high half.
    #[inline]
    pub(crate) fn mark(&mut self, class: usize, stretch: u64, visits: u64) {
        let index = stretch as u32;
        self.place.store(place_of(class, index), Relaxed);
        match self.visits.get_mut(class).and_then(|it| it.counts.get_mut(index as usize)) {
            Some(count) => *count = count.wrapping_add(visits),
            None => self.first_visit(class, stretch, visits),
        }
    }

    #[cold]
    fn first_visit(&mut self, class: usize, stretch: u64, visits: u64) {
        let index = stretch as u32 as usize;
        if index < MOST_STRETCHES {
            self.visits.resize_with(self.visits.len().max(class + 1), Visits::default);
            let Visits { checksum, counts } = &mut self.visits[class];
            *checksum = (stretch >> 32) as u32;
            counts.resize(index + 1, 0);
            counts[index] = visits;
        }
    }

    /// A graph's code has returned to the world.
    #[inline]
    pub(crate) fn leave(&self) {
        self.place.store(WORLD, Relaxed);
    }

    pub(crate) fn start(&mut self) -> Fallible<()> {
        let recording = Box::<Recording>::default();
        let (place, fresh) = (Arc::clone(&self.place), Arc::downgrade(&recording.fresh));
        let thread = std::thread::Builder::new().name("pulsar profiler".into()).spawn(move || sample(&place, &fresh));
        thread.map_err(|error| Fault::new(format!("cannot start the profiler's thread: {error}")))?;
        self.visits.clear();
        self.recording = Some(recording);
        Ok(())
    }

    #[inline]
    pub(crate) fn begin_frame(&mut self) {
        if let Some(recording) = &mut self.recording {
            self.place.store(WORLD, Relaxed);
            recording.begin_frame();
        }
    }

    #[inline]
    pub(crate) fn end_frame(&mut self, frame: u64) {
        if let Some(recording) = &mut self.recording {
            recording.end_frame(frame);
        }
    }

    /// The recording as `pulsar graph --profile` reads it: one fact to a line, with times in nanoseconds.
    pub(crate) fn finish(&mut self, classes: &[ClassInfo]) -> Option<String> {
        let Recording { samples, frames, time, slowest, .. } = *self.recording.take()?;
        let samples_at = |place| samples.get(&place).copied().unwrap_or(0);
        let mut text = format!("pulsar-profile 1\nframes {frames} {} {}\n", time.as_nanos(), samples_at(WORLD));
        for (class, (Visits { checksum, counts }, info)) in self.visits.iter().zip(classes).enumerate() {
            if !counts.is_empty() {
                let _ = writeln!(text, "class {class} {checksum} {}", info.name);
            }
            for (index, visits) in counts.iter().enumerate() {
                let _ =
                    writeln!(text, "stretch {class} {index} {visits} {}", samples_at(place_of(class, index as u32)));
            }
        }
        for (time, frame, place) in slowest {
            let busiest = place.filter(|&it| it != WORLD).map(|it| format!(" {} {}", it >> 32, it as u32));
            let _ = writeln!(text, "slow {frame} {}{}", time.as_nanos(), busiest.unwrap_or_default());
        }
        Some(text)
    }
}

impl Recording {
    fn take_fresh(&self) -> Vec<Place> {
        std::mem::take(&mut self.fresh.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// What was seen between two frames is the game's own time, and is dropped.
    fn begin_frame(&mut self) {
        self.take_fresh();
        self.frame_start = Some(Instant::now());
    }

    fn end_frame(&mut self, frame: u64) {
        let time = self.frame_start.take().map(|start| start.elapsed()).unwrap_or_default();
        let mut fresh = self.take_fresh();
        self.frames += 1;
        self.time += time;
        for &place in &fresh {
            *self.samples.entry(place).or_default() += 1;
        }
        let rank = self.slowest.partition_point(|&(other, ..)| other >= time);
        if rank < SLOWEST_FRAMES {
            fresh.sort_unstable();
            let busiest = fresh.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0]);
            self.slowest.insert(rank, (time, frame, busiest));
            self.slowest.truncate(SLOWEST_FRAMES);
        }
    }
}

#[inline]
fn place_of(class: usize, stretch: u32) -> Place {
    (class as u64) << 32 | u64::from(stretch)
}

fn sample(place: &AtomicU64, fresh: &Weak<Mutex<Vec<Place>>>) {
    while let Some(fresh) = fresh.upgrade() {
        fresh.lock().unwrap_or_else(PoisonError::into_inner).push(place.load(Relaxed));
        drop(fresh);
        std::thread::sleep(SAMPLE_PAUSE);
    }
}
