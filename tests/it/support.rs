//! A data folder of its own for each test, and three ways to run the program in it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{CommandBuilder, MasterPty, PtySize};
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_d66");
/// Only ever waited out when a test is failing.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn sample(path: &str) -> String {
    format!("{}/tests/samples/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub type Files = std::collections::BTreeMap<String, Vec<u8>>;

pub struct Sandbox(tempfile::TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// On the disk that holds the build, where the system's temporary folder might be in memory.
    pub fn on_disk() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, inside: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(inside)
    }

    /// Writes a file in the sandbox and returns its path.
    pub fn write(&self, inside: &str, text: impl AsRef<[u8]>) -> String {
        let path = self.path(inside);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(args).env("D66_DATA_DIR", self.0.path()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Runs a command that must succeed, and returns what it printed.
    #[track_caller]
    pub fn run(&self, args: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        assert!(status.success(), "{args:?}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// Runs a command that must fail without a panic, and returns its complaint.
    #[track_caller]
    pub fn refuse(&self, args: &[&str]) -> String {
        let Output { status, stderr, .. } = self.command(args).output().unwrap();
        let complaint = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)), "{args:?}: {status}: {complaint}");
        complaint
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(args)).unwrap()
    }

    /// Opens a campaign with `play --json`.
    pub fn play(&self, name: &str) -> Script {
        Script::start(self.command(&["play", name, "--json"]))
    }

    /// Makes a campaign whose adventurer stands in the first room, with HP enough to outlast any test.
    pub fn begin(&self, name: &str) -> Script {
        self.run(&["new", name, "--seed", "1", "--sheet", &sample("sheets/wren.toml")]);
        let mut script = self.play(name);
        while script.now["state"]["map"].is_null() {
            script.go_on();
        }
        script.reply(":hp 5000");
        script
    }

    /// Runs a command with some lines as its input.
    pub fn feed(&self, args: &[&str], lines: impl AsRef<[u8]>) -> Output {
        self.command(args).stdin(std::fs::File::open(self.write("input", lines)).unwrap()).output().unwrap()
    }

    /// The bytes of every file directly inside a folder, by name.
    pub fn files(&self, inside: &str) -> Files {
        let entries = std::fs::read_dir(self.path(inside)).unwrap().flatten();
        entries.filter_map(|it| Some((it.file_name().into_string().unwrap(), std::fs::read(it.path()).ok()?))).collect()
    }

    /// Runs the program in a pseudo-terminal.
    pub fn terminal(&self, args: &[&str], cols: u16, rows: u16) -> Terminal {
        self.terminal_running(PROGRAM, args, cols, rows)
    }

    pub fn terminal_running(&self, program: &str, args: &[&str], cols: u16, rows: u16) -> Terminal {
        let pty = portable_pty::native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env("D66_DATA_DIR", self.0.path());
        command.env("TERM", "xterm-256color");
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                sender.send(chunk[..count].to_vec()).ok();
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Terminal {
            child,
            keyboard,
            output,
            screen: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            master: pty.master,
        }
    }
}

pub struct Script {
    pub child: Child,
    output: BufReader<ChildStdout>,
    /// The last object that the program wrote.
    pub now: Value,
}

impl Script {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut script = Self { child, output, now: Value::Null };
        script.read();
        script
    }

    /// The prompt and the state, which are what must survive a restart.
    pub fn place(&self) -> [Value; 2] {
        ["prompt", "state"].map(|key| self.now[key].clone())
    }

    /// The line that takes the first option, lets the app roll, or skips the form.
    pub fn first(&self) -> String {
        self.now["prompt"]["options"][0]["id"].as_str().unwrap_or_default().to_owned()
    }

    fn read(&mut self) {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        self.now = serde_json::from_str(&line).expect("the program has stopped");
    }

    /// Sends a line, which may be refused.
    pub fn offer(&mut self, line: &str) -> &Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.read();
        &self.now
    }

    /// Sends a line that must be accepted.
    #[track_caller]
    pub fn reply(&mut self, line: &str) -> &Value {
        let now = self.offer(line);
        assert!(now.get("error").is_none(), "`{line}`: {} at {}", now["error"], now["prompt"]);
        now
    }

    #[track_caller]
    pub fn go_on(&mut self) -> &Value {
        self.reply(&self.first())
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().ok();
    }
}

pub struct Terminal {
    pub child: Box<dyn portable_pty::Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub screen: vt100::Parser,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until the screen passes a test, and returns its text.
    #[track_caller]
    pub fn wait_until(&mut self, wanted: impl Fn(&vt100::Screen) -> bool) -> String {
        while !wanted(self.screen.screen()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) => panic!("the screen never became what was wanted:\n{}", self.screen.screen().contents()),
            }
        }
        self.screen.screen().contents()
    }

    /// Waits for the end of the next frame, and returns when it arrived.
    pub fn frame(&mut self, patience: Duration) -> Option<std::time::Instant> {
        let mut bytes = Vec::new();
        while !bytes.ends_with(b"\x1b[?2026l") {
            bytes.extend(self.output.recv_timeout(if bytes.is_empty() { patience } else { PATIENCE }).ok()?);
        }
        let arrived = std::time::Instant::now();
        self.screen.process(&bytes);
        Some(arrived)
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    /// Reads until the program has been quiet for a while.
    pub fn settle(&mut self, quiet: Duration) {
        while let Ok(bytes) = self.output.recv_timeout(quiet) {
            self.screen.process(&bytes);
        }
    }

    /// Waits for the program to end, and for all that it wrote.
    pub fn finish(&mut self) -> portable_pty::ExitStatus {
        self.settle(PATIENCE);
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
