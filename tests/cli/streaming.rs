//! A finished row reaches stdout, however long the next one takes and whatever ends the process.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::harness::{BINARY, Sandbox, signal};

const QUICK: &str = "candy --candies 45 --students 3";
/// The rows of `QUICK`, one of four students, and then hours of work.
const SLOW: &str = "candy --candies 45 --students 3,4,14 --threads 1 --quiet";

/// A process that does not outlive a failed test.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Sends a signal, requires that the process dies of it, and gives the rest of its output.
    fn end(mut self, name: &str, number: i32) -> String {
        signal(&self.0, name);
        assert_eq!(self.0.wait().unwrap().signal(), Some(number));
        std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap()
    }

    fn read(&mut self, bytes: usize) -> String {
        let mut read = vec![0; bytes];
        self.0.stdout.as_mut().unwrap().read_exact(&mut read).unwrap();
        String::from_utf8(read).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn rows_arrive_while_the_next_is_computed() {
    let dir = Sandbox::new();
    let formats = ["--format csv", "--format text", "--format bfile --columns students,candies"];
    let all = formats.map(|flags| {
        let flags = format!("{flags} --where 'students == 3 && period == 1'");
        (
            dir.ok(&format!("{QUICK} {flags}")).out,
            Running::start(&mut dir.command(&format!("{SLOW} {flags}"))),
        )
    });
    for (expected, mut running) in all {
        assert!(expected.contains("45"));
        assert_eq!(running.read(expected.len()), expected);
        assert_eq!(running.end("KILL", 9), "");
    }
}

#[test]
fn a_signal_loses_no_row_and_closes_the_table() {
    let dir = Sandbox::new();
    let formats = ["csv", "text", "json", "markdown", "latex"];
    let expected = formats.map(|format| dir.ok(&format!("{QUICK} --format {format}")).out);
    let line = |format| format!("{SLOW} --format {format} --where 'students == 3'");
    let running = formats.map(|format| Running::start(&mut dir.command(&line(format))));
    // The rows take milliseconds, and are written only after a second or at the signal.
    std::thread::sleep(Duration::from_millis(600));
    assert_eq!(running.map(|running| running.end("TERM", 15)), expected);
}

#[test]
fn a_full_pipe_holds_up_no_signal_and_gets_no_torn_row() {
    let line = "sample -n 6 --dice 1000000000 --format csv --threads 1";
    let dir = Sandbox::new();
    let mut running = Running::start(&mut dir.command(line));
    let start = running.read(5000);
    std::thread::sleep(Duration::from_millis(500));
    let printed = start + running.end("TERM", 15).as_str();
    let dice = printed.lines().count() - 1;
    assert_eq!(printed, dir.ok(&line.replace("1000000000", &dice.to_string())).out);
}

#[test]
fn a_signal_that_the_shell_ignores_stays_ignored() {
    let script = format!("trap '' HUP; exec \"$0\" {SLOW} --format csv");
    let mut running = Running::start(Command::new("sh").args(["-c", &script, BINARY]));
    running.read(1);
    signal(&running.0, "HUP");
    std::thread::sleep(Duration::from_millis(200));
    running.end("TERM", 15);
}
