//! Hashes, encodings and toy ciphers. None of them keeps a secret.

use pulsar_macros::blueprint;

/// The XXH64 hash of the text's UTF-8, with seed 0, as 16 hexadecimal digits in lower case.
#[cfg(feature = "xxhash")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", differs_in_engine: true)]
#[inline]
pub fn hash_string(text: &str) -> String {
    hash_seeded(text, 0)
}

/// The XXH64 hash of the int's 8 bytes, lowest first, with seed 0, as 16 hexadecimal digits in lower case.
#[cfg(feature = "xxhash")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", differs_in_engine: true)]
#[inline]
pub fn hash_int(value: i64) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(&value.to_le_bytes(), 0))
}

/// The XXH64 hash of the text's UTF-8, with this seed, as 16 hexadecimal digits in lower case.
#[cfg(feature = "xxhash")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", differs_in_engine: true)]
#[inline]
pub fn hash_seeded(text: &str, seed: i64) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(text.as_bytes(), seed as u64))
}

/// Whether two hashes are the same text, in the same case.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
#[inline]
pub fn compare_hashes(hash1: &str, hash2: &str) -> bool {
    hash1 == hash2
}

/// Whether the text holds nothing but hexadecimal digits. An empty string passes.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
#[inline]
pub fn validate_hash(hash: &str) -> bool {
    hash.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Adds up the bytes of the text's UTF-8.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
#[inline]
pub fn checksum(text: &str) -> i64 {
    text.bytes().map(i64::from).sum()
}

/// Whether the text has this `checksum`.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
#[inline]
pub fn verify_checksum(text: &str, expected_checksum: i64) -> bool {
    checksum(text) == expected_checksum
}

/// The CRC-32 of the text's UTF-8, as in zip and PNG files.
#[cfg(feature = "crc32")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", differs_in_engine: true)]
#[inline]
pub fn crc_checksum(text: &str) -> i64 {
    crc32fast::hash(text.as_bytes()).into()
}

/// The text's UTF-8 in hexadecimal, in lower case.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
pub fn hex_encode(text: &str) -> String {
    text.bytes()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

/// The reverse of `hex_encode`, for either case. It passes over a pair that is not a byte, and a digit left over.
/// Bytes that are not UTF-8 give `[Invalid UTF-8]`.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
pub fn hex_decode(hex: &str) -> String {
    let digits: Vec<char> = hex.chars().collect();
    let bytes =
        digits.as_chunks::<2>().0.iter().filter_map(|pair| u8::from_str_radix(&String::from_iter(pair), 16).ok());
    String::from_utf8(bytes.collect()).unwrap_or_else(|_| "[Invalid UTF-8]".to_owned())
}

/// The text's UTF-8 in Base64, with the standard alphabet and padding of RFC 4648.
#[cfg(feature = "base64")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", differs_in_engine: true)]
pub fn base64_encode(text: &str) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, text)
}

/// XORs every byte of the text's UTF-8 with the key's lowest byte. Each result becomes the code point of that number,
/// so a second pass undoes it only within ASCII.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
pub fn xor_cipher(text: &str, key: i64) -> String {
    text.bytes().map(|byte| char::from(byte ^ key as u8)).collect()
}

/// Moves each letter from A to Z along the alphabet by `shift` places, wrapping around and keeping its case.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
pub fn caesar_cipher(text: &str, shift: i64) -> String {
    let shift = shift.rem_euclid(26) as u8;
    let rotate = |letter: char, first: u8| char::from(first + (letter as u8 - first + shift) % 26);
    text.chars()
        .map(|character| match character {
            'a'..='z' => rotate(character, b'a'),
            'A'..='Z' => rotate(character, b'A'),
            _ => character,
        })
        .collect()
}

/// `caesar_cipher` by 13 places, which undoes itself.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
#[inline]
pub fn rot13(text: &str) -> String {
    caesar_cipher(text, 13)
}

/// The text's code points, last first.
#[blueprint(type: NodeTypes::pure, category: "Crypto")]
#[inline]
pub fn reverse_string(text: &str) -> String {
    text.chars().rev().collect()
}
