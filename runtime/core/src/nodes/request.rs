//! Sending an HTTP request. The library follows redirects and decodes character sets.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;
use std::sync::LazyLock;
use std::time::Duration;

use reqwest::blocking::{Client, Response};

pub(super) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
pub(super) const MAX_TEXT_BODY: usize = 10 << 20;

/// One client for all requests, so that they share connections.
static CLIENT: LazyLock<reqwest::Result<Client>> = LazyLock::new(|| {
    // This fails if the game has installed a provider of its own, which then serves.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().build()
});

pub(super) struct Request {
    pub method: String,
    pub url: String,
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
    pub time_limit: Duration,
    /// A longer response is an error.
    pub max_body: usize,
}

/// A response whose body has been read.
pub(super) type Answer = http::Response<Vec<u8>>;

impl Request {
    pub fn send(self) -> Result<Answer, String> {
        let url = self.url.clone();
        self.exchange().map_err(|error| {
            let causes = std::iter::successors(Some(&*error), |&error| error.source());
            format!("the request to {url:?} failed: {}", causes.last().unwrap_or(&*error))
        })
    }

    fn exchange(self) -> Result<Answer, Box<dyn Error>> {
        let method = if self.method.is_empty() { "GET".to_owned() } else { self.method.to_ascii_uppercase() };
        let mut request = CLIENT.as_ref()?.request(method.parse()?, self.url).timeout(self.time_limit);
        if !self.body.is_empty() || !matches!(method.as_str(), "GET" | "HEAD") {
            request = request.body(self.body);
        }
        let response =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value)).send()?;
        let mut answer = Answer::default();
        (*answer.status_mut(), *answer.version_mut()) = (response.status(), response.version());
        answer.headers_mut().clone_from(response.headers());
        if response.take(self.max_body as u64 + 1).read_to_end(answer.body_mut())? > self.max_body {
            return Err(format!("its body is longer than {} bytes", self.max_body).into());
        }
        Ok(answer)
    }
}

/// The body in the character set that the response names, or else UTF-8. A byte that is not valid becomes U+FFFD.
pub(super) fn text_of(answer: Answer) -> String {
    Response::from(answer).text().unwrap_or_default()
}

/// Names are in small letters. The values of a repeated header are joined by commas.
pub(super) fn headers_of(answer: &Answer) -> BTreeMap<String, String> {
    let values = |name| answer.headers().get_all(name).iter().map(|value| String::from_utf8_lossy(value.as_bytes()));
    answer.headers().keys().map(|name| (name.to_string(), values(name).collect::<Vec<_>>().join(", "))).collect()
}
