//! A run of the binary that a test talks to, watches and signals while it lasts.
#![allow(dead_code, reason = "each test file uses a different part")]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

/// No search without a heuristic ever finishes it.
pub(crate) const HARD_BOARD: &str = "14 4 3 7 0 12 11 1 2 13 8 9 15 10 6 5\n";
pub(crate) const EASY_BOARD: &str = "1 2 3 4 0 6 7 5 8\n";

/// Waits until `condition` holds. The deadline only turns a hang into a failure.
#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A process that does not outlive its test.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// Waits until it has used a few ticks of processor time.
    pub(crate) fn wait_until_busy(&self) {
        wait_until(|| self.stat(13).parse::<u64>().unwrap() >= 10);
    }

    /// Waits until its first thread is blocked, as on a read.
    pub(crate) fn wait_until_asleep(&self) {
        wait_until(|| self.stat(2) == "S");
    }

    fn stat(&self, field: usize) -> String {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        stat.split(' ').nth(field).unwrap().to_owned()
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A run that is fed and read line by line.
pub(crate) struct Dialogue {
    pub(crate) process: Process,
    output: BufReader<ChildStdout>,
}

impl Dialogue {
    pub(crate) fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), process: Process(child) }
    }

    pub(crate) fn say(&mut self, text: &str) {
        self.process.0.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub(crate) fn hear(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line
    }

    pub(crate) fn hear_the_rest(&mut self) -> String {
        std::io::read_to_string(&mut self.output).unwrap()
    }

    /// Waits for the end with the input still open, and returns the status and the errors.
    pub(crate) fn end(mut self) -> (ExitStatus, String) {
        let (_input, mut errors) = (self.process.0.stdin.take(), String::new());
        drop(self.output);
        let status = self.process.wait();
        self.process.0.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (status, errors)
    }
}
