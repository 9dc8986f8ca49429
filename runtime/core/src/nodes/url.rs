//! URLs, as text.

#[cfg(any(feature = "url", feature = "percent-encoding"))]
use pulsar_macros::blueprint;

#[cfg(feature = "url")]
use crate::{Fallible, Fault};

#[cfg(feature = "url")]
fn bad_url(text: &str, error: url::ParseError) -> Fault {
    Fault::new(format!("{text:?} is not a URL: {error}"))
}

/// An absolute URL in the normal form of the WHATWG URL standard: `HTTP://Example.com:80/a/../b` gives
/// `http://example.com/b`. Fails if the text is not one.
#[cfg(feature = "url")]
#[blueprint(type: NodeTypes::pure, category: "URL", differs_in_engine: true)]
pub fn parse_url(url: &str) -> Fallible<String> {
    url::Url::parse(url).map(String::from).map_err(|error| bad_url(url, error))
}

/// Adds a path, which may end in a query, to that of an absolute URL, with one slash between them. The result is in
/// the form that `parse_url` gives, without the base's query. Fails if the base is not a URL.
#[cfg(feature = "url")]
#[blueprint(type: NodeTypes::pure, category: "URL", differs_in_engine: true)]
pub fn build_url(base: &str, path: &str) -> Fallible<String> {
    let mut url = url::Url::parse(base).map_err(|error| bad_url(base, error))?;
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    // The leading `./` keeps a path such as `other:8080` from being read as a new address.
    let joined = url.join(&format!("./{}", path.trim_start_matches('/')));
    joined.map(String::from).map_err(|error| bad_url(base, error))
}

/// Percent-encodes the text's UTF-8 for use in a URL. Only what RFC 3986 leaves unreserved is kept: ASCII letters,
/// digits and `-._~`.
#[cfg(feature = "percent-encoding")]
#[blueprint(type: NodeTypes::pure, category: "URL", differs_in_engine: true)]
pub fn url_encode(s: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(s, ESCAPED).to_string()
}

/// The same as `url_encode`.
#[cfg(feature = "percent-encoding")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", differs_in_engine: true)]
#[inline]
pub fn crypto_url_encode(text: &str) -> String {
    url_encode(text)
}

/// The reverse of `url_encode`. A `+`, and a `%` without two hexadecimal digits, stay as they are. Bytes that are not
/// UTF-8 become U+FFFD.
#[cfg(feature = "percent-encoding")]
#[blueprint(type: NodeTypes::pure, category: "URL", differs_in_engine: true)]
pub fn url_decode(s: &str) -> String {
    percent_encoding::percent_decode_str(s).decode_utf8_lossy().into_owned()
}
