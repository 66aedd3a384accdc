//! The only way out of the process.

use std::sync::Mutex;

use super::{Fatal, signals};
use crate::temporary::Temporary;
use crate::threads::lock;

type ExitHook = Box<dyn FnOnce() -> Result<(), Fatal> + Send>;

static EXIT_HOOK: Mutex<Option<ExitHook>> = Mutex::new(None);

/// Has `hook` run on any exit. It must not wait for a reader.
pub(in crate::cli) fn before_exit(hook: impl FnOnce() -> Result<(), Fatal> + Send + 'static) {
    *lock(&EXIT_HOOK) = Some(Box::new(hook));
}

/// Runs the hook, unless that has been done. Another thread that gets here waits for its end.
pub(super) fn run_exit_hook() -> Result<(), Fatal> {
    lock(&EXIT_HOOK).take().map_or(Ok(()), |hook| hook())
}

/// Ends the process with `code`, or by the signal that has interrupted it. It prints nothing, so a
/// full pipe cannot hold it up.
#[allow(clippy::exit)]
pub(super) fn end_process(code: i32) -> ! {
    let _ = run_exit_hook();
    Temporary::remove_all_at_exit();
    std::process::exit(signals::raise_again().unwrap_or(code))
}
