//! Taking the terminal over, and always giving it back.

use std::io::{BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{execute, queue};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use super::Wake;

type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Giving the terminal back twice would put the cursor back over a panic's report.
static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// Dropping it would write to the terminal after it is given back, and panic if it has closed.
    terminal: ManuallyDrop<Terminal>,
    mouse: bool,
}

impl Screen {
    pub fn take(waker: Sender<Wake>) -> Result<Self> {
        let (report, _) = color_eyre::config::HookBuilder::default().into_hooks();
        let report = report.into_panic_hook();
        let alarm = waker.clone();
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().name() == Some(crate::scan::THREAD) {
                return;
            }
            give_back();
            report(panic);
            // If it was on another thread, the main one must not play on without a screen.
            alarm.send(Wake::Panic).ok();
        }));
        #[cfg(unix)]
        watch(waker)?;
        let screen = Self { terminal: ManuallyDrop::new(terminal()?), mouse: false };
        enter().context("cannot set up the terminal")?;
        Ok(screen)
    }

    /// A terminal that knows how shows the frame all at once.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        if TAKEN.load(Ordering::SeqCst) {
            queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
            self.terminal.draw(draw)?;
            execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)?;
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
        self.lend(|| signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP))??;
        Ok(())
    }

    /// Gives the terminal back for a while.
    pub fn lend<T>(&mut self, meanwhile: impl FnOnce() -> T) -> Result<T> {
        give_back();
        let result = meanwhile();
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
    execute!(stdout(), EnterAlternateScreen, EnableBracketedPaste)
}

/// Errors are ignored, because the terminal may be gone.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        execute!(stdout(), DisableMouseCapture, DisableBracketedPaste, LeaveAlternateScreen, Show).ok();
        disable_raw_mode().ok();
    }
}

/// Watches for signals, and for the terminal closing. SIGHUP alone will not do for that, because it may be ignored,
/// and crossterm spins for ever on a closed terminal without reporting it.
#[cfg(unix)]
fn watch(waker: Sender<Wake>) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let wake = |signal| if signal == SIGTSTP { Wake::Suspend } else { Wake::Terminate };
    let hang_up = waker.clone();
    std::thread::spawn(move || signals.forever().try_for_each(|signal| waker.send(wake(signal))));
    std::thread::spawn(move || {
        // Asking for no events leaves only a hang-up or an error to be reported.
        let mut input = [filedescriptor::pollfd { fd: 0, events: 0, revents: 0 }];
        let is_interrupted = |error| matches!(error, filedescriptor::Error::Poll(error) if error.kind() == std::io::ErrorKind::Interrupted);
        while filedescriptor::poll(&mut input, None).is_err_and(is_interrupted) {}
        if input[0].revents != 0 {
            hang_up.send(Wake::Terminate).ok();
        }
    });
    Ok(())
}

#[cfg(all(test, unix))]
mod tests;
