//! The progress line on a terminal. It appears only once a run has worked for a while.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::report::grouped;
use crate::search::Monitor;

/// Intervals of work before the line appears.
const DELAY_INTERVALS: u32 = 4;

#[derive(Default)]
pub(super) struct Progress {
    is_started: bool,
    is_stopped: bool,
    busy_intervals: u32,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(super) const INTERVAL: Duration = Duration::from_millis(100);

    /// Says whether the caller should now call `update` at every interval.
    pub(super) fn start(&mut self) -> bool {
        !std::mem::replace(&mut self.is_started, true) && io::stderr().is_terminal()
    }

    pub(super) fn update(&mut self, monitor: &Monitor, records: u64, is_idle: bool) {
        self.busy_intervals = if is_idle || self.is_stopped { 0 } else { self.busy_intervals + 1 };
        if self.busy_intervals < DELAY_INTERVALS {
            return self.hide();
        }
        let bar = self.bar.get_or_insert_with(|| {
            ProgressBar::no_length().with_elapsed(Self::INTERVAL * DELAY_INTERVALS)
        });
        let (template, message) = if let Some(task) = monitor.task() {
            bar.set_length(task.total);
            bar.set_position(task.done);
            ("{spinner} {elapsed} {msg} {bar:30} {percent}%", task.name)
        } else {
            let counts = [(records, "done"), (monitor.expanded(), "nodes expanded")];
            let parts = counts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{} {what}", grouped(*count)));
            ("{spinner} {elapsed} {wide_msg}", parts.collect::<Vec<_>>().join(", "))
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.set_message(message);
        bar.tick();
        // At the end of the line, the `^C` of an interrupt would wrap, and leave the line behind.
        let _ = io::stderr().write_all(b"\r");
    }

    /// Runs `write` with the line out of the way.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
        self.hide();
    }

    fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
