//! The reorder buffer, which keeps the output of several threads in the order of the input.
//!
//! Only the *head*, the earliest chunk that has not been delivered, may write. A chunk that finishes
//! sooner is parked, up to a bound, and delivered by the thread that finishes the one before it.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::Printed;
use crate::threads::{ThreadBudget, lock};

const MOST_PARKED_BYTES: usize = 8 << 20;
/// What a parked chunk counts for, however little it printed.
const PARKING_BYTES: usize = 256;

pub(super) type Sink<'a> = dyn FnMut(&Printed) + Send + 'a;

/// What a chunk that is still at work has ready, where any thread can reach it.
pub(super) type Outbox = Arc<Mutex<Printed>>;

struct State<'a> {
    sink: &'a mut Sink<'a>,
    head: u64,
    outboxes: BTreeMap<u64, Outbox>,
    parked: BTreeMap<u64, Printed>,
    parked_bytes: usize,
    /// Delivered buffers, whose pages are worth reusing.
    spare: Vec<Printed>,
    /// Threads that are working, rather than waiting or reading.
    working: usize,
    one_wants_to_be_alone: bool,
    has_several_threads: bool,
}

impl State<'_> {
    fn deliver(&mut self, printed: &mut Printed) {
        (self.sink)(printed);
        printed.clear();
    }

    fn deliver_outbox_of_head(&mut self) {
        if let Some(outbox) = self.outboxes.get(&self.head).cloned() {
            self.deliver(&mut lock(&outbox));
        }
    }
}

pub(super) struct ReorderBuffer<'a> {
    state: Mutex<State<'a>>,
    changed: Condvar,
    threads: ThreadBudget<'a>,
}

impl<'a> ReorderBuffer<'a> {
    pub(super) fn new(sink: &'a mut Sink<'a>, threads: ThreadBudget<'a>) -> Self {
        let state = State {
            sink,
            head: 0,
            outboxes: BTreeMap::new(),
            parked: BTreeMap::new(),
            parked_bytes: 0,
            spare: Vec::new(),
            working: 0,
            one_wants_to_be_alone: false,
            has_several_threads: false,
        };
        Self { state: Mutex::new(state), changed: Condvar::new(), threads }
    }

    pub(super) fn note_several_threads(&self) {
        lock(&self.state).has_several_threads = true;
    }

    /// Starts a chunk, whose output will arrive in `outbox`.
    pub(super) fn begin(&self, chunk: u64, outbox: &Outbox) {
        let mut state = self.wait_until(lock(&self.state), |state| !state.one_wants_to_be_alone);
        state.working += 1;
        state.outboxes.insert(chunk, outbox.clone());
    }

    /// Ends a chunk, and delivers or parks what is in its outbox.
    pub(super) fn finish(&self, chunk: u64, outbox: &Outbox) {
        let mut state =
            self.rest_until(|state| state.head == chunk || state.parked_bytes < MOST_PARKED_BYTES);
        state.working -= 1;
        state.outboxes.remove(&chunk);
        let mut printed = lock(outbox);
        printed.ends_chunk = true;
        if state.head == chunk {
            state.deliver(&mut printed);
            state.head += 1;
            while let head = state.head
                && let Some(mut next) = state.parked.remove(&head)
            {
                state.parked_bytes -= parking_bytes(&next);
                state.deliver(&mut next);
                state.spare.push(next);
                state.head += 1;
            }
        } else {
            state.parked_bytes += parking_bytes(&printed);
            let spare = state.spare.pop().unwrap_or_default();
            state.parked.insert(chunk, std::mem::replace(&mut printed, spare));
        }
        self.changed.notify_all();
    }

    /// Delivers what the head has ready.
    pub(super) fn flush(&self) {
        lock(&self.state).deliver_outbox_of_head();
    }

    /// Waits until `chunk` is the head, and delivers its outbox and then the `rest`.
    pub(super) fn flush_in_order(&self, chunk: u64, rest: &mut Printed) {
        let mut state = self.rest_until(|state| state.head == chunk);
        state.deliver_outbox_of_head();
        state.deliver(rest);
    }

    /// Runs `work` for `chunk` while no other thread works, unless there is no other thread.
    pub(super) fn alone<T>(&self, chunk: u64, work: impl FnOnce() -> T) -> Option<T> {
        if !lock(&self.state).has_several_threads {
            return None;
        }
        let mut state = self.rest_until(|state| state.head == chunk);
        state.one_wants_to_be_alone = true;
        drop(self.wait_until(state, |state| state.working == 1));
        let result = work();
        lock(&self.state).one_wants_to_be_alone = false;
        self.changed.notify_all();
        Some(result)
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
        let _idle = self.threads.lend();
        let mut state = lock(&self.state);
        state.working -= 1;
        self.changed.notify_all();
        let mut state = self.wait_until(state, ready);
        state.working += 1;
        state
    }
}

fn parking_bytes(printed: &Printed) -> usize {
    PARKING_BYTES + printed.results.capacity() + printed.messages.capacity()
}
