//! A\*, greedy search and Dijkstra's algorithm: one loop, with three priorities.
//!
//! When a cheaper way to a known state turns up, the state is queued again. Its old entry stays in
//! the agenda, and is recognised by its outdated priority when it leaves.

use super::expander::{Expander, parent_for};
use super::room::Room;
use super::{
    Agenda, Candidate, Cost, Heuristic, History, Id, Limit, Limits, Meter, Node, Observer, Problem,
    Search, Seen, Stats, Step,
};

/// What a best-first search minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The cost so far plus the estimate.
    AStar,
    /// The estimate alone. Each state is queued once.
    Greedy,
    /// The cost so far alone. The heuristic is not consulted.
    Dijkstra,
}

impl Priority {
    #[inline(always)]
    fn of(self, cost: Cost, estimate: Cost) -> Cost {
        if self == Self::Greedy { estimate } else { cost + estimate }
    }
}

/// The cheapest known cost of each state in a history.
#[derive(Debug, Default)]
pub struct Costs {
    /// Written before it is read, so never reset.
    by_id: Vec<Cost>,
    room: Room,
}

impl Costs {
    #[inline(always)]
    fn set(&mut self, id: Id, cost: Cost, id_bound: usize, meter: &mut Meter) -> Result<(), Limit> {
        if id_bound > self.room.items() {
            let by_id = &mut self.by_id;
            self.room.grow(id_bound, size_of::<Cost>(), meter, |capacity| {
                if capacity > by_id.len() {
                    // Zeroed pages cost nothing until used, and a flat history uses few of its ids.
                    let mut larger = bytemuck::try_zeroed_vec(capacity)?;
                    larger[..by_id.len()].copy_from_slice(by_id);
                    *by_id = larger;
                }
                Ok::<(), ()>(())
            })?;
        }
        self.by_id[id as usize] = cost;
        Ok(())
    }

    fn clear(&mut self) {
        if !self.room.vacate(size_of::<Cost>()) {
            self.by_id = Vec::new();
        }
    }
}

/// A search that always expands the most promising state.
///
/// It borrows its agenda, history and costs, and leaves them empty, so that a batch can reuse
/// their memory.
pub struct BestFirst<'a, P: Problem, E, A: Agenda, H: History<P>> {
    expander: Expander<'a, P>,
    priority: Priority,
    heuristic: &'a E,
    agenda: &'a mut A,
    history: &'a mut H,
    costs: &'a mut Costs,
    goal: Option<Id>,
}

impl<'a, P: Problem, E: Heuristic<P>, A: Agenda, H: History<P>> BestFirst<'a, P, E, A, H> {
    /// A search from the problem's start.
    pub fn new(
        problem: &'a P,
        priority: Priority,
        heuristic: &'a E,
        agenda: &'a mut A,
        history: &'a mut H,
        costs: &'a mut Costs,
        limits: &'a Limits,
    ) -> Self {
        let mut expander = Expander::new(problem, limits);
        expander.meter.note_tables(heuristic.table_bytes());
        expander.prepare(|problem, meter| {
            history.begin(problem, meter)?;
            let start = problem.start();
            let estimate =
                if priority == Priority::Dijkstra { 0 } else { heuristic.estimate(&start) };
            let (Seen::New(id) | Seen::Before(id)) = history.insert(problem, start, None, meter)?;
            costs.set(id, 0, history.id_bound(), meter)?;
            agenda.push(
                Candidate { priority: estimate, estimate, node: Node { id, depth: 0 } },
                meter,
            )
        });
        expander.note_frontier(agenda.waiting());
        Self { expander, priority, heuristic, agenda, history, costs, goal: None }
    }

    /// Every state seen so far.
    pub fn history(&self) -> &H {
        self.history
    }

    /// The cost of the cheapest known way to the state with this id in the history.
    pub fn cost(&self, id: Id) -> Cost {
        self.costs.by_id[id as usize]
    }

    #[inline(always)]
    fn pop_current(&mut self) -> Option<Candidate> {
        loop {
            let best = self.agenda.pop()?;
            if best.priority == self.priority.of(self.cost(best.node.id), best.estimate) {
                return Some(best);
            }
        }
    }
}

impl<P: Problem, E: Heuristic<P>, A: Agenda, H: History<P>> Search<P>
    for BestFirst<'_, P, E, A, H>
{
    #[inline(always)]
    fn step(&mut self, observer: &mut impl Observer<P>) -> Step<P::State> {
        let Some(Candidate { node, estimate, .. }) = self.pop_current() else {
            return self.expander.end();
        };
        let (problem, priority, heuristic, cost) =
            (self.expander.problem, self.priority, self.heuristic, self.cost(node.id));
        let (agenda, history, costs) = (&mut *self.agenda, &mut *self.history, &mut *self.costs);
        let state = history.state(problem, node.id);
        if problem.is_goal(&state) {
            self.goal = Some(node.id);
            return Step::Goal(state);
        }
        let step = self.expander.expand(
            &state,
            parent_for(observer, problem, history, node.id),
            history.arrival(node.id),
            node.depth,
            observer,
            #[inline(always)]
            |step, successor, meter| {
                let cost = cost + problem.cost(step, &successor);
                let seen = history.insert(problem, successor, Some((node.id, step)), meter)?;
                let id = match seen {
                    Seen::New(id) => id,
                    Seen::Before(id)
                        if priority != Priority::Greedy && cost < costs.by_id[id as usize] =>
                    {
                        history.reroute(id, (node.id, step));
                        id
                    }
                    Seen::Before(_) => return Ok(false),
                };
                costs.set(id, cost, history.id_bound(), meter)?;
                let estimate = match priority {
                    Priority::Dijkstra => 0,
                    _ => heuristic.update(&state, estimate, step, &history.state(problem, id)),
                };
                let node = Node { id, depth: node.depth + 1 };
                agenda.push(
                    Candidate { priority: priority.of(cost, estimate), estimate, node },
                    meter,
                )?;
                Ok(seen == Seen::New(id))
            },
        );
        self.expander.note_frontier(agenda.waiting());
        if matches!(step, Step::Ended(_)) {
            // A state has been dropped, so no later goal could be called the cheapest.
            agenda.clear();
        }
        step
    }

    fn problem(&self) -> &P {
        self.expander.problem
    }

    fn moves(&self) -> Vec<P::Move> {
        self.goal.map_or_else(Vec::new, |goal| self.history.moves_to(self.problem(), goal))
    }

    fn stats(&self) -> Stats {
        self.expander.stats(self.history.stored())
    }

    fn waiting(&self) -> impl ExactSizeIterator<Item = P::State> {
        self.agenda.nodes().into_iter().map(|node| self.history.state(self.problem(), node.id))
    }
}

impl<P: Problem, E, A: Agenda, H: History<P>> Drop for BestFirst<'_, P, E, A, H> {
    fn drop(&mut self) {
        self.agenda.clear();
        self.history.clear();
        self.costs.clear();
    }
}
