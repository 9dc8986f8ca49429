//! Running another program and collecting what it writes.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// More output than this is an error, so that a program that never stops writing cannot exhaust memory.
const MAX_OUTPUT_BYTES: u64 = 256 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// A program that is cut off from the game's terminal.
pub(super) fn program(name: &str) -> Command {
    let mut command = Command::new(name);
    command.envs(super::environment::set_by_graphs().iter());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

#[cfg(not(windows))]
pub(super) fn shell(line: &str) -> Command {
    let mut command = program("sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
pub(super) fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    // cmd does not read the quoting that `arg` adds.
    let mut command = program("cmd");
    command.arg("/C").raw_arg(line);
    command
}

pub(super) fn cannot_run(error: io::Error) -> String {
    format!("cannot run the command: {error}")
}

/// What the program wrote to standard output if it succeeded, and otherwise what it wrote to standard error.
pub(super) fn output(command: Command, limit: Option<Duration>) -> Result<String, String> {
    let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
    let is_late = deadline.map(|deadline| move || Instant::now() >= deadline);
    match capture(command, is_late.as_ref().map(|is_late| is_late as _)).map_err(cannot_run)? {
        Some((status, stdout, _)) if status.success() => Ok(stdout),
        Some((_, _, stderr)) => Err(stderr),
        None => Err("Command timed out".to_owned()),
    }
}

/// Gives nothing if the program was killed because `must_stop` said so.
pub(super) fn capture(
    mut command: Command,
    must_stop: Option<&dyn Fn() -> bool>,
) -> io::Result<Option<(ExitStatus, String, String)>> {
    #[cfg(unix)]
    if must_stop.is_some() {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (stdout, stderr) = (read_aside(child.stdout.take())?, read_aside(child.stderr.take())?);
    if let Some(must_stop) = must_stop {
        while !(stdout.is_finished() && stderr.is_finished() && child.try_wait()?.is_some()) {
            if must_stop() {
                kill_tree(&mut child)?;
                return Ok(None);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
    let finish =
        |reader: JoinHandle<io::Result<String>>| reader.join().map_err(|_| io::Error::other("its output was lost"))?;
    Ok(Some((child.wait()?, finish(stdout)?, finish(stderr)?)))
}

/// Each pipe has its own thread, since a program stops when either one fills.
fn read_aside(pipe: Option<impl Read + Send + 'static>) -> io::Result<JoinHandle<io::Result<String>>> {
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        if pipe.ok_or(io::ErrorKind::BrokenPipe)?.take(MAX_OUTPUT_BYTES + 1).read_to_end(&mut bytes)? as u64
            > MAX_OUTPUT_BYTES
        {
            return Err(io::Error::other(format!("it wrote more than {} MiB", MAX_OUTPUT_BYTES >> 20)));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    })
}

/// Killing only the shell would leave the programs that it started running.
fn kill_tree(child: &mut Child) -> io::Result<()> {
    let id = child.id();
    let line = if cfg!(windows) { format!("taskkill /T /F /PID {id}") } else { format!("kill -s KILL -- -{id}") };
    shell(&line).status()?;
    child.kill()?;
    child.wait().map(drop)
}
