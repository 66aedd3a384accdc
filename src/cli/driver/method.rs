//! The searches that each puzzle of a run gets.

use super::Solve;
use crate::search::Algorithm;

/// An algorithm in one of its variants, or the fastest engine.
pub(super) struct Method {
    pub(super) algorithm: Option<Algorithm>,
    pub(super) variant: usize,
    pub(super) title: String,
}

/// Each variant of each of `algorithms`; with none, the fastest engine.
pub(super) fn methods(solver: &impl Solve, algorithms: &[Algorithm]) -> Vec<Method> {
    let mut methods = Vec::new();
    for &algorithm in algorithms {
        let (name, variants) = (algorithm.name(), solver.variants(algorithm));
        let titles = match variants.len() {
            0 | 1 => vec![name.to_owned()],
            _ => variants.iter().map(|variant| format!("{name} ({variant})")).collect(),
        };
        let method = |(variant, title)| Method { algorithm: Some(algorithm), variant, title };
        methods.extend(titles.into_iter().enumerate().map(method));
    }
    if methods.is_empty() {
        methods.push(Method { algorithm: None, variant: 0, title: String::new() });
    }
    methods
}
