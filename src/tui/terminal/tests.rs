//! The program has no known way to panic or fail in play, so this test runs itself in a terminal and does both.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize};

use super::Screen;

const MISHAP: &str = "D66_TEST_MISHAP";

fn suffer(mishap: &str) -> anyhow::Result<()> {
    let mut screen = Screen::take()?;
    screen.capture_mouse(true)?;
    screen.draw(|_| {})?;
    match mishap {
        "panic" => screen.draw(|_| panic!("a mishap"))?,
        "panic elsewhere" => drop(std::thread::spawn(|| panic!("a mishap")).join()),
        _ => {}
    }
    anyhow::bail!("a mishap")
}

#[test]
fn the_terminal_is_given_back_after_a_mishap() -> anyhow::Result<()> {
    if let Ok(mishap) = std::env::var(MISHAP) {
        return suffer(&mishap);
    }
    for mishap in ["error", "panic", "panic elsewhere"] {
        let pty = portable_pty::native_pty_system().openpty(PtySize::default())?;
        let cooked = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe()?);
        command.args(["--nocapture", "the_terminal_is_given_back_after_a_mishap"]);
        command.env(MISHAP, mishap);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command)?;
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader()?.read_to_string(&mut output)?;
        assert!(!child.wait()?.success());
        assert_eq!(pty.master.get_termios(), cooked);
        let parts: Vec<_> = output.split("\x1b[?1049l").collect();
        assert!(
            matches!(parts[..], [taken, after] if taken.contains("\x1b[?1000l") && after.contains("a mishap")),
            "{output:?}"
        );
    }
    Ok(())
}
