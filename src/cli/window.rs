//! A double click on Windows gives the program a window of its own, which closes the moment that it ends.

use std::io::{self, IsTerminal};

use super::output::complain;

/// Waits for Enter, if that is the only way that the player will see what has just been printed.
pub fn hold_open() {
    if is_our_own() && io::stdin().is_terminal() && io::stderr().is_terminal() {
        complain("\nPress Enter to close this window.");
        io::stdin().read_line(&mut String::new()).ok();
    }
}

/// Started from a shell, it would share its console with that.
#[cfg(windows)]
fn is_our_own() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the length given is the buffer's own.
    unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

#[cfg(not(windows))]
fn is_our_own() -> bool {
    false
}
