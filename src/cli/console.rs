//! The process's standard output, standard error and exit code.
//!
//! There is one of each, and a run can end on any thread: at a closed pipe, or at Ctrl-C while
//! another thread waits for input. So they live in one static, and [`exit`] is the only way out.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};

use super::progress::Progress;
use crate::batch::{Printed, Tally};
use crate::report::{TextStyle, grouped, printable};
use crate::search::{Limit, Monitor};
use crate::threads::lock;

/// After Ctrl-C, how long searches get to report before the process ends without them.
const INTERRUPT_GRACE: Duration = Duration::from_secs(5);

/// What ends a command early.
#[derive(Debug)]
pub(super) enum Fatal {
    /// Wrong usage, or a file that cannot be read or written.
    Error(String),
    Stopped(Limit),
}

impl Fatal {
    pub(super) fn usage(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    /// Makes this the last thing printed.
    pub(super) fn report(self, printed: &mut Printed) {
        let (count, message) = match self {
            Self::Error(message) => (&mut printed.tally.errors, format!("error: {message}\n")),
            Self::Stopped(limit) => (&mut printed.tally.stopped, format!("stopped: {limit}\n")),
        };
        *count += 1;
        printed.messages += &message;
        printed.ends_run = true;
    }
}

impl From<Limit> for Fatal {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

/// What the totals of a batch call the things counted, the successes and the failures.
pub(super) type Wording = [&'static str; 3];

struct Console {
    tally: Tally,
    totals: Option<(Wording, Instant)>,
    chunks_in_hand: usize,
    readers: usize,
    progress: Progress,
    last_duty: Option<Duty>,
}

type Duty = Box<dyn FnOnce() -> Result<(), Fatal> + Send>;

static MONITOR: LazyLock<Arc<Monitor>> = LazyLock::new(Arc::default);
static CONSOLE: LazyLock<Mutex<Console>> = LazyLock::new(|| {
    let progress = Progress::default();
    Mutex::new(Console {
        tally: Tally::default(),
        totals: None,
        chunks_in_hand: 0,
        readers: 0,
        progress,
        last_duty: None,
    })
});

fn console() -> MutexGuard<'static, Console> {
    lock(&CONSOLE)
}

/// The monitor that Ctrl-C interrupts. Asking for it starts the progress display.
pub(super) fn monitor() -> Arc<Monitor> {
    if console().progress.start() {
        let _ = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(Progress::INTERVAL);
                let mut console = console();
                let (results, is_idle) = (console.tally.results(), console.is_idle());
                console.progress.update(&MONITOR, results, is_idle);
            }
        });
    }
    MONITOR.clone()
}

/// Keeps the progress display off the terminal from now on.
pub(super) fn stop_progress() {
    console().progress.stop();
}

/// Leaves `duty` to be done on any exit.
pub(super) fn before_exit(duty: impl FnOnce() -> Result<(), Fatal> + Send + 'static) {
    console().last_duty = Some(Box::new(duty));
}

pub(super) fn handle_interrupts() {
    // Without a handler, Ctrl-C still ends the process; it only loses the statistics.
    let _ = ctrlc::set_handler(|| {
        MONITOR.interrupt();
        let interrupted = Instant::now();
        while interrupted.elapsed() < INTERRUPT_GRACE {
            if let Ok(mut console) = CONSOLE.try_lock()
                && console.is_idle()
            {
                console.exit();
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        leave(130)
    });
}

/// What standard output can show.
pub(super) fn text_style() -> TextStyle {
    let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    TextStyle { color, terminal: io::stdout().is_terminal(), steps: false }
}

/// Writes results to standard output.
pub(super) fn print(results: &[u8]) {
    console().write_results(results);
}

/// Tells the user something on standard error.
pub(super) fn notice(message: impl Display) {
    console().write_messages(&format!("{}\n", printable(&message.to_string())));
}

/// Asks for a line of totals at the end, if there is more than one result.
pub(super) fn count_results_as(wording: Wording) {
    console().totals = Some((wording, Instant::now()));
}

/// Prints the totals now, as a result, whatever their number.
pub(super) fn print_totals() {
    let mut console = console();
    let line = console.take_totals().unwrap_or_default();
    console.write_results(line.as_bytes());
}

/// Runs `read`, which may wait for input. If it returns true, a chunk is in hand until its end is
/// [`deliver`]ed.
pub(super) fn reading(read: impl FnOnce() -> bool) -> bool {
    console().readers += 1;
    let has_chunk = read();
    let mut console = console();
    console.readers -= 1;
    console.chunks_in_hand += usize::from(has_chunk);
    has_chunk
}

/// Prints and counts a part of a batch.
pub(super) fn deliver(printed: &Printed) {
    let mut console = console();
    console.tally += printed.tally;
    console.chunks_in_hand -= usize::from(printed.ends_chunk);
    console.write_results(&printed.results);
    console.write_messages(&printed.messages);
    if printed.ends_run {
        console.exit();
    }
}

/// Reports `fatal` and the totals, and ends the process with its exit code.
pub(super) fn exit(fatal: Option<Fatal>) -> ! {
    if let Some(fatal) = fatal {
        let mut printed = Printed::default();
        fatal.report(&mut printed);
        deliver(&printed);
    }
    console().exit()
}

impl Console {
    fn is_idle(&self) -> bool {
        self.readers > 0 && self.chunks_in_hand == 0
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
                self.wind_up();
                leave(0)
            }
            Err(error) => {
                self.wind_up();
                self.write_messages(&format!("error: cannot write the results: {error}\n"));
                leave(2)
            }
        }
    }

    fn write_messages(&mut self, messages: &str) {
        if !messages.is_empty() {
            // There is nowhere left to report that standard error has failed.
            let _ = self.progress.suspend(|| io::stderr().write_all(messages.as_bytes()));
        }
    }

    fn wind_up(&mut self) {
        self.progress.stop();
        if let Some(Err(Fatal::Error(message))) = self.last_duty.take().map(|duty| duty()) {
            self.tally.errors += 1;
            self.write_messages(&format!("error: {message}\n"));
        }
    }

    fn take_totals(&mut self) -> Option<String> {
        let ([things, solved, failed], started) = self.totals.take()?;
        let tally = self.tally;
        let counts = [
            (tally.solved, solved),
            (tally.failed, failed),
            (tally.stopped, "stopped at a limit"),
            (tally.invalid, "invalid"),
        ];
        let parts: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{} {word}", grouped(*count)))
            .collect();
        Some(format!(
            "{things}: {} in {:.1?} ({})\n",
            grouped(tally.results()),
            started.elapsed(),
            parts.join(", ")
        ))
    }

    fn exit(&mut self) -> ! {
        self.wind_up();
        let totals = self.take_totals().filter(|_| self.tally.results() > 1);
        self.write_messages(&totals.unwrap_or_default());
        leave(match self.tally {
            _ if MONITOR.is_interrupted() => 130,
            Tally { errors: 1.., .. } | Tally { invalid: 1.., .. } => 2,
            Tally { stopped: 1.., .. } => 3,
            Tally { failed: 1.., .. } => 1,
            _ => 0,
        })
    }
}

#[allow(clippy::exit)]
fn leave(code: i32) -> ! {
    std::process::exit(code)
}
