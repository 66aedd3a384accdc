//! The Towers of Hanoi, with a whole command line of its own:
//!
//! ```sh
//! cargo run --example hanoi -- --board AAA --bfs --dfs
//! ```

use std::str::FromStr;

use solver::generic::Named;
use solver::observe::Render;
use solver::search::{Algorithm, Cost, Problem};

/// The peg of each disc, smallest first. All must go to peg C.
#[derive(Clone)]
struct Hanoi(Vec<u8>);

impl FromStr for Hanoi {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_valid = !text.is_empty() && text.bytes().all(|peg| b"ABC".contains(&peg));
        is_valid.then(|| Self(text.into())).ok_or("expected a peg for each disc, as in AAB")
    }
}

impl Problem for Hanoi {
    type State = Vec<u8>;
    type Move = [u8; 2];

    fn start(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn is_goal(&self, pegs: &Vec<u8>) -> bool {
        self.estimate(pegs) == 0
    }

    fn successors(&self, pegs: &Vec<u8>, mut visit: impl FnMut([u8; 2], Vec<u8>)) {
        for (disc, &from) in pegs.iter().enumerate() {
            // A disc moves only if no smaller one lies on either peg.
            let is_free = |peg: &u8| !pegs[..disc].contains(peg);
            for &to in b"ABC".iter().filter(|&to| *to != from && is_free(to) && is_free(&from)) {
                let mut next = pegs.clone();
                next[disc] = to;
                visit([from, to], next);
            }
        }
    }

    fn state_heap_bytes(&self) -> usize {
        self.0.len()
    }
}

impl Render for Hanoi {
    fn describe(&self, pegs: &Vec<u8>) -> String {
        String::from_utf8_lossy(pegs).into()
    }

    fn describe_move(&self, pegs: [u8; 2]) -> String {
        String::from_utf8_lossy(&pegs).into()
    }
}

impl Named for Hanoi {
    const PUZZLE: &str = "hanoi";

    fn estimate(&self, pegs: &Vec<u8>) -> Cost {
        pegs.iter().filter(|&&peg| peg != b'C').count() as Cost
    }

    /// All moves cost the same, so BFS finds a cheapest path too.
    fn is_optimal(&self, algorithm: Algorithm) -> bool {
        algorithm.is_optimal(true)
    }
}

fn main() {
    solver::cli::main_for::<Hanoi>()
}
