//! Keeping the output of several threads in order.
//!
//! It is always the turn of the earliest chunk that has not been delivered. A chunk that finishes
//! before its turn is parked, up to a bound, and delivered by the thread that finishes the one
//! before it.

use std::collections::BTreeMap;
use std::io;
use std::ops::AddAssign;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::threads::lock;

/// A chunk that has printed this much waits for its turn, and delivers it.
const MOST_BUFFERED_BYTES: usize = 4 << 20;
const MOST_PARKED_BYTES: usize = 8 << 20;
/// What a parked chunk counts for, however little it printed.
const PARKING_BYTES: usize = 256;

/// How many results of each kind there were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Puzzles solved, or answers found correct.
    pub(crate) solved: u64,
    /// Puzzles proved to have no solution, or answers found wrong.
    pub(crate) failed: u64,
    /// Searches that a limit stopped.
    pub(crate) stopped: u64,
    /// Puzzles that could not be read.
    pub(crate) invalid: u64,
    /// Other errors, such as a missing file.
    pub(crate) errors: u64,
}

impl Tally {
    /// The number of results, errors aside.
    pub(crate) fn results(&self) -> u64 {
        self.solved + self.failed + self.stopped + self.invalid
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.solved += other.solved;
        self.failed += other.failed;
        self.stopped += other.stopped;
        self.invalid += other.invalid;
        self.errors += other.errors;
    }
}

/// What a chunk, or a part of one, has to say.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    /// The results.
    pub(crate) results: Vec<u8>,
    /// The error messages.
    pub(crate) messages: String,
    /// The kinds of result.
    pub(crate) tally: Tally,
    /// Whether this is the last part of its chunk.
    pub(crate) ends_chunk: bool,
    /// Whether the whole run must end here.
    pub(crate) ends_run: bool,
}

impl Printed {
    fn deliver(&mut self, sink: &mut Sink) {
        sink(self);
        self.results.clear();
        self.messages.clear();
        (self.tally, self.ends_chunk, self.ends_run) = Default::default();
    }

    fn parking_bytes(&self) -> usize {
        PARKING_BYTES + self.results.capacity() + self.messages.capacity()
    }
}

type Sink<'a> = dyn FnMut(&Printed) + Send + 'a;

struct State<'a> {
    sink: &'a mut Sink<'a>,
    turn: u64,
    parked: BTreeMap<u64, Printed>,
    parked_bytes: usize,
    /// Delivered buffers, whose pages are worth reusing.
    spare: Vec<Printed>,
    /// Threads that are working, rather than waiting or reading.
    working: usize,
    one_wants_to_be_alone: bool,
    has_company: bool,
}

pub(super) struct Turns<'a> {
    state: Mutex<State<'a>>,
    changed: Condvar,
}

impl<'a> Turns<'a> {
    pub(super) fn new(sink: &'a mut Sink<'a>) -> Self {
        let state = State {
            sink,
            turn: 0,
            parked: BTreeMap::new(),
            parked_bytes: 0,
            spare: Vec::new(),
            working: 0,
            one_wants_to_be_alone: false,
            has_company: false,
        };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    pub(super) fn output<'t>(&'t self) -> Output<'t, 'a> {
        Output { printed: Printed::default(), turns: self, chunk: 0 }
    }

    pub(super) fn note_company(&self) {
        self.lock().has_company = true;
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        lock(&self.state)
    }

    fn wait_until<'g>(
        &self,
        state: MutexGuard<'g, State<'a>>,
        ready: impl Fn(&State) -> bool,
    ) -> MutexGuard<'g, State<'a>> {
        self.changed
            .wait_while(state, |state| !ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops counting as a working thread until `ready`.
    fn rest_until(&self, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State<'a>> {
        let mut state = self.lock();
        state.working -= 1;
        self.changed.notify_all();
        let mut state = self.wait_until(state, ready);
        state.working += 1;
        state
    }
}

/// Where a thread prints the results of its chunk.
pub(crate) struct Output<'t, 'a> {
    /// What has not been delivered yet.
    pub(crate) printed: Printed,
    turns: &'t Turns<'a>,
    chunk: u64,
}

impl Output<'_, '_> {
    pub(super) fn begin(&mut self, chunk: u64) {
        self.chunk = chunk;
        self.turns.wait_until(self.turns.lock(), |state| !state.one_wants_to_be_alone).working += 1;
    }

    pub(super) fn finish(&mut self) {
        let chunk = self.chunk;
        let mut guard = self
            .turns
            .rest_until(|state| state.turn == chunk || state.parked_bytes < MOST_PARKED_BYTES);
        let state = &mut *guard;
        state.working -= 1;
        self.printed.ends_chunk = true;
        if state.turn == chunk {
            self.printed.deliver(state.sink);
            state.turn += 1;
            while let Some(mut next) = state.parked.remove(&state.turn) {
                state.parked_bytes -= next.parking_bytes();
                next.deliver(state.sink);
                state.spare.push(next);
                state.turn += 1;
            }
        } else {
            state.parked_bytes += self.printed.parking_bytes();
            let spare = state.spare.pop().unwrap_or_default();
            state.parked.insert(chunk, std::mem::replace(&mut self.printed, spare));
        }
        self.turns.changed.notify_all();
    }

    /// Keeps the buffer bounded, by waiting for this chunk's turn if it has grown large.
    #[inline(always)]
    pub(crate) fn relieve(&mut self) {
        if self.printed.results.len() > MOST_BUFFERED_BYTES {
            self.deliver_in_turn();
        }
    }

    #[cold]
    fn deliver_in_turn(&mut self) {
        let chunk = self.chunk;
        self.printed.deliver(self.turns.rest_until(|state| state.turn == chunk).sink);
    }

    /// Delivers what there is, if it is this chunk's turn, so that slow results appear as they come.
    pub(crate) fn deliver_early(&mut self) {
        let mut state = self.turns.lock();
        if state.turn == self.chunk {
            self.printed.deliver(state.sink);
        }
    }

    /// Runs `work` while no other thread works, and so with all the memory. Returns nothing if
    /// there are no other threads, since that could change nothing.
    pub(crate) fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (turns, chunk) = (self.turns, self.chunk);
        if !turns.lock().has_company {
            return None;
        }
        let mut state = turns.rest_until(|state| state.turn == chunk);
        state.one_wants_to_be_alone = true;
        drop(turns.wait_until(state, |state| state.working == 1));
        let result = work(self);
        turns.lock().one_wants_to_be_alone = false;
        turns.changed.notify_all();
        Some(result)
    }
}

impl io::Write for Output<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.printed.results.extend_from_slice(bytes);
        self.relieve();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.deliver_early();
        Ok(())
    }
}
