//! Judging an answer, by following its names through the problem's successors.

use super::Named;
use super::answer::quoted;
use crate::search::Cost;
use crate::words::excerpt;

/// What may stand between two names.
const SEPARATORS: &str = ",;'->=→[]";

/// What is wrong with an answer. Moves are counted from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Mistake {
    #[error("{0:?} is not a name in this puzzle")]
    Unknown(String),
    #[error("the path begins with {found:?}, and not at {start:?}")]
    WrongStart { start: String, found: String },
    #[error("move {number}, {found:?}, is not possible from {from:?}")]
    Impossible { number: usize, from: String, found: String },
    #[error("the path ends at {0:?}, which is not a goal")]
    FallsShort(String),
    #[error("the answer states a cost of {stated}, but the true cost is {actual}")]
    Misstated { stated: f64, actual: String },
}

/// Follows `answer`, which is a path after an optional cost, and returns its length and its cost.
/// Its record may give a `stated_cost` too. Of moves with one name, it takes the cheapest.
pub fn replay<P: Named>(
    problem: &P,
    answer: &str,
    stated_cost: Option<f64>,
) -> Result<(usize, Cost), Mistake> {
    let follow = |path, stated: Option<f64>| {
        let (length, cost) = follow(problem, path)?;
        let actual = problem.figure(cost).to_string();
        let is_wrong = |stated: &f64| {
            actual.parse().is_ok_and(|actual: f64| (actual - stated).abs() > 1e-9 * actual)
        };
        stated
            .filter(is_wrong)
            .map_or(Ok((length, cost)), |stated| Err(Mistake::Misstated { stated, actual }))
    };
    let (first, rest) = answer.split_once([' ', '\t']).unwrap_or((answer, ""));
    match first.parse().ok().filter(|_| first.starts_with(char::is_numeric)) {
        // A first number may as well be a name.
        Some(cost) => follow(rest, Some(cost)).or_else(|mistake| {
            let has_start = after(rest, &problem.describe(&problem.start())).is_some();
            let bare = follow(answer, stated_cost);
            if has_start || !P::LISTS_STATES { bare.or(Err(mistake)) } else { bare }
        }),
        None => follow(answer, stated_cost),
    }
}

fn follow<P: Named>(problem: &P, mut path: &str) -> Result<(usize, Cost), Mistake> {
    let (mut state, mut length, mut total) = (problem.start(), 0, 0_u64);
    if P::LISTS_STATES {
        let start = problem.describe(&state);
        path = after(path, &start)
            .ok_or_else(|| misstep(problem, path, |found| Mistake::WrongStart { start, found }))?;
    }
    while !path.trim_matches(is_separator).is_empty() {
        // The longest name that fits, and then the cheapest move.
        let mut best: Option<((usize, Cost), P::State, &str)> = None;
        problem.successors(&state, |step, next| {
            let name =
                if P::LISTS_STATES { problem.describe(&next) } else { problem.describe_move(step) };
            if let Some(rest) = after(path, &name) {
                let rank = (rest.len(), problem.cost(&state, step, &next));
                if best.as_ref().is_none_or(|(best, ..)| rank < *best) {
                    best = Some((rank, next, rest));
                }
            }
        });
        length += 1;
        let impossible =
            |found| Mistake::Impossible { number: length, from: problem.describe(&state), found };
        let ((_, cost), next, rest) = best.ok_or_else(|| misstep(problem, path, impossible))?;
        (state, path, total) = (next, rest, total.saturating_add(cost));
    }
    if problem.is_goal(&state) {
        Ok((length, total))
    } else {
        Err(Mistake::FallsShort(problem.describe(&state)))
    }
}

/// The mistake of a `path` whose next name does not fit: `wrong`, if it is a name at all.
fn misstep(problem: &impl Named, path: &str, wrong: impl FnOnce(String) -> Mistake) -> Mistake {
    let found = next_word(path);
    let mut readings = found.split(is_separator).chain([found]).map(|name| name.trim_matches('"'));
    let is_known = readings.any(|name| problem.knows(name));
    if is_known { wrong(excerpt(found)) } else { Mistake::Unknown(excerpt(found)) }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(symbol)
}

/// The rest of `path`, if `name` comes next. A name with a comma needs quotes, or a line of its own.
fn after<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    let mut starts = path
        .char_indices()
        .map(|(at, _)| at)
        .take_while(|&at| path[..at].ends_with(is_separator) || at == 0);
    starts.find_map(|at| {
        let text = &path[at..];
        let in_quotes = || text.strip_prefix('"')?.strip_prefix(name)?.strip_prefix('"');
        let as_line = || {
            text.strip_prefix(name)
                .filter(|rest| path.contains('\n') && (rest.is_empty() || rest.starts_with('\n')))
        };
        let rest = text.strip_prefix(&quoted(name)).or_else(in_quotes).or_else(as_line)?;
        Some(rest).filter(|rest| rest.is_empty() || rest.starts_with(is_separator))
    })
}

fn next_word(path: &str) -> &str {
    let word = path.trim_start_matches(is_separator).split([',', ';', '\n', '\'', '→']).next();
    word.and_then(|word| word.split(" ->").next()).unwrap_or("").trim()
}
