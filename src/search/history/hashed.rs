//! A hash set of states, for any problem.
//!
//! States lie in a vector in the order of their discovery, and the table holds only their ids. So
//! a slot is four bytes whatever the state, and hash order never decides a result.

use std::hash::Hash;

use ahash::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::{History, Id, Link, Seen};
use crate::search::room::Room;
use crate::search::{Limit, Meter, Problem};

const HASHER: RandomState = RandomState::with_seeds(
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
);

/// A slot of the table: an id and a control byte.
const SLOT_BYTES: usize = size_of::<Id>() + 1;

/// Clearing costs time in proportion to the table, so one this much too large is dropped instead.
const MOST_OVERSIZE: usize = 256;

/// A history that hashes its states with ahash, and keeps each one's parent.
#[derive(Debug)]
pub struct HashHistory<State, Move> {
    ids: HashTable<Id>,
    entries: Vec<(State, Link<Move>)>,
    /// Counted in slots of the table, which is never more than seven eighths full.
    slots: Room,
    capacity: usize,
}

impl<State, Move> Default for HashHistory<State, Move> {
    fn default() -> Self {
        Self { ids: HashTable::new(), entries: Vec::new(), slots: Room::default(), capacity: 0 }
    }
}

impl<State: Hash, Move> HashHistory<State, Move> {
    const BYTES_PER_SLOT: usize = SLOT_BYTES + (size_of::<(State, Link<Move>)>() * 7).div_ceil(8);

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let Self { ids, entries, slots, capacity } = self;
        let mut allocate = |slots: usize| {
            let wanted = slots / 8 * 7;
            Id::try_from(wanted).ok()?;
            entries.try_reserve_exact(wanted - entries.len()).ok()?;
            if ids.capacity() < wanted {
                *ids = HashTable::new();
                ids.try_reserve(wanted, |_| 0).ok()?;
            }
            *capacity = wanted;
            Some(())
        };
        slots.grow(0, Self::BYTES_PER_SLOT, meter, |slots| allocate(slots).ok_or(()))?;
        // Refilling a new table from the vector reads the states in order; a rehash would not.
        for (id, (state, _)) in entries.iter().enumerate().skip(ids.len()) {
            if id % (1 << 20) == 1 << 19 {
                meter.poll().inspect_err(|_| *capacity = entries.len())?;
            }
            ids.insert_unique(HASHER.hash_one(state), id as Id, |&id| {
                HASHER.hash_one(&entries[id as usize].0)
            });
        }
        Ok(())
    }
}

impl<P: Problem<State: Hash + Eq>> History<P> for HashHistory<P::State, P::Move> {
    #[inline(always)]
    fn insert(
        &mut self,
        problem: &P,
        state: P::State,
        from: Option<(Id, P::Move)>,
        meter: &mut Meter,
    ) -> Result<Seen, Limit> {
        if self.entries.len() == self.capacity {
            self.grow(meter)?;
        }
        let entries = &self.entries;
        let is_same = |&id: &Id| entries.get(id as usize).is_some_and(|entry| entry.0 == state);
        match self
            .ids
            .entry(HASHER.hash_one(&state), is_same, |&id| HASHER.hash_one(&entries[id as usize].0))
        {
            Entry::Occupied(slot) => Ok(Seen::Before(*slot.get())),
            Entry::Vacant(slot) => {
                if problem.state_heap_bytes() > 0 {
                    meter.reserve(problem.state_heap_bytes())?;
                }
                let id = self.entries.len() as Id;
                slot.insert(id);
                self.entries.push((state, Link::new(from)));
                Ok(Seen::New(id))
            }
        }
    }

    #[inline]
    fn find(&self, _problem: &P, state: &P::State) -> Option<Id> {
        self.ids.find(HASHER.hash_one(state), |&id| self.entries[id as usize].0 == *state).copied()
    }

    #[inline(always)]
    fn state(&self, _problem: &P, id: Id) -> P::State {
        self.entries[id as usize].0.clone()
    }

    #[inline(always)]
    fn arrival(&self, id: Id) -> Option<P::Move> {
        self.entries[id as usize].1.arrival
    }

    fn origin(&self, _problem: &P, id: Id) -> Option<(Id, P::Move)> {
        self.entries[id as usize].1.origin()
    }

    fn reroute(&mut self, id: Id, from: (Id, P::Move)) {
        self.entries[id as usize].1 = Link::new(Some(from));
    }

    fn stored(&self) -> usize {
        self.entries.len()
    }

    fn clear(&mut self) {
        if !self.slots.vacate(Self::BYTES_PER_SLOT)
            || self.ids.capacity() > MOST_OVERSIZE * self.capacity
        {
            *self = Self::default();
        }
        self.ids.clear();
        self.entries.clear();
        self.capacity = 0;
    }
}
