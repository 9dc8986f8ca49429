//! Network addresses and ports, as text and numbers. Nothing here opens a connection, so no capability is needed.

use pulsar_macros::blueprint;

fn second_field(text: &str, separator: char) -> Option<i64> {
    text.split(separator).nth(1)?.parse().ok()
}

fn first_field(text: &str, separator: char) -> String {
    text.split(separator).take(1).collect()
}

/// Whether the text is four numbers from 0 to 255 with dots between them. A number may start with zeros or `+`.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
pub fn validate_ipv4(ip: &str) -> bool {
    ip.split('.').count() == 4 && ip.split('.').all(|octet| octet.parse::<u8>().is_ok())
}

/// The same text if it passes `validate_ipv4`, or else `Invalid IPv4`.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn parse_ipv4(ip: &str) -> String {
    if validate_ipv4(ip) { ip } else { "Invalid IPv4" }.to_owned()
}

/// An IPv4 address from four numbers, each clamped to 0 to 255.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
pub fn create_ipv4(octet1: i64, octet2: i64, octet3: i64, octet4: i64) -> String {
    std::net::Ipv4Addr::from([octet1, octet2, octet3, octet4].map(|octet| octet.clamp(0, 255) as u8)).to_string()
}

/// Whether the text is `localhost`, `127.0.0.1` or `::1`, spelled just so.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn is_localhost(ip: &str) -> bool {
    matches!(ip, "localhost" | "127.0.0.1" | "::1")
}

/// Whether the text is an IPv4 address in 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16, with that prefix written
/// plainly.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
pub fn is_private_ip(ip: &str) -> bool {
    validate_ipv4(ip)
        && (ip.starts_with("10.")
            || ip.starts_with("192.168.")
            || (16..32).any(|second| ip.starts_with(&format!("172.{second}."))))
}

/// Whether the int is a usable port, from 1 to 65535.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn validate_port(port: i64) -> bool {
    (1..=65_535).contains(&port)
}

/// Whether the port is from 0 to 1023.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn is_well_known_port(port: i64) -> bool {
    (0..=1023).contains(&port)
}

/// Whether the port is from 1024 to 49151.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn is_registered_port(port: i64) -> bool {
    (1024..=49_151).contains(&port)
}

/// Whether the port is from 49152 to 65535.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn is_dynamic_port(port: i64) -> bool {
    (49_152..=65_535).contains(&port)
}

/// The address and the port with a colon between them. Neither is checked.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn format_address(ip: &str, port: i64) -> String {
    format!("{ip}:{port}")
}

/// The host of `host:port`: everything up to the first colon. It does not understand IPv6.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn parse_address_ip(address: &str) -> String {
    first_field(address, ':')
}

/// The port of `host:port`: the int after the first colon, or 0 if there is none.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn parse_address_port(address: &str) -> i64 {
    second_field(address, ':').unwrap_or(0)
}

/// The address of `address/bits`: everything up to the first slash.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn parse_cidr(cidr: &str) -> String {
    first_field(cidr, '/')
}

/// The prefix length of `address/bits`: the int after the first slash, or -1 if there is none.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn cidr_to_mask(cidr: &str) -> i64 {
    second_field(cidr, '/').unwrap_or(-1)
}

/// The address and a prefix length, clamped to 0 to 32, with a slash between them.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn create_cidr(ip: &str, mask_bits: i64) -> String {
    format!("{ip}/{}", mask_bits.clamp(0, 32))
}

/// The usual port of HTTP: 80.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn http_port() -> i64 {
    80
}

/// The usual port of HTTPS: 443.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn https_port() -> i64 {
    443
}

/// The usual port of FTP: 21.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn ftp_port() -> i64 {
    21
}

/// The usual port of SSH: 22.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn ssh_port() -> i64 {
    22
}

/// The usual port of SMTP: 25.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn smtp_port() -> i64 {
    25
}

/// The usual port of DNS: 53.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn dns_port() -> i64 {
    53
}

/// The usual port of MySQL: 3306.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn mysql_port() -> i64 {
    3306
}

/// The usual port of PostgreSQL: 5432.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn postgresql_port() -> i64 {
    5432
}

/// The usual port of Redis: 6379.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn redis_port() -> i64 {
    6379
}

/// The usual port of MongoDB: 27017.
#[blueprint(type: NodeTypes::pure, category: "Network", capability: "")]
#[inline]
pub fn mongodb_port() -> i64 {
    27017
}
