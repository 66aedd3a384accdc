//! SIGINT (Ctrl-C), SIGTERM and SIGHUP. Each interrupts the searches, lets them report, and then
//! ends the process as if it had not been caught, so that a shell loop round it stops too.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::{exit, output};
use crate::search::Monitor;

const SIGNALS: &[c_int] = &[
    SIGINT,
    SIGTERM,
    #[cfg(unix)]
    signal_hook::consts::SIGHUP,
];

const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// How long searches get to report, before the run ends without them.
const GRACE: Duration = Duration::from_secs(5);
/// The same, for a command whose unfinished work has nothing to report.
const SHORT_GRACE: Duration = Duration::from_millis(100);
/// How much longer the last output may wait for its reader.
const OUTPUT_GRACE: Duration = Duration::from_secs(1);

/// The monitor that the signals interrupt.
pub(super) static MONITOR: LazyLock<Arc<Monitor>> = LazyLock::new(Arc::default);
/// The first signal to arrive, or 0.
static RECEIVED: AtomicI32 = AtomicI32::new(0);
static HAS_SHORT_GRACE: AtomicBool = AtomicBool::new(false);

/// Catches the signals, but for any that the parent process has set to be ignored, as `nohup` does.
pub(in crate::cli) fn handle_signals() {
    // Without the thread or a handler, a signal still ends the process; it only loses the report.
    if thread::Builder::new().spawn(end_run_after_signal).is_err() {
        return;
    }
    let monitor: &Monitor = &MONITOR;
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        let handler = move || {
            let _ = RECEIVED.compare_exchange(0, signal, Relaxed, Relaxed);
            monitor.interrupt();
        };
        // SAFETY: the handler only writes two atomics, which is async-signal-safe.
        let _ = unsafe { signal_hook::low_level::register(signal, handler) };
    }
}

/// Says that work in progress is not worth waiting for after a signal.
pub(in crate::cli) fn abandon_work_on_signal() {
    HAS_SHORT_GRACE.store(true, Relaxed);
}

/// A run usually ends by itself, once its searches have reported. This ends one that is waiting for
/// input, for work that does not notice the signal, or for a reader that has stalled.
fn end_run_after_signal() {
    while !MONITOR.is_interrupted() {
        sleep(POLL_INTERVAL);
    }
    let _ = thread::Builder::new().spawn(|| {
        let grace = if HAS_SHORT_GRACE.load(Relaxed) { SHORT_GRACE } else { GRACE };
        let interrupted = Instant::now();
        while interrupted.elapsed() < grace {
            output::exit_if_waiting_for_input();
            sleep(POLL_INTERVAL);
        }
        output::exit(None)
    });
    sleep(GRACE + OUTPUT_GRACE);
    exit::end_process(2)
}

/// If the run was interrupted, dies by that signal. Where that is not possible, as for the first
/// process of a container, it returns the code that a shell would show.
pub(super) fn raise_again() -> Option<i32> {
    let signal = match RECEIVED.load(Relaxed) {
        // The viewer reads Ctrl-C as a key.
        0 => MONITOR.is_interrupted().then_some(SIGINT)?,
        signal => signal,
    };
    #[cfg(unix)]
    // SAFETY: restoring the default action and raising a signal touch no memory of ours.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
    Some(128 + signal)
}

#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
