//! The calendar, in UTC.

use chrono::{DateTime, Datelike, SecondsFormat, Timelike, Utc};
use pulsar_macros::blueprint;

use super::time::unix_timestamp;
use crate::{Context, Fallible, Fault};

fn today(cx: &mut Context) -> DateTime<Utc> {
    DateTime::from_timestamp(unix_timestamp(cx), 0).unwrap_or(DateTime::<Utc>::MAX_UTC)
}

fn date(timestamp: i64) -> Fallible<DateTime<Utc>> {
    DateTime::from_timestamp(timestamp, 0)
        .ok_or_else(|| Fault::new(format!("the timestamp {timestamp} is too far from 1970 to have a date")))
}

/// The year now, in UTC.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock", differs_in_engine: true)]
#[inline]
pub fn current_year(cx: &mut Context) -> i64 {
    today(cx).year().into()
}

/// The month now, from 1 to 12, in UTC.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock", differs_in_engine: true)]
#[inline]
pub fn current_month(cx: &mut Context) -> i64 {
    today(cx).month().into()
}

/// The day of the month now, from 1, in UTC.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock", differs_in_engine: true)]
#[inline]
pub fn current_day(cx: &mut Context) -> i64 {
    today(cx).day().into()
}

/// The hour now, from 0 to 23, in UTC.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock", differs_in_engine: true)]
#[inline]
pub fn current_hour(cx: &mut Context) -> i64 {
    today(cx).hour().into()
}

/// The minute now, from 0 to 59, in UTC.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock", differs_in_engine: true)]
#[inline]
pub fn current_minute(cx: &mut Context) -> i64 {
    today(cx).minute().into()
}

/// The second now, from 0 to 59.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock", differs_in_engine: true)]
#[inline]
pub fn current_second(cx: &mut Context) -> i64 {
    today(cx).second().into()
}

/// A timestamp in seconds as an ISO 8601 date and time: `2001-09-09T01:46:40Z`. Fails beyond about 260,000 years.
#[blueprint(type: NodeTypes::pure, category: "DateTime", differs_in_engine: true)]
pub fn format_iso(timestamp: i64) -> Fallible<String> {
    Ok(date(timestamp)?.to_rfc3339_opts(SecondsFormat::Secs, true))
}

/// A timestamp in seconds as an English date and time: `9 September 2001, 01:46:40 UTC`. Fails beyond about 260,000
/// years.
#[blueprint(type: NodeTypes::pure, category: "DateTime", differs_in_engine: true)]
pub fn format_human(timestamp: i64) -> Fallible<String> {
    Ok(date(timestamp)?.format("%-d %B %Y, %H:%M:%S UTC").to_string())
}
