//! A search as JSON Lines, one event a line.

use std::ops::ControlFlow;

use schemars::JsonSchema;
use serde::Serialize;

use crate::observe::{AnyObserver, Discovery, NodeView, Score, SearchView, StateView};
use crate::report::write_json_line;
use crate::search::Stats;

/// The events gathered before they are written.
const BUFFER_BYTES: usize = 64 << 10;

/// One line of a trace.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[schemars(rename = "TraceEvent")]
pub(crate) enum Event<'a> {
    /// A search of the puzzle with this index begins.
    Begin { index: u64, algorithm: &'a str },
    /// A state left the frontier. There are `stats.expanded` of these.
    Expand {
        state: String,
        parent: Option<String>,
        depth: u32,
        #[serde(flatten)]
        score: Score,
    },
    /// A successor was new. These and the duplicates add up to `stats.generated`.
    Discover(Successor),
    /// A successor was known already. There are `stats.duplicates` of these.
    Duplicate(Successor),
    /// A goal left the frontier.
    Goal {
        state: String,
        #[serde(flatten)]
        score: Score,
    },
    /// The search is over.
    End { status: &'a str, stats: &'a Stats },
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Successor {
    state: String,
    parent: String,
    #[serde(rename = "move")]
    step: String,
    depth: u32,
    #[serde(flatten)]
    score: Score,
}

/// Writes the events of a search, and stops the search if it cannot.
pub(crate) struct Tracer<W> {
    /// Takes whole lines, and says whether it wrote them.
    write: W,
    buffer: Vec<u8>,
    has_failed: bool,
}

impl<W: FnMut(&[u8]) -> bool> Tracer<W> {
    pub(crate) fn begin(write: W, index: u64, algorithm: &str) -> Self {
        let mut tracer = Self { write, buffer: Vec::new(), has_failed: false };
        tracer.log(&Event::Begin { index, algorithm });
        tracer
    }

    pub(crate) fn end(mut self, status: &str, stats: &Stats) {
        self.log(&Event::End { status, stats });
        self.flush();
    }

    fn log(&mut self, event: &Event) {
        write_json_line(&mut self.buffer, event);
        if self.buffer.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.has_failed |= !(self.write)(&self.buffer);
        self.buffer.clear();
    }
}

impl<W: FnMut(&[u8]) -> bool> AnyObserver for Tracer<W> {
    fn before_step(&mut self, _search: &dyn SearchView) -> ControlFlow<()> {
        if self.has_failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn expanded(&mut self, parent: Option<&dyn StateView>, state: &dyn NodeView, depth: u32) {
        self.log(&Event::Expand {
            state: state.describe(),
            parent: parent.map(StateView::describe),
            depth,
            score: state.score(),
        });
    }

    fn generated(&mut self, discovery: &Discovery) {
        let Discovery { parent, step, state, depth, is_new, .. } = *discovery;
        let successor = Successor {
            state: state.describe(),
            parent: parent.describe(),
            step: step(),
            depth,
            score: state.score(),
        };
        self.log(&if is_new { Event::Discover(successor) } else { Event::Duplicate(successor) });
    }

    fn reached_goal(&mut self, state: &dyn NodeView) {
        self.log(&Event::Goal { state: state.describe(), score: state.score() });
    }
}
