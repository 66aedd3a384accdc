//! Taking over the terminal, and giving it back on every way out.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers,
};
use ratatui::crossterm::{cursor, execute};

use super::app::App;
use super::{Stage, screen};
use crate::search::Limits;

const FRAME: Duration = Duration::from_millis(33);

/// Why the viewer closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Quit,
    Interrupted,
}

/// Shows `puzzle` being solved by the stage's `algorithms`, until the user leaves.
pub(crate) fn watch<S: Stage>(
    stage: &S,
    puzzle: S::Puzzle,
    algorithms: &[usize],
    limits: &Limits,
) -> io::Result<Exit> {
    if !io::stdout().is_terminal() {
        return Err(io::Error::other("standard output is not a terminal"));
    }
    let is_told_to_end = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, is_told_to_end.clone())?;
    }
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    std::thread::scope(|scope| {
        let exit = ratatui::try_init().and_then(|mut terminal| {
            execute!(io::stdout(), EnableMouseCapture)?;
            interact(
                &mut terminal,
                App::new(scope, stage, puzzle, algorithms, limits),
                &is_told_to_end,
            )
        });
        restore();
        exit
    })
}

fn restore() {
    // A terminal that has gone away cannot be restored, and needs no message.
    let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
    let _ = ratatui::try_restore();
}

fn interact<'s, S: Stage<Puzzle: 's>>(
    terminal: &mut DefaultTerminal,
    mut app: App<'s, '_, S>,
    is_told_to_end: &AtomicBool,
) -> io::Result<Exit> {
    let mut last_tick = Instant::now();
    while !is_told_to_end.load(Ordering::Relaxed) {
        app.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed(), FRAME);
        terminal.draw(|frame| screen::draw(frame, &mut app))?;
        let mut wait = FRAME.saturating_sub(last_tick.elapsed());
        while event::poll(std::mem::take(&mut wait))? {
            match event::read()? {
                Event::Key(key) if key.is_release() => {}
                Event::Key(key)
                    if key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL =>
                {
                    return Ok(Exit::Interrupted);
                }
                Event::Key(key) if matches!(key.code, KeyCode::Char('q') | KeyCode::Esc) => {
                    return Ok(Exit::Quit);
                }
                Event::Key(key) => app.press(key),
                Event::Mouse(mouse) => app.point(mouse),
                _ => {}
            }
        }
    }
    Ok(Exit::Interrupted)
}
