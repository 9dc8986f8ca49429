import { sep } from 'node:path';
import { err, fails, holds, logs, MAX, MIN, map, none, ok, prints, set, some, table } from './case.ts';

const tooLong = fails('longer than 64 MiB');
const wide = 'a'.repeat(20_000);

export const strings = table({
  string_concat: [['sun', 'день', 'sunдень']],
  'string_length native::string::len': [['a🎲ü', 3]],
  string_is_empty: [
    ['', true],
    [' ', false],
  ],
  'string_contains native::string::contains': [
    ['dragon', 'rag', true],
    ['dragon', 'Rag', false],
  ],
  string_starts_with: [
    ['dragon', 'dra', true],
    ['dragon', 'gon', false],
  ],
  string_ends_with: [
    ['dragon', 'gon', true],
    ['dragon', 'dra', false],
  ],
  string_replace: [
    ['banana', 'an', 'ü', 'büüa'],
    [wide, 'a', wide, tooLong],
    [wide, '', wide, tooLong],
  ],
  string_substring: [
    ['a🎲üb', 1, 3, '🎲ü'],
    ['ab', 1, MAX, ''],
    ['ab', MIN, 1, ''],
    ['ab', 2, 1, ''],
  ],
  'string_repeat repeat': [
    ['ha', 3, 'hahaha'],
    ['ha', MIN, ''],
    ['', MAX, ''],
    ['ha', MAX, tooLong],
  ],
  'string_trim native::string::trim': [['\t a b\u00a0\n', 'a b']],
  'string_uppercase native::string::to_upper': [['maß', 'MASS']],
  'string_lowercase native::string::to_lower': [['ÄΟΣ', 'äος']],
  string_split: [['a;;b', ';', ['a', '', 'b']]],
  string_join: [
    [['a', '', 'b'], '; ', 'a; ; b'],
    [new Array(20_000).fill(''), wide, tooLong],
  ],
  string_format: [['{} of {}', '{}3', '{}3 of {}']],
  first_char: [['🎲a', '🎲']],
  last_char: [
    ['a🎲', '🎲'],
    ['', ''],
  ],
  is_alpha: [
    ['übel', true],
    ['a1', false],
    ['', false],
  ],
  is_numeric: [
    ['٣4', true],
    ['-4', false],
  ],
  is_alphanumeric: [
    ['ü4', true],
    ['ü 4', false],
  ],
  insert_at: [
    ['🎲b', '+', 1, '🎲+b'],
    ['ab', '+', MAX, 'ab+'],
    ['ab', '+', MIN, '+ab'],
  ],
  remove_at: [
    ['a🎲üb', 1, 2, 'ab'],
    ['ab', MAX, MAX, 'ab'],
    ['ab', MIN, MIN, 'ab'],
  ],
  count_occurrences: [
    ['aaaaa', 'aa', 2],
    ['a', '', 0],
  ],
  left_justify: [
    ['ü', 3, '._', 'ü..'],
    ['a', MAX, '', tooLong],
  ],
  right_justify: [
    ['ü', 3, '', '  ü'],
    ['a', MAX, '', tooLong],
  ],
  center_justify: [
    ['ü', 4, '🎲', '🎲ü🎲🎲'],
    ['a', MIN, '', 'a'],
    ['a', MAX, '🎲', tooLong],
  ],
  templateLua: [[holds('return')]],
  parse_int: [
    ['-17', -17],
    [' 17', 0],
  ],
  'native::string::parse_int': [
    [' -17\n', -17],
    ['1.5', fails('"1.5" is not an int')],
  ],
  'native::string::parse_float': [
    [' 1e-2 ', 0.01],
    ['', fails('"" is not a float')],
  ],
  bytes_to_string: [['grün', 'grün']],
  string_to_int: [
    [' 17 ', ok(17)],
    ['3000000000', err("Cannot convert '3000000000' to integer")],
  ],
  string_to_number: [
    ['0.3', ok(Math.fround(0.3))],
    ['x', err("Cannot convert 'x' to number")],
  ],
  string_to_bool: [
    [' Off', ok(false)],
    ['2', err("Cannot convert '2' to boolean")],
  ],
  number_to_string: [
    [1e-8, '0.00000001'],
    [12, '12'],
  ],
  bool_to_string: [[false, 'false']],
  is_email: [
    ['me@example.org', true],
    ['example.org', false],
  ],
  is_number: [
    ['-2e3', true],
    ['0x10', false],
  ],
});

export const output = table({
  print_string: [['hi', prints('[DEBUG] hi')]],
  print_number: [[3, prints('[DEBUG] Number: 3')]],
  print_bool: [[true, prints('[DEBUG] Boolean: true')]],
  println: [['hi', prints('hi')]],
  print_formatted: [['{2}{0}{}', '<{1}>', 'b', 'c', prints('[DEBUG] c<b>{}')]],
  conditional_print: [
    [true, 'hi', prints('[CONDITIONAL] hi')],
    [false, 'hi', prints()],
  ],
  'log_info log_warn log_error native::log::info native::log::warn native::log::error': [['hi', logs('hi')]],
  debug_inspect_value: [['ü', logs("[INSPECT] Value: 'ü', Length: 2, Type: String")]],
  breakpoint: [['here', logs('BREAKPOINT: here')]],
});

export const collections = table({
  'array_new@i64': [[[]]],
  'array_push@i64': [[[4], 5, [4, 5]]],
  'array_pop@i64': [
    [
      [4, 5],
      [[4], some(5)],
    ],
    [[], [[], none]],
  ],
  'array_set@i64': [
    [[4, 5], 1, 6, [4, 6]],
    [[4], MIN, 6, [4]],
    [[4], MAX, 6, [4]],
  ],
  'array_clear@i64': [[[4], []]],
  'array_get@String': [
    [['a', 'b'], 1, some('b')],
    [['a'], -1, none],
  ],
  'array_first@i64': [[[4, 5], some(4)]],
  'array_last@i64': [[[4, 5], some(5)]],
  'array_length@i64': [[[4, 5], 2]],
  'array_is_empty@i64': [
    [[], true],
    [[0], false],
  ],
  'array_contains@f64': [
    [[1.5, NaN], 1.5, true],
    [[NaN], NaN, false],
  ],
  'array_slice@i64': [
    [[4, 5, 6], 1, 3, [5, 6]],
    [[4, 5], 1, MAX, []],
    [[4, 5], 2, 1, []],
  ],
  'array_reverse@i64': [
    [
      [4, 5],
      [5, 4],
    ],
  ],
  'array_sort@f64': [
    [
      [NaN, 0, Infinity, -0, -2],
      [-2, -0, 0, Infinity, NaN],
    ],
  ],
  'array_sort@String': [
    [
      ['b', 'C', 'a'],
      ['C', 'a', 'b'],
    ],
  ],
  'array_remove@i64': [
    [[4, 5, 6], 1, [4, 6]],
    [[4], -1, [4]],
    [[4], 1, [4]],
  ],
  'array_concat@i64': [[[4], [5], [4, 5]]],
  'hashmap_new@String': [[map({})]],
  'hashmap_insert@String': [[map({ a: '1', b: '2' }), 'a', '3', map({ a: '3', b: '2' })]],
  'hashmap_get@String': [
    [map({ a: '1' }), 'a', some('1')],
    [map({ a: '1' }), 'b', none],
  ],
  'hashmap_remove@String': [[map({ a: '1', b: '2' }), 'a', [map({ b: '2' }), some('1')]]],
  'hashmap_contains_key@String': [
    [map({ a: '1' }), 'a', true],
    [map({ a: '1' }), '1', false],
  ],
  'hashmap_keys@String': [[map({ b: '1', a: '2' }), ['a', 'b']]],
  'hashmap_values@String': [[map({ b: '1', a: '2' }), ['2', '1']]],
  'hashmap_len@String': [[map({ a: '1' }), 1]],
  'hashmap_is_empty@String': [[map({}), true]],
  'hashmap_clear@String': [[map({ a: '1' }), map({})]],
  'hashmap_merge@String': [[map({ a: '1', b: '2' }), map({ b: '3' }), map({ a: '1', b: '3' })]],
  hashmap_filter: [[map({ a: 'b', b: 'a' }), 'a', map({ b: 'a' })]],
  hashmap_to_json: [[map({ b: '\\\n', a: '"' }), String.raw`{"a":"\"","b":"\\\n"}`]],
  'hashset_new@String': [[set()]],
  'hashset_insert@String': [[set('b'), 'a', set('a', 'b')]],
  'hashset_remove@String': [[set('a', 'b'), 'a', set('b')]],
  'hashset_len@String': [[set('a', 'b'), 2]],
  'hashset_contains@String': [[set('b'), 'b', true]],
  'hashset_union@String': [[set('a', 'b'), set('b', 'c'), set('a', 'b', 'c')]],
  'hashset_intersection@String': [[set('a', 'b'), set('b', 'c'), set('b')]],
});

// The hashes are their algorithms' published check values, or else from xxhash-wasm.
export const encodings = table({
  hash_string: [
    ['', 'ef46db3751d8e999'],
    ['abc', '44bc2cf5ad770999'],
  ],
  hash_int: [[1, '9f29cb17a2a49995']],
  hash_seeded: [['abc', 7, '9e755206156676d7']],
  crc_checksum: [['123456789', 0xcbf43926]],
  compare_hashes: [
    ['ab', 'ab', true],
    ['ab', 'AB', false],
  ],
  validate_hash: [
    ['09aF', true],
    ['0g', false],
  ],
  checksum: [['Aü', 65 + 0xc3 + 0xbc]],
  verify_checksum: [['AB', 131, true]],
  hex_encode: [['\nü', '0ac3bc']],
  hex_decode: [
    ['0aüüC3bc4', '\nü'],
    ['c3', '[Invalid UTF-8]'],
  ],
  base64_encode: [
    ['fooba', 'Zm9vYmE='],
    ['ü?>', 'w7w/Pg=='],
  ],
  xor_cipher: [['aB', 256 + 32, 'Ab']],
  caesar_cipher: [
    ['Az-ü', -1, 'Zy-ü'],
    ['a', MIN, 's'],
  ],
  rot13: [['Cat', 'Png']],
  reverse_string: [['a🎲b', 'b🎲a']],
  json_parse: [
    [' {"b": [1, 0.1], "a": null} ', '{"a":null,"b":[1,0.1]}'],
    ['"a\\n"', 'a\n'],
    ['{', fails('not valid JSON')],
    ['['.repeat(100_000), fails('recursion limit')],
  ],
  json_stringify: [['a"\n', '"a\\"\\n"']],
  json_get: [
    ['{"a": "x"}', 'a', 'x'],
    ['{"a": {"b": 9007199254740993}}', 'a', '{"b":9007199254740993}'],
    ['[4, 5]', '1', '5'],
    ['{"a": 1}', 'b', ''],
    ['a', 'a', fails('not valid JSON')],
  ],
  parse_url: [
    ['HTTP://Example.com:80/a/../b', 'http://example.com/b'],
    ['/b', fails('is not a URL')],
  ],
  build_url: [
    ['https://example.com/api', 'scores?top=3', 'https://example.com/api/scores?top=3'],
    ['https://example.com/api/', '/a b', 'https://example.com/api/a%20b'],
    ['https://example.com', '//example.org:1', 'https://example.com/example.org:1'],
    ['example', 'a', fails('is not a URL')],
  ],
  'url_encode crypto_url_encode': [['a-._~ /ü', 'a-._~%20%2F%C3%BC']],
  url_decode: [['a%20%c3%BC+%zz%ff', 'a ü+%zz\ufffd']],
  format_iso: [
    [1e9, '2001-09-09T01:46:40Z'],
    [-1, '1969-12-31T23:59:59Z'],
    [MAX, fails('too far')],
  ],
  format_human: [
    [1e9, '9 September 2001, 01:46:40 UTC'],
    [MIN, fails('too far')],
  ],
});

export const addresses = table({
  validate_ipv4: [
    ['192.0.2.255', true],
    ['192.0.2.256', false],
    ['1.2.3', false],
  ],
  parse_ipv4: [
    ['192.0.2.7', '192.0.2.7'],
    ['x', 'Invalid IPv4'],
  ],
  create_ipv4: [[192, -4, 2, MAX, '192.0.2.255']],
  is_localhost: [
    ['::1', true],
    ['example.com', false],
  ],
  is_private_ip: [
    ['172.31.0.1', true],
    ['172.15.0.1', false],
  ],
  validate_port: [
    [65_535, true],
    [0, false],
  ],
  is_well_known_port: [
    [1023, true],
    [1024, false],
  ],
  is_registered_port: [
    [1024, true],
    [49_152, false],
  ],
  is_dynamic_port: [
    [49_152, true],
    [65_536, false],
  ],
  format_address: [['example.com', 81, 'example.com:81']],
  parse_address_ip: [['example.com:81', 'example.com']],
  parse_address_port: [['example.com:81', 81]],
  parse_cidr: [['192.0.2.0/25', '192.0.2.0']],
  cidr_to_mask: [
    ['192.0.2.0/25', 25],
    ['192.0.2.0', -1],
  ],
  create_cidr: [['192.0.2.0', 40, '192.0.2.0/32']],
  http_port: [[80]],
  https_port: [[443]],
  ftp_port: [[21]],
  ssh_port: [[22]],
  smtp_port: [[25]],
  dns_port: [[53]],
  mysql_port: [[3306]],
  postgresql_port: [[5432]],
  redis_port: [[6379]],
  mongodb_port: [[27_017]],
  path_join: [
    ['a', 'b', `a${sep}b`],
    ['a', '/b', '/b'],
  ],
  join_path: [
    ['a', 'b', `a${sep}b`],
    ['a/', '/b', 'a//b'],
  ],
  path_parent: [
    ['a/b.c', some('a')],
    ['', none],
  ],
  path_filename: [['a/b.c', some('b.c')]],
  path_extension: [
    ['a/b.c.d', some('d')],
    ['.b', none],
  ],
  path_stem: [['a/b.c.d', some('b.c')]],
  split_path: [['/a//b/', `${sep}\na\nb`]],
  normalize_path: [
    ['./a//b/../c/', `a${sep}c`],
    ['a/..', '.'],
    ['../a/../..', `..${sep}..`],
    ['/../a', `${sep}a`],
  ],
});
