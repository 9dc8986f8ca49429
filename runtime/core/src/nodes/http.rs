//! HTTP requests. A response travels in one string: its body, after a status line unless the status is 200.

use pulsar_macros::blueprint;

#[cfg(feature = "http")]
use crate::{Fallible, Fault};

const STATUS_LINE_START: &str = "HTTP/";

#[cfg(feature = "http")]
fn agent() -> ureq::Agent {
    const TIME_LIMIT: std::time::Duration = std::time::Duration::from_secs(30);
    ureq::Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIME_LIMIT)).build().into()
}

#[cfg(feature = "http")]
fn response_text(url: &str, response: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Fallible<String> {
    let failed = |error| Fault::new(format!("the request to {url:?} failed: {error}"));
    let mut response = response.map_err(failed)?;
    let body = response.body_mut().read_to_string().map_err(failed)?;
    if response.status() == 200 && !body.starts_with(STATUS_LINE_START) {
        return Ok(body);
    }
    Ok(format!("{:?} {}\r\n\r\n{body}", response.version(), response.status()))
}

/// Sends a GET request, follows redirects, and gives the body of the response. The game waits meanwhile. Unless the
/// status is 200, a status line such as `HTTP/1.1 404 Not Found` and a blank line come first, as they do before a body
/// that itself starts with `HTTP/`. Fails if no response comes within 30 seconds, or its body passes 10 MiB.
#[cfg(feature = "http")]
#[blueprint(type: NodeTypes::fn_, category: "HTTP", effects: "net", capability: "net", differs_in_engine: true)]
pub fn http_get(url: &str) -> Fallible<String> {
    response_text(url, agent().get(url).call())
}

/// Sends the body as `text/plain` in a POST request. It gives the response, and fails, as `http_get` does.
#[cfg(feature = "http")]
#[blueprint(type: NodeTypes::fn_, category: "HTTP", effects: "net", capability: "net", differs_in_engine: true)]
pub fn http_post(url: &str, body: &str) -> Fallible<String> {
    response_text(url, agent().post(url).content_type("text/plain; charset=utf-8").send(body))
}

/// The status of a response from `http_get` or `http_post`: the code in its status line, or 200 if it has no such
/// line. A status line without a code gives 0.
#[blueprint(type: NodeTypes::pure, category: "HTTP", capability: "", differs_in_engine: true)]
pub fn http_response_status(response: &str) -> i64 {
    if !response.starts_with(STATUS_LINE_START) {
        return 200;
    }
    response.split_whitespace().nth(1).and_then(|code| code.parse().ok()).unwrap_or(0)
}
