//! A history for the searches in which a state may wait more than once: each [`Mark`] but the
//! default.

use std::borrow::Cow;
use std::hash::Hash;

use hashbrown::HashTable;

use super::hashed::hash;
use super::{History, Id, Link, Lookup, TreeHistory};
use crate::search::metered::MeteredVec;
use crate::search::{Limit, Mark, Meter, Problem};

/// The id of a duplicate, which is not stored.
const NO_ID: Id = Id::MAX;

/// A search tree, with a rule for what is a duplicate.
pub(in crate::search) struct Marking<'a, P: Problem, H> {
    mark: Mark,
    tree: TreeHistory<P::State, P::Move>,
    /// Under [`Mark::Expanded`], the states that have been.
    expanded: &'a mut H,
    /// Under [`Mark::Path`], the way to the node last expanded, with the hash of each state.
    path: MeteredVec<(Id, u64)>,
    on_path: HashTable<(Id, u64)>,
}

/// The hash of a state, spread over the bits that a library table reads.
fn wide_hash(state: &impl Hash) -> u64 {
    u64::from(hash(state)) * 0x1_0000_0001
}

impl<'a, P: Problem<State: Hash + Eq>, H: History<P>> Marking<'a, P, H> {
    /// A history that keeps its nodes in `tree`.
    pub(in crate::search) fn new(
        mark: Mark,
        tree: TreeHistory<P::State, P::Move>,
        expanded: &'a mut H,
    ) -> Self {
        Self { mark, tree, expanded, path: MeteredVec::default(), on_path: HashTable::new() }
    }

    /// Makes the path lead to `last`. Ids rise along a path.
    fn move_path(&mut self, problem: &P, last: Id, meter: &mut Meter) -> Result<(), Limit> {
        let is_shared = |id: &Id| self.path.binary_search_by_key(id, |step| step.0).is_ok();
        let parent = self.tree.parent(problem, last);
        let mut branch = vec![last];
        branch.extend(self.tree.ancestry(problem, parent).take_while(|id| !is_shared(id)));
        let fork = self.tree.parent(problem, branch[branch.len() - 1]);
        while let Some(step) = self.path.pop_if(|step| Some(step.0) != fork) {
            let _ =
                self.on_path.find_entry(step.1, |&other| other == step).map(|entry| entry.remove());
        }
        self.path.reserve_owning(branch.len(), 2 * size_of::<(Id, u64)>(), meter)?;
        for &id in branch.iter().rev() {
            let step = (id, wide_hash(&*self.tree.state(problem, id)));
            self.path.push_reserved(step);
            self.on_path.insert_unique(step.1, step, |step| step.1);
        }
        Ok(())
    }
}

impl<P: Problem<State: Hash + Eq>, H: History<P>> History<P> for Marking<'_, P, H> {
    fn reserve(&mut self, problem: &P, more: usize, meter: &mut Meter) -> Result<(), Limit> {
        if History::<P>::stored(&self.tree) + more >= NO_ID as usize {
            return Err(Limit::Memory);
        }
        self.tree.reserve(problem, more, meter)
    }

    fn insert(&mut self, problem: &P, state: P::State, link: Link<P::Move>) -> Lookup {
        match self.find(problem, &state) {
            Some(id) => Lookup { id, is_new: false },
            None => self.tree.insert(problem, state, link),
        }
    }

    fn find(&self, problem: &P, state: &P::State) -> Option<Id> {
        let is_same = |&(id, _): &(Id, u64)| *self.tree.state(problem, id) == *state;
        let is_duplicate = match self.mark {
            Mark::Expanded => self.expanded.find(problem, state).is_some(),
            Mark::Path => self.on_path.find(wide_hash(state), is_same).is_some(),
            _ => false,
        };
        is_duplicate.then_some(NO_ID)
    }

    fn state(&self, problem: &P, id: Id) -> Cow<'_, P::State> {
        self.tree.state(problem, id)
    }

    fn is_stale(&self, problem: &P, id: Id) -> bool {
        self.mark == Mark::Expanded && self.find(problem, &self.state(problem, id)).is_some()
    }

    fn on_pop(&mut self, id: Id) {
        History::<P>::on_pop(&mut self.tree, id);
    }

    fn on_expansion(&mut self, problem: &P, id: Id, meter: &mut Meter) -> Result<(), Limit> {
        match self.mark {
            Mark::Expanded => self.expanded.reserve(problem, 1, meter).map(|()| {
                let state = self.tree.state(problem, id).into_owned();
                self.expanded.insert(problem, state, Link::START);
            }),
            Mark::Path => self.move_path(problem, id, meter),
            _ => Ok(()),
        }
    }

    fn arrival(&self, id: Id) -> Option<P::Move> {
        History::<P>::arrival(&self.tree, id)
    }

    fn move_not_to_undo(&self, id: Id) -> Option<P::Move> {
        self.arrival(id).filter(|_| self.mark != Mark::Never)
    }

    fn parent(&self, problem: &P, id: Id) -> Option<Id> {
        self.tree.parent(problem, id)
    }

    fn set_parent(&mut self, id: Id, link: Link<P::Move>) {
        History::<P>::set_parent(&mut self.tree, id, link);
    }

    fn stored(&self) -> usize {
        match self.mark {
            Mark::Expanded => self.expanded.stored(),
            _ => History::<P>::stored(&self.tree),
        }
    }

    fn reset(&mut self) {
        self.expanded.reset();
    }
}
