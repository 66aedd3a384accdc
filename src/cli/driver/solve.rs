//! Solving a batch: each puzzle with each algorithm.

use super::Parse;
use super::parse::{self, Parsed};
use super::printer::{Printer, Settings};
use crate::batch::{self, Output};
use crate::cli::algorithms::AlgorithmFlags;
use crate::cli::console::{self, Fatal};
use crate::cli::options::{Format, SolveOptions};
use crate::input::{Chunk, Record, Source, Syntax};
use crate::observe::Audience;
use crate::report::{Answer, Column, Finding, Status, TextStyle};
use crate::scene::Point;
use crate::search::{Algorithm, Limit, Limits};

/// Solves one kind of puzzle.
pub(in crate::cli) trait Solve: Sync {
    type Puzzle: Clone + Send + Sync;
    type Answer<'a>: Answer
    where
        Self: 'a;
    /// The buffers that one thread reuses from puzzle to puzzle.
    type Worker: Default;

    /// Lets a tuned engine answer a whole chunk at once, and leave its results in `worker` for
    /// `solve` to pick up by [`Task::prepared`]. Called only when no algorithm is named.
    fn prepare(&self, _puzzles: &[Self::Puzzle], _worker: &mut Self::Worker, _limits: &Limits) {}

    /// Solves one puzzle. A named algorithm runs before `task.audience`.
    fn solve<'a>(
        &'a self,
        puzzle: &'a Self::Puzzle,
        worker: &mut Self::Worker,
        task: &mut Task,
    ) -> Finding<Self::Answer<'a>>;

    /// The algorithm to show when the user wants to see a search and has named none.
    fn observable(&self, puzzle: &Self::Puzzle) -> Algorithm;

    /// The names of the ways in which `algorithm` is to run, such as its heuristics, if there are several.
    fn variants(&self, _algorithm: Algorithm) -> Vec<&'static str> {
        Vec::new()
    }

    /// What to say under a comparison.
    fn comparison_note(&self) -> &'static str {
        ""
    }

    /// Changes the puzzle at a cell of its scene, for the viewer. Says whether anything changed.
    fn edit(&self, _puzzle: &mut Self::Puzzle, _edit: Edit, _at: Point) -> bool {
        false
    }
}

/// A change that the viewer can make to a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Edit {
    MoveStart,
    MoveGoal,
    BuildWall,
    ClearWall,
}

/// One search to make.
pub(in crate::cli) struct Task<'k, 'p, 't, 'a> {
    /// The algorithm named; none asks for the fastest engine.
    pub(in crate::cli) algorithm: Option<Algorithm>,
    /// Which of the algorithm's [`variants`](Solve::variants) to run.
    pub(in crate::cli) variant: usize,
    /// The puzzle's position among those that [`Solve::prepare`] was given, if it was given this one.
    pub(in crate::cli) prepared: Option<usize>,
    pub(in crate::cli) limits: &'k Limits,
    pub(in crate::cli) audience: Audience<'k>,
    destination: Option<(&'k mut Printer<'p, 't, 'a>, Record<'k>)>,
    has_streamed: bool,
}

impl Task<'_, '_, '_, '_> {
    /// Reports a finding ahead of the one that `solve` returns, for a puzzle with many.
    pub(in crate::cli) fn stream(&mut self, finding: Finding<impl Answer>) {
        self.has_streamed = true;
        if let Some((printer, record)) = &mut self.destination {
            printer.finding(*record, finding);
        }
    }
}

/// An algorithm in one of its variants.
struct Method {
    algorithm: Option<Algorithm>,
    variant: usize,
    title: String,
}

fn methods(solver: &impl Solve, algorithms: &[Algorithm]) -> Vec<Method> {
    let mut methods = Vec::new();
    for &algorithm in algorithms {
        let mut titles: Vec<_> = solver
            .variants(algorithm)
            .iter()
            .map(|name| format!("{} ({name})", algorithm.name()))
            .collect();
        if titles.len() < 2 {
            titles = vec![algorithm.name().to_owned()];
        }
        let method = |(variant, title)| Method { algorithm: Some(algorithm), variant, title };
        methods.extend(titles.into_iter().enumerate().map(method));
    }
    if methods.is_empty() {
        methods.push(Method { algorithm: None, variant: 0, title: String::new() });
    }
    methods
}

/// Solves the puzzles that `options` names.
pub(in crate::cli) fn solve<P: Parse, S: Solve<Puzzle = P::Puzzle>, const OFFERED: usize>(
    parser: &P,
    solver: &S,
    algorithms: &AlgorithmFlags<OFFERED>,
    options: &SolveOptions,
) -> Result<(), Fatal> {
    solve_sources(options.sources(), parser, solver, algorithms, options)
}

/// Solves the puzzles of `sources`, in place of those that `options` names.
pub(in crate::cli) fn solve_sources<
    P: Parse,
    S: Solve<Puzzle = P::Puzzle>,
    const OFFERED: usize,
>(
    sources: Vec<Source>,
    parser: &P,
    solver: &S,
    algorithms: &AlgorithmFlags<OFFERED>,
    options: &SolveOptions,
) -> Result<(), Fatal> {
    let limits = options.limits.limits();
    let settings = Settings {
        puzzle: P::Syntax::PUZZLE,
        format: options.output.format(),
        style: TextStyle { steps: options.steps, ..console::text_style() },
        open: |record| record.open::<P::Syntax>().ok(),
    };
    let run = Run { solver, methods: methods(solver, &algorithms.0), limits };
    console::count_results_as([
        if run.methods.len() > 1 { "Searches" } else { "Puzzles" },
        "solved",
        "unsolvable",
    ]);
    let work = |(parsed, worker): &mut (Parsed<P::Puzzle>, S::Worker),
                chunk: &Chunk,
                output: &mut Output| {
        parsed.refill(parser, chunk);
        run.solve_chunk(chunk, parsed, worker, &mut Printer::new(settings, output));
        parse::report_file_failure(chunk, &mut output.printed);
    };
    batch::run(parse::reader(sources, parser.syntax()), limits, work, console::deliver);
    Ok(())
}

struct Run<'r, S> {
    solver: &'r S,
    methods: Vec<Method>,
    limits: &'r Limits,
}

impl<'r, S: Solve> Run<'r, S> {
    fn solve_chunk(
        &self,
        chunk: &Chunk,
        parsed: &Parsed<S::Puzzle>,
        worker: &mut S::Worker,
        printer: &mut Printer,
    ) {
        let is_prepared = self.methods[0].algorithm.is_none();
        if is_prepared {
            self.solver.prepare(&parsed.puzzles, worker, self.limits);
        }
        let compares = self.methods.len() > 1 && printer.settings.format == Format::Text;
        let mut columns = Vec::new();
        for (record, position) in parsed.with(chunk) {
            let position = match position {
                Ok(position) => position,
                Err(invalid) => {
                    printer.invalid(record, invalid, self.methods.len());
                    continue;
                }
            };
            for method in &self.methods {
                let finding = self.find(
                    &parsed.puzzles[position],
                    method,
                    is_prepared.then_some(position),
                    worker,
                    printer,
                    record,
                );
                if compares {
                    columns.push(Column::new(method.title.clone(), &finding));
                }
                printer.conclude(record, finding);
            }
            if compares {
                printer.comparison(&std::mem::take(&mut columns), self.solver.comparison_note());
            }
        }
    }

    #[inline(always)]
    fn find<'a>(
        &'a self,
        puzzle: &'a S::Puzzle,
        method: &Method,
        prepared: Option<usize>,
        worker: &mut S::Worker,
        printer: &mut Printer,
        record: Record,
    ) -> Finding<S::Answer<'a>> {
        let mut task = self.task(method, prepared, printer, record);
        let finding = self.solver.solve(puzzle, worker, &mut task);
        if matches!(finding.status, Status::Limit(Limit::Memory)) && !task.has_streamed {
            return self.find_alone(puzzle, method, worker, printer, record).unwrap_or(finding);
        }
        finding
    }

    /// Tries again a search that was refused memory while others may have held it.
    #[cold]
    fn find_alone<'a>(
        &'a self,
        puzzle: &'a S::Puzzle,
        method: &Method,
        worker: &mut S::Worker,
        printer: &mut Printer,
        record: Record,
    ) -> Option<Finding<S::Answer<'a>>> {
        let settings = printer.settings;
        printer.output.alone(|output| {
            self.solver.solve(
                puzzle,
                worker,
                &mut self.task(method, None, &mut Printer::new(settings, output), record),
            )
        })
    }

    #[inline(always)]
    fn task<'k, 'p, 't, 'a>(
        &'k self,
        method: &Method,
        prepared: Option<usize>,
        printer: &'k mut Printer<'p, 't, 'a>,
        record: Record<'k>,
    ) -> Task<'k, 'p, 't, 'a> {
        let Method { algorithm, variant, .. } = *method;
        let (audience, destination) = (Audience::default(), Some((printer, record)));
        Task {
            algorithm,
            variant,
            prepared,
            limits: self.limits,
            audience,
            destination,
            has_streamed: false,
        }
    }
}
