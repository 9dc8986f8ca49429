//! Requests, commands and files that hold up one chain and not the game. Each runs on a thread of its own.

use std::time::{Duration, Instant};

use pulsar_macros::blueprint;

use super::child::{cannot_run, capture, shell};
use crate::task::start_job;
use crate::{Context, Pending};

/// A timeout of 0 or less is none.
fn time_limit(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero())
}

/// Runs a line in the shell (`sh`, or `cmd` on Windows), and goes on when it has ended. The status is -1 if it could
/// not start, was ended by a signal, or ran for longer than `timeout` seconds (0 for no limit). A command that runs out
/// of time, or whose instance is despawned, is killed with all that it started.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Process",
    effects: "process",
    capability: "process",
    outputs: "status, output, errors"
)]
pub fn wait_command(cx: &mut Context, command: String, timeout: f64) -> Pending<(i64, String, String)> {
    let args = [command.as_str().into(), timeout.into()];
    let command = shell(&command);
    start_job(cx, "wait_command", &args, move |is_wanted| {
        let deadline = time_limit(timeout).and_then(|limit| Instant::now().checked_add(limit));
        let must_stop = || !is_wanted() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        match capture(command, Some(&must_stop)) {
            Ok(Some((status, output, errors))) => (status.code().map_or(-1, i64::from), output, errors),
            Ok(None) => (-1, String::new(), "Command timed out".to_owned()),
            Err(error) => (-1, String::new(), cannot_run(error)),
        }
    })
}

#[cfg(feature = "files")]
pub mod file {
    use std::io::Write;

    use cap_std::fs::OpenOptions;
    use pulsar_macros::blueprint;

    use crate::nodes::file::within_root;
    use crate::nodes::file_root::{Link, Place, Root};
    use crate::task::start_job;
    use crate::{Context, Pending};

    /// `file_read`, which goes on when the file has been read.
    #[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
    pub fn wait_file_read(cx: &mut Context, path: String) -> Pending<Result<String, String>> {
        let root = Root::open(cx);
        start_job(cx, "wait_file_read", &[path.as_str().into()], move |_| {
            within_root(root, "read", &path, |root, path| {
                let Place { dir, path } = root.to_read(path, Link::Target)?;
                dir.read_to_string(path)
            })
        })
    }

    /// `file_write`, or with `append` set `file_append`, which goes on when the file has been written.
    #[blueprint(type: NodeTypes::fn_, category: "File I/O", effects: "fs", capability: "fs")]
    pub fn wait_file_write(
        cx: &mut Context,
        path: String,
        content: String,
        append: bool,
    ) -> Pending<Result<(), String>> {
        let (root, args) = (Root::open(cx), [path.as_str().into(), content.as_str().into(), append.into()]);
        start_job(cx, "wait_file_write", &args, move |_| {
            within_root(root, "write", &path, |root, path| {
                let Place { dir, path } = root.to_write(path, Link::Target)?;
                let mut options = OpenOptions::new();
                options.create(true).write(true).append(append).truncate(!append);
                dir.open_with(path, &options)?.write_all(content.as_bytes())
            })
        })
    }
}

#[cfg(feature = "http")]
pub mod http {
    use std::collections::BTreeMap;

    use pulsar_macros::blueprint;

    use super::time_limit;
    use crate::nodes::request::{Answer, DEFAULT_TIME_LIMIT, MAX_TEXT_BODY, Request, headers_of, text_of};
    use crate::task::start_job;
    use crate::{Context, Dynamic, MAX_ITEMS, Pending, wire_value};

    type Outcome<Body> = (i64, BTreeMap<String, String>, Body, String);

    fn outcome<Body: Default>(request: Request, body_of: fn(Answer) -> Body) -> Outcome<Body> {
        match request.send() {
            Ok(answer) => (answer.status().as_u16().into(), headers_of(&answer), body_of(answer), String::new()),
            Err(error) => (0, BTreeMap::new(), Body::default(), error),
        }
    }

    /// Sends a request, follows redirects, and goes on when the response has come. An empty method is `GET`. If there
    /// is no response within `timeout` seconds (0 for 30), or its body passes 10 MiB, the status is 0 and `error` says
    /// why. The body is decoded by the character set that the response names.
    #[blueprint(
        type: NodeTypes::fn_,
        category: "HTTP",
        effects: "net",
        capability: "net",
        outputs: "status, response_headers, response, error"
    )]
    pub fn wait_http(
        cx: &mut Context,
        method: String,
        url: String,
        headers: BTreeMap<String, String>,
        body: String,
        timeout: f64,
    ) -> Pending<(i64, BTreeMap<String, String>, String, String)> {
        let args = [method.to_value(), url.to_value(), headers.to_value(), body.to_value(), timeout.into()];
        let time_limit = time_limit(timeout).unwrap_or(DEFAULT_TIME_LIMIT);
        let request = Request { method, url, headers, body: body.into(), time_limit, max_body: MAX_TEXT_BODY };
        start_job(cx, "wait_http", &args, |_| outcome(request, text_of))
    }

    /// `wait_http` with bodies of bytes. The response may have 4,000,000 of them.
    #[blueprint(
        type: NodeTypes::fn_,
        category: "HTTP",
        effects: "net",
        capability: "net",
        outputs: "status, response_headers, response, error"
    )]
    #[allow(clippy::type_complexity)]
    pub fn wait_http_bytes(
        cx: &mut Context,
        method: String,
        url: String,
        headers: BTreeMap<String, String>,
        body: Vec<u8>,
        timeout: f64,
    ) -> Pending<(i64, BTreeMap<String, String>, Vec<u8>, String)> {
        let args = [method.to_value(), url.to_value(), headers.to_value(), wire_value(body.clone()), timeout.into()];
        let time_limit = time_limit(timeout).unwrap_or(DEFAULT_TIME_LIMIT);
        let request = Request { method, url, headers, body, time_limit, max_body: MAX_ITEMS };
        start_job(cx, "wait_http_bytes", &args, |_| outcome(request, Answer::into_body))
    }
}
