//! Chunks of work on several threads, with their output in order.
//!
//! Each thread takes a chunk from the [`Feed`], works on it, and hands its [`Output`] over. Chunks
//! start at one item and grow until they take a few milliseconds, so hard puzzles spread evenly and
//! easy ones cost no synchronisation. Further threads start only once there is work for them.

mod turns;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use turns::Turns;
pub(crate) use turns::{Output, Printed, Tally};

use crate::search::Limits;
use crate::threads::lock;

const MOST_PER_CHUNK: usize = 4096;
const CHUNK_TIME: Duration = Duration::from_millis(8);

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
    let (feed, complete) = (Mutex::new((feed, 0)), Mutex::new(complete));
    let turns = Turns::new(&mut sink);
    let serve = |on_more_work: &mut dyn FnMut()| {
        let (mut chunk, mut worker, mut output, mut wanted) =
            (F::Chunk::default(), Worker::default(), turns.output(), 1);
        loop {
            let mut guard = lock(&feed);
            let (feed, taken) = &mut *guard;
            if limits.monitor.is_interrupted() || !feed.next(&mut chunk, wanted) {
                return;
            }
            let (number, has_more) = (*taken, feed.has_more());
            *taken += 1;
            // Taking this lock before the other is freed keeps the chunks in order.
            let mut complete = lock(&complete);
            drop(guard);
            complete(&mut chunk);
            drop(complete);
            if has_more || number > 0 {
                on_more_work();
            }
            let started = Instant::now();
            output.begin(number);
            let permit = limits.thread_budget().acquire();
            work(&mut worker, &chunk, &mut output);
            drop(permit);
            wanted = next_size(wanted, started.elapsed());
            output.finish();
        }
    };
    let _idle = limits.thread_budget().lend();
    std::thread::scope(|scope| {
        let mut has_started_others = false;
        serve(&mut || {
            if !std::mem::replace(&mut has_started_others, true) {
                for _ in 1..limits.threads() {
                    turns.note_company();
                    // A thread that the system refuses only costs speed.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, || serve(&mut || ()));
                }
            }
        });
    });
}

fn next_size(size: usize, took: Duration) -> usize {
    let scaled = size as f64 * CHUNK_TIME.div_duration_f64(took).min(4.0);
    (scaled as usize).clamp(1, MOST_PER_CHUNK)
}
