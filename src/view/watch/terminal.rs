//! Taking over the terminal, and giving it back on every way out.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers,
};
use ratatui::crossterm::{cursor, execute};

use super::app::App;
use super::{Watchable, screen};
use crate::search::{Limits, Monitor};

const FRAME: Duration = Duration::from_millis(33);

/// Why the viewer closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Quit,
    Interrupted,
}

/// Shows `puzzle` being solved by the solver's `algorithms`, until the user leaves.
pub(crate) fn watch<S: Watchable>(
    solver: &S,
    puzzle: S::Puzzle,
    algorithms: &[usize],
    limits: &Limits,
) -> io::Result<Exit> {
    if !io::stdout().is_terminal() {
        return Err(io::Error::other("standard output is not a terminal"));
    }
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    std::thread::scope(|scope| {
        let exit = ratatui::try_init().and_then(|terminal| {
            // Its destructor panics if the terminal is gone, and `restore` does all that it would.
            let mut terminal = ManuallyDrop::new(terminal);
            execute!(io::stdout(), EnableMouseCapture)?;
            interact(
                &mut terminal,
                App::new(scope, solver, puzzle, algorithms, limits),
                &limits.monitor,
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

/// The keys and clicks. They are read on a thread that nothing waits for, because the library's read
/// never returns once the terminal is gone.
fn read_events() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, receiver) = mpsc::sync_channel(1024);
    std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(receiver)
}

fn interact<'s, S: Watchable<Puzzle: 's>>(
    terminal: &mut DefaultTerminal,
    mut app: App<'s, '_, S>,
    monitor: &Monitor,
) -> io::Result<Exit> {
    let mut last_tick = Instant::now();
    let events = read_events()?;
    while !monitor.is_interrupted() {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("the terminal is gone"));
        }
        app.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed(), FRAME);
        terminal.draw(|frame| screen::draw(frame, &mut app))?;
        let mut wait = FRAME.saturating_sub(last_tick.elapsed());
        while let Ok(event) = events.recv_timeout(std::mem::take(&mut wait)) {
            match event? {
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
