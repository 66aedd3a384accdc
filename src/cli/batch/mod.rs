//! Chunks of work on several threads, with their output in order.
//!
//! Each thread takes a chunk from the [`Feed`], works on it, and hands its [`Output`] over. Chunks
//! start at one item and grow until they take a few milliseconds, so hard puzzles spread evenly and
//! easy ones cost no synchronisation. Further threads start only once there is work for them.

mod output;
mod printed;
mod reorder;
mod wait_group;

use std::sync::{Mutex, Once};
use std::thread::{Builder, Scope};
use std::time::{Duration, Instant};

pub(crate) use output::Output;
pub(crate) use printed::{Printed, Tally};
use reorder::ReorderBuffer;
use wait_group::WaitGroup;

use crate::search::Limits;
use crate::threads::lock;

const MOST_PER_CHUNK: usize = 4096;
const CHUNK_TIME: Duration = Duration::from_millis(8);
/// The longest that a finished answer waits, once those before it are out.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// A source of work.
pub(crate) trait Feed: Send {
    /// A run of items. Each thread reuses one.
    type Chunk: Default;

    /// Refills `chunk` with about `wanted` items. Returns false when there are no more.
    fn next(&mut self, chunk: &mut Self::Chunk, wanted: usize) -> bool;

    /// Whether more items are known to follow.
    fn has_more(&self) -> bool;
}

/// Calls `work` on every chunk of `feed`, with a `Worker` for each thread to keep its buffers in,
/// and `sink` on what it printed, in the feed's order. An interrupt ends the feed.
pub(crate) fn run<F: Feed, Worker: Default>(
    feed: F,
    limits: &Limits,
    work: impl Fn(&mut Worker, &F::Chunk, &mut Output) + Sync,
    sink: impl FnMut(&Printed) + Send,
) {
    run_completing(feed, |_| (), limits, work, sink);
}

/// Like [`run`], but first calls `complete` on each chunk, in order, while another thread may take
/// the next. So two files can be read at once.
pub(crate) fn run_completing<F: Feed, Worker: Default>(
    feed: F,
    complete: impl FnMut(&mut F::Chunk) + Send,
    limits: &Limits,
    work: impl Fn(&mut Worker, &F::Chunk, &mut Output) + Sync,
    mut sink: impl FnMut(&Printed) + Send,
) {
    let (feed, complete) = (Mutex::new((feed, 0, false)), Mutex::new(complete));
    let threads = limits.thread_budget();
    let buffer = ReorderBuffer::new(&mut sink, threads);
    let serve = |start_others: &dyn Fn(), start_flusher: &dyn Fn()| {
        let (mut chunk, mut worker, mut wanted) = (F::Chunk::default(), Worker::default(), 1);
        let mut output = Output::new(&buffer, start_flusher);
        loop {
            let mut guard = lock(&feed);
            let (feed, taken, has_stopped) = &mut *guard;
            // The read after a signal shows whether input was left. Its chunk is dropped, since the
            // signal may also have cut the writer off in mid-record.
            let is_interrupted = || limits.monitor.is_interrupted();
            *has_stopped = *has_stopped || !feed.next(&mut chunk, wanted) || is_interrupted();
            if *has_stopped {
                return;
            }
            let (number, has_more) = (*taken, feed.has_more());
            *taken += 1;
            // Taking this lock before the other is freed keeps the chunks in order.
            let mut complete = lock(&complete);
            drop(guard);
            complete(&mut chunk);
            // The second file may have been cut off too. Every later chunk is dropped as well.
            if is_interrupted() {
                return;
            }
            drop(complete);
            if has_more || number > 0 {
                start_others();
            }
            let started = Instant::now();
            output.begin(number);
            let _busy = threads.acquire();
            work(&mut worker, &chunk, &mut output);
            wanted = next_size(wanted, started.elapsed());
            output.finish();
        }
    };
    // From here on, a thread counts as busy only while it works on a chunk.
    let _idle = threads.lend();
    let (first, others) = Default::default();
    let team = Team { buffer: &buffer, serve: &serve, first, others, has_flusher: Once::new() };
    std::thread::scope(|scope| team.run(scope, threads.most()));
}

/// Takes chunks until there are none. It is given the ways to start the other threads.
type Serve<'t> = dyn Fn(&dyn Fn(), &dyn Fn()) + Sync + 't;

/// The threads of a batch. One that the system refuses to start only costs time.
struct Team<'t, 'a> {
    buffer: &'t ReorderBuffer<'a>,
    serve: &'t Serve<'t>,
    /// The calling thread while it takes chunks, and the other workers.
    first: WaitGroup,
    others: WaitGroup,
    has_flusher: Once,
}

impl Team<'_, '_> {
    fn run<'s>(&'s self, scope: &'s Scope<'s, '_>, workers: usize) {
        let once = Once::new();
        let start_others =
            || once.call_once(|| (1..workers).for_each(|_| self.start_worker(scope)));
        let working = self.first.join();
        (self.serve)(&start_others, &|| self.start_flusher(scope));
        // This thread has nothing else left to do, so it takes the flusher's place.
        drop(working);
        self.flush_until_done(&self.others);
    }

    fn start_worker<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        self.buffer.note_several_threads();
        let working = self.others.join();
        let _ = Builder::new().spawn_scoped(scope, move || {
            let _working = working;
            (self.serve)(&|| (), &|| self.start_flusher(scope));
        });
    }

    fn start_flusher<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        self.has_flusher.call_once(|| {
            let _ = Builder::new().spawn_scoped(scope, || self.flush_until_done(&self.first));
        });
    }

    /// Delivers finished answers while the puzzles after them are still being solved.
    fn flush_until_done(&self, workers: &WaitGroup) {
        while !workers.wait_for(FLUSH_INTERVAL) {
            self.buffer.flush();
        }
    }
}

fn next_size(size: usize, took: Duration) -> usize {
    let scaled = size as f64 * CHUNK_TIME.div_duration_f64(took).min(4.0);
    (scaled as usize).clamp(1, MOST_PER_CHUNK)
}
