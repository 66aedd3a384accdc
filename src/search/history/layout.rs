//! How a hashed history lays its states out in a vector.

use std::borrow::Cow;
use std::hash::Hash;

use crate::search::metered::MeteredVec;

/// A way to keep each state as the same number of words.
pub trait Layout<State: Clone, Word> {
    /// What is hashed and compared.
    type Form: Hash + Eq + ?Sized;

    /// Whether a stored state keeps what it owns on the heap.
    const KEEPS_HEAP: bool;

    fn width(state: &State) -> usize;
    fn form(state: &State) -> &Self::Form;
    fn state(words: &[Word], width: usize, index: usize) -> Cow<'_, State>;
    fn push(words: &mut MeteredVec<Word>, width: usize, state: State);
    fn truncate(words: &mut Vec<Word>, width: usize, states: usize);
    fn get(words: &[Word], width: usize, index: usize) -> &Self::Form;
}

/// Each state as it is.
pub struct Values;

impl<State: Clone + Hash + Eq> Layout<State, State> for Values {
    type Form = State;
    const KEEPS_HEAP: bool = true;

    fn width(_: &State) -> usize {
        1
    }

    fn form(state: &State) -> &State {
        state
    }

    fn state(words: &[State], _: usize, index: usize) -> Cow<'_, State> {
        Cow::Borrowed(&words[index])
    }

    fn push(words: &mut MeteredVec<State>, _: usize, state: State) {
        words.push_reserved(state);
    }

    fn truncate(words: &mut Vec<State>, _: usize, states: usize) {
        words.truncate(states);
    }

    fn get(words: &[State], _: usize, index: usize) -> &State {
        &words[index]
    }
}

/// The words of all states end to end, as in the state registry of Fast Downward.
pub struct Arena;

impl<State, Word: Copy + Hash + Eq> Layout<State, Word> for Arena
where
    State: Clone + AsRef<[Word]> + for<'w> From<&'w [Word]>,
{
    type Form = [Word];
    const KEEPS_HEAP: bool = false;

    fn width(state: &State) -> usize {
        state.as_ref().len()
    }

    fn form(state: &State) -> &[Word] {
        state.as_ref()
    }

    fn state(words: &[Word], width: usize, index: usize) -> Cow<'_, State> {
        Cow::Owned(words[index * width..][..width].into())
    }

    fn push(words: &mut MeteredVec<Word>, width: usize, state: State) {
        assert_eq!(state.as_ref().len(), width, "a packed state must be as long as the start");
        words.extend_from_slice(state.as_ref());
    }

    fn truncate(words: &mut Vec<Word>, width: usize, states: usize) {
        words.truncate(states * width);
    }

    fn get(words: &[Word], width: usize, index: usize) -> &[Word] {
        &words[index * width..][..width]
    }
}
