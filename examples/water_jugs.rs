//! Measure four litres with a three-litre jug and a five-litre jug.
#![allow(clippy::print_stdout)]

use solver::search::{self, Failure, Limits, Problem};

struct Jugs {
    capacities: [u8; 2],
    wanted: u8,
}

impl Problem for Jugs {
    /// The litres in each jug.
    type State = [u8; 2];
    type Move = &'static str;

    fn start(&self) -> [u8; 2] {
        [0, 0]
    }

    fn is_goal(&self, litres: &[u8; 2]) -> bool {
        litres.contains(&self.wanted)
    }

    fn successors(&self, &[small, large]: &[u8; 2], mut visit: impl FnMut(&'static str, [u8; 2])) {
        let [small_full, large_full] = self.capacities;
        let (into_large, into_small) =
            (small.min(large_full - large), large.min(small_full - small));
        visit("fill the small jug", [small_full, large]);
        visit("fill the large jug", [small, large_full]);
        visit("empty the small jug", [0, large]);
        visit("empty the large jug", [small, 0]);
        visit("pour small into large", [small - into_large, large + into_large]);
        visit("pour large into small", [small + into_small, large - into_small]);
    }
}

fn main() -> Result<(), Failure> {
    let outcome = search::bfs(&Jugs { capacities: [3, 5], wanted: 4 }, &Limits::default());
    println!("{}", outcome.result?.moves.join("\n"));
    println!("({} states expanded)", outcome.stats.expanded.unwrap_or(0));
    Ok(())
}
