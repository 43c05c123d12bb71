//! However the full-screen app ends or pauses, the terminal is given back.
#![cfg(unix)]

use std::io::Read;
use std::process::Command;

use portable_pty::{CommandBuilder, PtySize};

use crate::support::{PROGRAM, Sandbox, Terminal};

fn send(signal: &str, pid: &str) {
    let line = format!("kill -{signal} {pid}");
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

fn is_given_back(screen: &vt100::Screen) -> bool {
    let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || has_mouse)
}

fn is_raw(terminal: &Terminal) -> bool {
    let usual = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
    terminal.master.get_termios() != usual.master.get_termios()
}

#[test]
fn after_quitting_or_a_signal() {
    let sandbox = Sandbox::new();
    for way in ["q", "\u{3}", "TERM", "INT", "QUIT", "HUP"] {
        let mut terminal = sandbox.terminal(&[], 80, 24);
        terminal.expect("New game");
        assert!(is_raw(&terminal) && !is_given_back(terminal.screen.screen()));
        if way.len() == 1 {
            terminal.press(way)
        } else {
            send(way, &terminal.child.process_id().unwrap().to_string())
        }
        assert!(terminal.finish().success(), "{way}");
        assert!(!is_raw(&terminal) && is_given_back(terminal.screen.screen()), "{way}");
    }
}

#[test]
fn while_suspended_even_when_a_launcher_started_it() {
    let sandbox = Sandbox::new();
    let mut shell = sandbox.terminal_running("bash", &["--norc", "-i"], 100, 30);
    // Like `cargo run`, the launcher waits for the app, and the shell waits for the launcher.
    let (launcher, pid) = (r#"sh -c 'sh -c "echo \$\$ > $1; exec $0"; echo launcher $?'"#, sandbox.path("pid"));
    shell.press(&format!("{launcher} '{PROGRAM}' '{}'\r", pid.display()));
    for by_key in [true, false] {
        shell.expect("New game");
        if by_key {
            shell.press("\u{1a}")
        } else {
            send("TSTP", std::fs::read_to_string(&pid).unwrap().trim())
        }
        shell.wait_until(|screen| !screen.alternate_screen() && screen.contents().contains("Stopped"));
        assert!(!shell.screen.screen().hide_cursor());
        // Keys that come before the shell's prompt may be lost.
        shell.wait_until(|screen| screen.contents().trim_end().ends_with(['$', '#']));
        shell.press("printf '\\033[2J'; fg\r");
    }
    shell.expect("New game");
    shell.press("q");
    shell.expect("launcher 0");
}

#[test]
fn with_no_shell_to_go_back_to_ctrl_z_does_not_hang() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(&[], 80, 24);
    terminal.expect("New game");
    terminal.press("\u{1a}");
    terminal.settle(std::time::Duration::from_millis(300));
    terminal.expect("New game");
    terminal.press("q");
    assert!(terminal.finish().success());
}

#[test]
fn closing_the_terminal_ends_the_process_even_with_no_hang_up_signal() {
    for is_signalled in [true, false] {
        let sandbox = Sandbox::new();
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.env("D66_DATA_DIR", sandbox.path(""));
        command.set_controlling_tty(is_signalled);
        let mut child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, mut seen, mut chunk) = (pty.master.try_clone_reader().unwrap(), Vec::new(), [0; 4096]);
        while !seen.ends_with(b"\x1b[?2026l") {
            let count = reader.read(&mut chunk).unwrap();
            seen.extend(&chunk[..count]);
        }
        drop((reader, pty));
        let ended = (0..3_000).find_map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            child.try_wait().unwrap()
        });
        let ended = ended.unwrap_or_else(|| panic!("it ran on, and was killed: {:?}", child.kill()));
        // It may have been drawing at that moment, which is an error but no crash.
        assert!(ended.signal().is_none() && ended.exit_code() <= 1, "{ended}");
    }
}
