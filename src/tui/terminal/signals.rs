//! Unix's signals: being stopped, being told to end, and the terminal closing.

use std::sync::mpsc::Sender;

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

use crate::tui::Wake;

/// SIGHUP alone will not tell of the terminal closing, because it may be ignored, and crossterm spins for ever on a
/// closed terminal without reporting it.
pub fn watch(waker: Sender<Wake>) -> Result<()> {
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

/// While it lives, Ctrl-Z stops this process as it would any other.
pub struct Stoppable(libc::sigaction);

impl Stoppable {
    pub fn now() -> Self {
        // SAFETY: a zeroed `sigaction` is valid and asks for the default action, and both pointers outlive the call.
        unsafe {
            let (usual, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(SIGTSTP, &usual, &mut ours);
            Self(ours)
        }
    }
}

impl Drop for Stoppable {
    fn drop(&mut self) {
        // SAFETY: this is the very action that was taken away.
        unsafe { libc::sigaction(SIGTSTP, &self.0, std::ptr::null_mut()) };
    }
}

/// Stops the whole job, as the terminal would. The shell waits for a launcher such as `cargo run`, and not for us.
/// Where there is no shell to go back to, the system ignores it.
pub fn stop_the_job() {
    // SAFETY: it takes no pointers, and 0 means this process's own group.
    unsafe { libc::kill(0, SIGTSTP) };
}
