//! Taking the terminal over, and always giving it back.

mod input;
#[cfg(unix)]
mod signals;

use std::io::{BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{execute, queue};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

pub use input::{Input, Keyboard};
#[cfg(unix)]
pub use signals::watch as watch_signals;

type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Giving the terminal back twice would put the cursor back over a panic's report.
static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// Dropping it would write to the terminal after it is given back, and panic if it has closed.
    terminal: ManuallyDrop<Terminal>,
    mouse: bool,
}

impl Screen {
    pub fn take() -> Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let screen = Self { terminal: ManuallyDrop::new(terminal()?), mouse: false };
        enter().context("cannot set up the terminal")?;
        Ok(screen)
    }

    /// A terminal that knows how shows the frame all at once.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        if TAKEN.load(Ordering::SeqCst) {
            let is_at_once = takes_escapes();
            is_at_once.then(|| queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)).transpose()?;
            self.terminal.draw(draw)?;
            is_at_once.then(|| execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)).transpose()?;
        }
        Ok(())
    }

    pub fn capture_mouse(&mut self, wanted: bool) -> Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => execute!(stdout(), EnableMouseCapture)?,
            (true, false) => execute!(stdout(), DisableMouseCapture)?,
            _ => {}
        }
        Ok(())
    }

    /// Stops the process until the shell resumes it.
    pub fn suspend(&mut self) -> Result<()> {
        #[cfg(unix)]
        self.lend(signals::stop_the_job)?;
        Ok(())
    }

    /// Gives the terminal back for a while.
    pub fn lend<T>(&mut self, meanwhile: impl FnOnce() -> T) -> Result<T> {
        give_back();
        let result = {
            #[cfg(unix)]
            let _stoppable = signals::Stoppable::now();
            meanwhile()
        };
        enter()?;
        self.mouse = false;
        // A new terminal has no memory of the last frame, so it draws the next one whole.
        *self.terminal = terminal()?;
        Ok(result)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// With room for a whole frame, so that it goes in one write.
fn terminal() -> std::io::Result<Terminal> {
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout())))
}

fn enter() -> std::io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen)?;
    // The Windows console does not pass a paste's brackets on, and the old one refuses to be asked.
    if cfg!(windows) { Ok(()) } else { execute!(stdout(), EnableBracketedPaste) }
}

/// The old Windows console would print them.
fn takes_escapes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

/// Only Windows Terminal and the like are known to find a glyph in another font when their own lacks it.
pub fn has_few_glyphs() -> bool {
    cfg!(windows) && ["WT_SESSION", "TERM_PROGRAM"].iter().all(|name| std::env::var_os(name).is_none())
}

/// Each step is tried whatever became of the last: the terminal may be gone, and Windows refuses to let go of a mouse
/// that was never captured.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        execute!(stdout(), DisableMouseCapture).ok();
        execute!(stdout(), DisableBracketedPaste).ok();
        execute!(stdout(), LeaveAlternateScreen).ok();
        execute!(stdout(), Show).ok();
        disable_raw_mode().ok();
    }
}

#[cfg(all(test, unix))]
mod tests;
