//! Breadth-first search from the start and from the goals, until the two meet.
//!
//! The side with the smaller frontier expands one whole layer at a time. While the sides are
//! apart, every path is longer than their two depths together, so the first meeting is a shortest
//! path.

use super::expander::{Expander, parent_for};
use super::{
    Frontier, History, Id, Limit, Limits, Meter, Node, Observer, Queue, Reversible, Search, Seen,
    Stats, Step,
};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The frontier and history of one end of a [`Bidirectional`] search.
#[derive(Debug, Default)]
pub struct Side<H> {
    queue: Queue,
    history: H,
}

impl<H> Side<H> {
    /// Queues `state` and returns its id, unless this side has seen it.
    #[inline(always)]
    fn admit<P: Reversible>(
        &mut self,
        problem: &P,
        state: P::State,
        from: Option<(Id, P::Move)>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Limit>
    where
        H: History<P>,
    {
        let Seen::New(id) = self.history.insert(problem, state, from, meter)? else {
            return Ok(None);
        };
        self.queue.push(Node { id, depth }, meter)?;
        Ok(Some(id))
    }
}

/// BFS from both ends. It yields one goal, and then ends.
pub struct Bidirectional<'a, P: Reversible, H: History<P>> {
    expander: Expander<'a, P>,
    sides: &'a mut [Side<H>; 2],
    turn: usize,
    left_in_layer: usize,
    /// The ids, on each side, of the state where they met.
    meeting: Option<[Id; 2]>,
}

impl<'a, P: Reversible, H: History<P>> Bidirectional<'a, P, H> {
    /// A search between the problem's start and its goals. It leaves `sides` empty, for reuse.
    pub fn new(problem: &'a P, sides: &'a mut [Side<H>; 2], limits: &'a Limits) -> Self {
        let (mut expander, mut meeting) = (Expander::new(problem, limits), None);
        let [forward, backward] = &mut *sides;
        expander.prepare(|problem, meter| {
            forward.history.begin(problem, meter)?;
            backward.history.begin(problem, meter)?;
            let mut admitted = Ok(None);
            problem.goals(|goal| {
                admitted = admitted.and_then(|_| backward.admit(problem, goal, None, 0, meter))
            });
            admitted?;
            let start = forward.admit(problem, problem.start(), None, 0, meter)?;
            meeting =
                start.zip(backward.history.find(problem, &problem.start())).map(<[Id; 2]>::from);
            Ok(())
        });
        expander.note_frontier(forward.queue.nodes().len() + backward.queue.nodes().len());
        Self { expander, sides, turn: FORWARD, left_in_layer: 0, meeting }
    }

    fn queue_lengths(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.queue.nodes().len())
    }

    fn yield_goal(&mut self, mut id: Id) -> Step<P::State> {
        let (problem, history) = (self.expander.problem, &self.sides[BACKWARD].history);
        while let Some((parent, _)) = history.origin(problem, id) {
            id = parent;
        }
        let goal = history.state(problem, id);
        self.sides.iter_mut().for_each(|side| side.queue.clear());
        Step::Goal(goal)
    }
}

impl<P: Reversible, H: History<P>> Search<P> for Bidirectional<'_, P, H> {
    #[inline]
    fn step(&mut self, observer: &mut impl Observer<P>) -> Step<P::State> {
        let lengths = self.queue_lengths();
        if let Some(meeting) = self.meeting.filter(|_| lengths != [0, 0]) {
            return self.yield_goal(meeting[BACKWARD]);
        }
        if self.left_in_layer == 0 {
            self.turn = if lengths[BACKWARD] < lengths[FORWARD] { BACKWARD } else { FORWARD };
            self.left_in_layer = lengths[self.turn];
        }
        let (problem, turn, meeting) = (self.expander.problem, self.turn, &mut self.meeting);
        let [forward, backward] = &mut *self.sides;
        let (near, far) = if turn == FORWARD { (forward, backward) } else { (backward, forward) };
        let Some(node) = near.queue.pop() else { return self.expander.end() };
        self.left_in_layer -= 1;
        let (state, arrival) =
            (near.history.state(problem, node.id), near.history.arrival(node.id));
        let parent = parent_for(observer, problem, &near.history, node.id);
        let step = self.expander.expand(
            &state,
            parent,
            arrival,
            node.depth,
            observer,
            |step, successor, meter| {
                let admitted =
                    near.admit(problem, successor, Some((node.id, step)), node.depth + 1, meter)?;
                if let Some(id) = admitted
                    && let Some(far_id) =
                        far.history.find(problem, &near.history.state(problem, id))
                {
                    meeting.get_or_insert(if turn == FORWARD {
                        [id, far_id]
                    } else {
                        [far_id, id]
                    });
                }
                Ok(admitted.is_some())
            },
        );
        self.expander.note_frontier(self.queue_lengths().iter().sum());
        step
    }

    fn problem(&self) -> &P {
        self.expander.problem
    }

    fn moves(&self) -> Vec<P::Move> {
        let Some(meeting) = self.meeting else { return Vec::new() };
        let half = |side: usize| {
            self.sides[side].history.moves_to(self.problem(), meeting[side]).into_iter()
        };
        half(FORWARD).chain(half(BACKWARD).rev().map(|step| self.problem().reverse(step))).collect()
    }

    fn stats(&self) -> Stats {
        self.expander.stats(self.sides.iter().map(|side| side.history.stored()).sum())
    }

    fn waiting(&self) -> impl ExactSizeIterator<Item = P::State> {
        let sides = [&self.sides[self.turn], &self.sides[1 - self.turn]];
        let nodes =
            sides.into_iter().flat_map(|side| side.queue.nodes().map(move |node| (side, node.id)));
        nodes
            .collect::<Vec<_>>()
            .into_iter()
            .map(|(side, id)| side.history.state(self.problem(), id))
    }
}

impl<P: Reversible, H: History<P>> Drop for Bidirectional<'_, P, H> {
    fn drop(&mut self) {
        for side in self.sides.iter_mut() {
            side.queue.clear();
            side.history.clear();
        }
    }
}
