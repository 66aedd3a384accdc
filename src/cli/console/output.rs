//! Standard output and standard error. One lock keeps results, messages, the progress line and the
//! totals from mixing, and a run ends only under it: so what has been counted has been written.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use anstream::{AutoStream, ColorChoice};

use super::Fatal;
use super::exit::{end_process, run_exit_hook};
use super::progress::Progress;
use super::signals::MONITOR;
use super::totals::{Totals, Wording};
use crate::cli::batch::Printed;
use crate::report::{Summary, TextStyle, printable};
use crate::search::Monitor;
use crate::threads::lock;

#[derive(Default)]
struct Console {
    totals: Totals,
    progress: Progress,
    summary: Summary,
    write_summary: Option<Box<dyn FnOnce(Summary) -> Vec<u8> + Send>>,
    /// Threads that may be waiting for input.
    readers: usize,
    /// Chunks that have been read, and whose output has not all been written.
    unfinished_chunks: usize,
}

fn console() -> MutexGuard<'static, Console> {
    static CONSOLE: LazyLock<Mutex<Console>> = LazyLock::new(Mutex::default);
    lock(&CONSOLE)
}

/// The monitor that signals interrupt. Asking for it starts the progress display.
pub(in crate::cli) fn monitor() -> Arc<Monitor> {
    if console().progress.start() {
        let _ = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(Progress::INTERVAL);
                let mut console = console();
                let done = console.totals.tally.finished_records;
                let is_idle = console.is_waiting_for_input();
                console.progress.update(&MONITOR, done, is_idle);
            }
        });
    }
    MONITOR.clone()
}

/// Keeps the progress display off the terminal from now on.
pub(in crate::cli) fn stop_progress() {
    console().progress.stop();
}

/// What standard output can show.
pub(in crate::cli) fn text_style() -> TextStyle {
    let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let width = || terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0);
    let terminal = io::stdout().is_terminal().then(|| width().into());
    TextStyle { color, terminal, steps: false, too_large_hint: "; see --picture or --json" }
}

/// Writes results to standard output.
pub(in crate::cli) fn print(results: &[u8]) {
    console().write_results(results);
}

/// Tells the user something on standard error.
pub(in crate::cli) fn notice(message: impl Display) {
    console().write_messages(&format!("{}\n", printable(&message.to_string())));
}

/// Asks for a line of totals at the end, if there is more than one result.
pub(in crate::cli) fn count_results_as(wording: Wording) {
    console().totals.start(wording);
}

/// Asks for the observations of a batch to be printed at its end, even an early one.
pub(in crate::cli) fn summarize(write: impl FnOnce(Summary) -> Vec<u8> + Send + 'static) {
    console().write_summary = Some(Box::new(write));
}

/// Prints the totals now, as a result, whatever their number.
pub(in crate::cli) fn print_totals() {
    let mut console = console();
    let line = console.totals.take_line().unwrap_or_default();
    console.write_results(line.as_bytes());
}

/// Runs `read`, which may wait for input. If it returns true it has read a chunk, and a signal then
/// waits until the end of that chunk is [`deliver`]ed.
pub(in crate::cli) fn reading(read: impl FnOnce() -> bool) -> bool {
    console().readers += 1;
    let has_chunk = read();
    let mut console = console();
    console.readers -= 1;
    console.unfinished_chunks += usize::from(has_chunk);
    has_chunk
}

/// Says that a batch has given so many more `records`, or has ended, after those that it `skipped`.
pub(in crate::cli) fn note_input(skipped: u64, records: Option<usize>) {
    let mut console = console();
    let progress = console.totals.batch.get_or_insert_default();
    progress.read += records.unwrap_or(0) as u64;
    progress.skipped = skipped;
    progress.has_ended |= records.is_none();
}

/// Whether a signal has arrived.
pub(in crate::cli) fn is_interrupted() -> bool {
    MONITOR.is_interrupted()
}

/// Prints and counts a part of a batch.
pub(in crate::cli) fn deliver(printed: &Printed) {
    let mut console = console();
    console.write_results(&printed.results);
    console.write_messages(&printed.messages);
    printed.observations.iter().for_each(|observation| console.summary.add(observation));
    console.totals.tally += printed.tally;
    console.unfinished_chunks -= usize::from(printed.ends_chunk);
    if printed.ends_run {
        console.exit();
    }
}

/// Reports `fatal` and the totals, and ends the process with its exit code.
pub(in crate::cli) fn exit(fatal: Option<Fatal>) -> ! {
    if let Some(fatal) = fatal {
        let mut printed = Printed::default();
        fatal.report(&mut printed);
        deliver(&printed);
    }
    console().exit()
}

pub(super) fn exit_if_waiting_for_input() {
    let mut console = console();
    if console.is_waiting_for_input() {
        console.exit();
    }
}

impl Console {
    fn is_waiting_for_input(&self) -> bool {
        self.readers > 0 && self.unfinished_chunks == 0
    }

    fn write_results(&mut self, results: &[u8]) {
        if results.is_empty() {
            return;
        }
        let mut stdout = io::stdout().lock();
        // Windows consoles take colors only through anstream; elsewhere it would just add a copy.
        let written = self.progress.suspend(|| match cfg!(windows) && stdout.is_terminal() {
            true => AutoStream::auto(stdout).write_all(results),
            false => stdout.write_all(results).and_then(|()| stdout.flush()),
        });
        match written {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                self.clean_up();
                end_process(0)
            }
            Err(error) => {
                self.clean_up();
                self.write_messages(&format!("error: cannot write the results: {error}\n"));
                end_process(2)
            }
        }
    }

    fn write_messages(&mut self, messages: &str) {
        if !messages.is_empty() {
            // There is nowhere left to report that standard error has failed.
            let _ = self.progress.suspend(|| io::stderr().write_all(messages.as_bytes()));
        }
    }

    fn clean_up(&mut self) {
        self.progress.stop();
        if let Err(Fatal::Error(message)) = run_exit_hook() {
            self.totals.tally.errors += 1;
            self.write_messages(&format!("error: {message}\n"));
        }
    }

    fn exit(&mut self) -> ! {
        self.clean_up();
        if let Some(write) = self.write_summary.take() {
            let summary = write(std::mem::take(&mut self.summary));
            self.write_results(&summary);
        }
        let message = self.totals.closing_message(MONITOR.is_interrupted());
        self.write_messages(&message);
        end_process(self.totals.exit_code())
    }
}
