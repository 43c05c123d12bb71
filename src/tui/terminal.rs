//! Taking the terminal over, and always giving it back.

use std::io::stdout;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;

use super::Wake;

pub struct Screen {
    pub terminal: DefaultTerminal,
    mouse: bool,
}

impl Screen {
    pub fn take(waker: Sender<Wake>) -> Result<Self> {
        let (report, _) = color_eyre::config::HookBuilder::default().into_hooks();
        let report = report.into_panic_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        watch_signals(waker)?;
        let screen = Self { terminal: ratatui::Terminal::new(CrosstermBackend::new(stdout()))?, mouse: false };
        enter().context("cannot set up the terminal")?;
        Ok(screen)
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
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        enter()?;
        self.mouse = false;
        // A new terminal has no memory of the last frame, so it draws the next one whole.
        self.terminal = ratatui::Terminal::new(CrosstermBackend::new(stdout()))?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn enter() -> std::io::Result<()> {
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableBracketedPaste)
}

/// Errors are ignored, because the terminal may be gone.
fn give_back() {
    execute!(stdout(), DisableMouseCapture, DisableBracketedPaste, LeaveAlternateScreen, Show).ok();
    disable_raw_mode().ok();
}

/// SIGHUP keeps its default and ends the process: caught, it leaves crossterm spinning on a closed terminal.
#[cfg(unix)]
fn watch_signals(waker: Sender<Wake>) -> Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGTSTP])?;
    let wake = |signal| if signal == SIGTSTP { Wake::Suspend } else { Wake::Terminate };
    std::thread::spawn(move || signals.forever().try_for_each(|signal| waker.send(wake(signal))));
    Ok(())
}

#[cfg(not(unix))]
fn watch_signals(_: Sender<Wake>) -> Result<()> {
    Ok(())
}
