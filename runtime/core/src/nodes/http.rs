//! HTTP requests that block the game. A response travels in one string: its body, after a status line unless the
//! status is 200.

use pulsar_macros::blueprint;

#[cfg(feature = "http")]
use super::request::{DEFAULT_TIME_LIMIT, MAX_TEXT_BODY, Request, text_of};
#[cfg(feature = "http")]
use crate::{Fallible, Fault};

const STATUS_LINE_START: &str = "HTTP/";

#[cfg(feature = "http")]
fn response_text(method: &str, url: &str, body: Option<&str>) -> Fallible<String> {
    let content_type = body.map(|_| ("content-type".to_owned(), "text/plain; charset=utf-8".to_owned()));
    let request = Request {
        method: method.to_owned(),
        url: url.to_owned(),
        headers: content_type.into_iter().collect(),
        body: body.unwrap_or_default().into(),
        time_limit: DEFAULT_TIME_LIMIT,
        max_body: MAX_TEXT_BODY,
    };
    // The library refuses to block a thread of an async runtime, which the game's own thread may be.
    let exchange =
        std::thread::spawn(|| request.send().map(|answer| (answer.version(), answer.status(), text_of(answer))));
    let (version, status, body) =
        exchange.join().map_err(|_| Fault::new("the request was lost"))?.map_err(Fault::new)?;
    if status == 200 && !body.starts_with(STATUS_LINE_START) {
        return Ok(body);
    }
    Ok(format!("{version:?} {status}\r\n\r\n{body}"))
}

/// Sends a GET request, follows redirects, and gives the body of the response. The game waits meanwhile. Unless the
/// status is 200, a status line such as `HTTP/1.1 404 Not Found` and a blank line come first, as they do before a body
/// that itself starts with `HTTP/`. Fails if no response comes within 30 seconds, or its body passes 10 MiB.
#[cfg(feature = "http")]
#[blueprint(type: NodeTypes::fn_, category: "HTTP", effects: "net", capability: "net", differs_in_engine: true)]
pub fn http_get(url: &str) -> Fallible<String> {
    response_text("GET", url, None)
}

/// Sends the body as `text/plain` in a POST request. It gives the response, and fails, as `http_get` does.
#[cfg(feature = "http")]
#[blueprint(type: NodeTypes::fn_, category: "HTTP", effects: "net", capability: "net", differs_in_engine: true)]
pub fn http_post(url: &str, body: &str) -> Fallible<String> {
    response_text("POST", url, Some(body))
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
