import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { createNodeProvider } from '../../src/nodes/library/standard.ts';
import { readNodeCrates } from '../../src/nodes/rust/game-crates.ts';

const MANIFEST = '[package]\nname = "my-nodes"\nversion = "0.1.0"\nedition = "2021"\n';

function read(source: string, files: Record<string, string | undefined> = {}, folders = ['nodes']) {
  const all: typeof files = { 'nodes/Cargo.toml': MANIFEST, 'nodes/src/lib.rs': source, ...files };
  const result = readNodeCrates({ root: '/repo/game', outDir: 'generated', folders, readFile: (path) => all[path] });
  const nodes = createNodeProvider(JSON.parse(JSON.stringify(result.library)));
  return { ...result, nodes, faults: result.diagnostics.map(({ code, line }) => `${code}:${line}`) };
}

function node(source: string, name = 'f') {
  const { nodes, diagnostics } = read(source);
  expect(diagnostics).toEqual([]);
  return nodes.node(name)!;
}

const fields = (list: readonly { name: string; type: { text: string } }[]) =>
  list.map(({ name, type }) => `${name}: ${type.text}`);

describe('the attribute', () => {
  test('has defaults', () => {
    expect(node('#[blueprint] fn f() {}')).toMatchObject({
      kind: 'fn',
      provider: 'game',
      category: 'General',
      effects: 'unknown',
      capability: null,
      rust: { path: 'my_nodes::f', takesContext: false },
    });
  });

  test('takes its arguments in any order and spelling', () => {
    const source = `
      /// Rolls "dice".
      #[blueprint(color = r#"#33AA77"#, icon: "d6", category: "A/B \\"x\\"", type: crate::NodeTypes::pure,)]
      #[doc = "Twice."]
      fn f(_sides: u8, mut r#type: &str) -> f32 { 0.0 }`;
    const found = node(source);
    expect(found).toMatchObject({ kind: 'pure', color: '#33AA77', category: 'A/B "x"', doc: 'Rolls "dice".\nTwice.' });
    expect(fields(found.params)).toEqual(['sides: u8', 'type: &str']);
  });

  test.each([
    ['category: "File I/O"', 'fs'],
    ['category: "Shell"', 'process'],
    ['category: "HTTP"', 'net'],
    ['category: "HTTP", capability: ""', null],
    ['capability: "save"', 'save'],
  ])('%s needs the capability %s', (text, capability) => {
    expect(node(`#[blueprint(${text})] fn f() {}`).capability).toBe(capability);
  });

  test.each([
    ['', 'Option<u8>', ['present: bool', 'value: u8']],
    ['', 'Result<(), String>', ['ok: bool', 'value: ()', 'error: String']],
    ['', '(i64, f64)', []],
    ['outputs: "a: i64, b: (f32, f32)"', '(i64, (f32, f32))', ['a: i64', 'b: (f32, f32)']],
    ['outputs: "found: bool, at: i64"', 'Option<i64>', ['found: bool', 'at: i64']],
  ])('outputs of [%s] -> %s', (text, returns, expected) => {
    expect(fields(node(`#[blueprint(${text})] fn f() -> ${returns} { todo!() }`).outputs)).toEqual(expected);
  });

  test.each([
    ['', true],
    [', lossless', true],
    [', true', true],
    [', lossy', false],
  ])('a conversion with the suffix "%s"', (suffix, lossless) => {
    const source = `type Pair = (i64, i64); #[blueprint(conversion: "(i64, i64) -> f64${suffix}")] fn f(p: Pair) -> f64 { 0.0 }`;
    expect(node(source).conversion).toMatchObject({ from: { text: '(i64, i64)' }, to: { text: 'f64' }, lossless });
  });

  test.each([
    ['#[deprecated]', 'it may be removed'],
    ['#[deprecated = "use g"]', 'use g'],
    ['#[deprecated(since = "1.0", note = "use h")]', 'use h'],
  ])('%s', (attribute, note) => {
    expect(node(`#[blueprint] ${attribute} fn f() {}`).deprecated).toBe(note);
  });

  test('an intrinsic is unavailable, and `wasm_safe: false` leaves wasm builds', () => {
    expect(node('#[blueprint(intrinsic: true)] fn f() {}').unavailable).toMatch(/intrinsic/);
    const { files } = read('#[blueprint(wasm_safe: false)] fn f() {}').crates[0]!;
    expect(files['nodes/my-nodes/src/lib.rs']).toContain('#[cfg(not(target_arch = "wasm32"))] pub fn f()');
  });
});

describe('modules', () => {
  test('are found where rustc finds them', () => {
    const { nodes, faults, inputs } = read('mod a; mod b { mod c; #[path = "e.rs"] mod d; } #[cfg(test)] mod tests;', {
      'nodes/src/a.rs': 'mod inner; #[path = "beside.rs"] mod other;',
      'nodes/src/a/inner/mod.rs': '#[blueprint] fn one() {}',
      'nodes/src/beside.rs': 'mod r#last;',
      'nodes/src/last.rs': '#[blueprint] fn two() {}',
      'nodes/src/b/c.rs': '\uFEFF#[blueprint]\r\nfn three() {}',
      'nodes/src/b/e.rs': '#[blueprint] fn größe() {}',
    });
    expect(faults).toEqual([]);
    expect(['one', 'two', 'three', 'größe'].map((name) => nodes.node(name)?.rust?.path)).toEqual([
      'my_nodes::a::inner::one',
      'my_nodes::a::other::r#last::two',
      'my_nodes::b::c::three',
      'my_nodes::b::d::größe',
    ]);
    expect(inputs).toContain('nodes/src/a/mod.rs');
  });

  test('follow default features, and allow one function for each platform', () => {
    const source = `
      #[cfg(feature = "b")] #[blueprint] fn on() {}
      #[cfg(any(test, all(unix, feature = "c")))] #[blueprint] fn off() {}
      #[cfg(unix)] #[blueprint] fn either() {}
      #[cfg(not(unix))] #[blueprint] fn either() {}`;
    const manifest = `${MANIFEST}[features]\ndefault = ["a"]\na = ["b"]\nb = []\nc = []`;
    const { library, faults } = read(source, { 'nodes/Cargo.toml': manifest });
    expect([library.nodes.map(([name]) => name), faults]).toEqual([['either', 'on'], []]);
  });
});

test.each([
  'fn g() { match x { (8.., _) | (_, 1..) => {} 9.. => {} } (_, *y) = h(&z[1..]); }',
  'fn g() { let S { a, #[cfg(unix)] b, c } = s; }',
  'fn g() { let x = try!(h()); S { a, .. } = s; let c = cr#"a"#; }',
  'pub struct S where i32: Copy; #[derive(Clone)] struct T<const N: usize>\nwhere\n[u8; N]: Sized,\n;',
  '// a struct S where x\nconst A: u8 = 1; struct B<T> where T: Copy { a: [T; 2] }',
  'macro_rules! m { ($a:ident, $) => { 1 }; }',
])('valid Rust that the grammar lacks is no syntax error: %s', (source) => {
  expect(node(`${source} #[blueprint] fn f() {}`).name).toBe('f');
});

test("the manual's examples are the nodes that it says they are", () => {
  const page = readFileSync(new URL('../../docs/guide/game-nodes.md', import.meta.url), 'utf8');
  const source = [...page.matchAll(/```rust\n(.*?)```/gs)].map((match) => match[1]).join('');
  const found = ['pack_arrows', 'try_buy', 'each_volley', 'chest_opened'].map((name) => node(source, name));
  expect(found.map(({ kind, template }) => template ?? kind)).toEqual(['pure', 'selector', 'callback', 'event']);
});

describe('types', () => {
  test('go through imports, globs and generic aliases', () => {
    const source = `
      mod a { pub use super::b::*; pub type Table<V, K = String> = std::collections::HashMap<K, V>; }
      mod b { pub use super::a::*; pub enum Kind { Low, High } pub const N: usize = 1_0; }
      use a::{Table as Map, *};
      #[blueprint] fn f(x: Map<Kind>, y: [u8; N], z: Option<&'static str>, v: glam::Vec3) {}`;
    expect(fields(node(source).params)).toEqual([
      'x: HashMap<String, Kind>',
      'y: [u8; 10]',
      'z: Option<String>',
      'v: Vec3',
    ]);
  });

  test('generic parameters keep their bounds, from `where` too', () => {
    const source = "#[blueprint] fn f<'a, T: Copy + 'a>(x: &'a T) where T: std::ops::Add<Output = T> {}";
    expect(node(source).generics).toEqual([{ name: 'T', bounds: ['Copy', 'Add'] }]);
  });

  test('a type that derives Copy is known to', () => {
    const { nodes } = read('#[derive(Clone, Copy)] pub struct Hp(i64); #[derive(Clone)] pub struct Xp(i64);');
    expect(['Hp', 'Xp'].map((name) => nodes.dataType(name)!.isCopy)).toEqual([true, false]);
  });

  test('an enum starts as the variant that its Default names', () => {
    const named = read('pub enum Kind { A, B(i64) } impl Default for Kind { fn default() -> Kind { Kind::B(3) } }');
    expect(named.nodes.dataType('Kind')).toMatchObject({
      defaultVariant: 1,
      variants: [{ shape: 'unit' }, { shape: 'tuple' }],
    });
  });

  test('that no node uses are left alone unless they are public and can travel', () => {
    const { library, faults } = read(
      'pub struct Open(i64); struct Shut(i64); pub struct Pool(std::fs::File); pub struct Vec3;',
    );
    expect([library.dataTypes.map(([name]) => name), faults]).toEqual([['Open'], []]);
  });
});

describe('templates', () => {
  const A = 'exec_output!("A")';
  test.each([
    [`if x > 0 { ${A}; } else { exec_output!("B") }`, 'selector'],
    [`match x { 0 => ${A}, _ => { log(); ${A}; } }`, 'selector'],
    [`for i in 0..x { if i == 3 { ${A}; return; } } exec_output!("B");`, 'selector'],
    [`loop { if done() { ${A}; break; } }`, 'selector'],
    [`if x > 0 { return ${A}; } log();`, 'selector'],
    [`${A}; Ok(x + 1)`, 'selector'],
    [`${A}; exec_output!("B");`, 'callback'],
    [`for _ in 0..x { ${A}; }`, 'callback'],
    [`for _ in 0..x { loop { ${A}; break; } }`, 'callback'],
    [`${A}; log();`, 'callback'],
    [`${A}; return log();`, 'callback'],
    [`if { ${A}; true } { log(); }`, 'callback'],
    [`let y = { ${A}; 1 };`, 'callback'],
    [`let _lock = lock(); ${A};`, 'callback'],
  ])('%s is a %s', (body, template) => {
    expect(node(`#[blueprint(type: NodeTypes::control_flow)] fn f(x: i64) { ${body} }`).template).toBe(template);
  });

  test('have a pin for each distinct label, and none for text that looks like one', () => {
    const body = `/* exec_output!("No") */ log("exec_output!(\\"No\\")"); exec_output!("B"); ${A}; exec_output!("B");`;
    expect(node(`#[blueprint(type: NodeTypes::control_flow)] fn f() { ${body} }`).execOutputs).toEqual(['B', 'A']);
  });
});

describe('faults are reported once, at their line', () => {
  const FLOW = '#[blueprint(type: NodeTypes::control_flow)]';
  test.each([
    ['E0202', '#[blueprint] fn f() {\nlet x = = 1; }', /unexpected/],
    ['E0202', '#[blueprint] fn f() {\nlog(1)', /ends too early/],
    ['E0203', '\nmod gone;', /no `nodes\/src\/gone.rs` or/],
    ['E0203', '\n#[path = "lib.rs"] mod again;', /includes itself/],
    ['E0204', '#[blueprint(type: NodeTypes::pure)]\nasync fn f() {}', /async/],
    ['E0204', '#[blueprint]\nunsafe fn f() {}', /unsafe/],
    ['E0204', '#[blueprint] fn f(\n(a, b): (i64, i64)) {}', /no plain name/],
    ['E0204', '#[blueprint] fn f(a: i64,\n_a: i64) {}', /two of its pins/],
    ['E0204', '#[blueprint] fn f<\nconst N: usize>() {}', /constant `N`/],
    ['E0204', '#[blueprint]\nfn f<T: Copy + Mul<f32>>(x: T) {}', /`T: Mul<f32>`/],
    ['E0204', 'struct S; impl S {\n#[blueprint] fn f(&self) {} }', /`f`.*method/],
    ['E0204', 'fn outer() {\n#[blueprint] fn f() {} }', /inside another function/],
    ['E0204', '\n#[blueprint] struct S;', /only a function/],
    ['E0204', 'macro_rules! m { () => {\n#[blueprint] fn f() {} } }', /inside a macro/],
    ['E0204', `${FLOW}\nfn f(cx: &mut Context) { loop { exec_output!("A"); } }`, /context/],
    ['E0204', `${FLOW}\nfn f<T>(x: T) -> T { exec_output!("A"); log(); x }`, /Option/],
    ['E0205', '#[blueprint] fn f(\nx: &mut Vec<i64>) {}', /in place/],
    ['E0205', '#[blueprint] fn f(\nx: impl Fn()) {}', /impl Fn/],
    ['E0205', 'use std::path::PathBuf; #[blueprint] fn f()\n-> PathBuf { todo!() }', /its result.*PathBuf/],
    ['E0205', '#[blueprint] fn f(\nx: other::Entity) {}', /other::Entity/],
    ['E0205', "struct S { s: &'static str } #[blueprint] fn f(\nx: S) {}", /field `s` of `S`/],
    ['E0205', 'struct S(Vec<S>); #[blueprint] fn f(\nx: S) {}', /its own type/],
    ['E0205', 'struct S<T>(T); #[blueprint] fn f(\nx: S<i64>) {}', /generic/],
    ['E0205', 'type L = Vec<L>; #[blueprint] fn f(\nx: L) {}', /not a type that wires carry/],
    ['E0206', '#[blueprint(\noutputs: "a: i64")] fn f() -> (i64, i64) { (1, 2) }', /names 1, but.*2 parts/],
    ['E0206', '#[blueprint(\ncategory: NAME)] fn f() {}', /string literal/],
    ['E0206', '#[blueprint(\nconversion: "i64")] fn f(x: i64) -> f64 { 0.0 }', /From -> To/],
    ['E0206', '\n#[bp_import(rand::Rng)] #[blueprint] fn f() {}', /`rand`.*Cargo.toml/],
    ['E0207', '#[blueprint(type: NodeTypes::pure)] fn f() {\nexec_output!("A"); }', /control_flow/],
    ['E0207', `${FLOW} fn f() { (0..3).for_each(|_|\nexec_output!("A")); }`, /closure/],
    ['E0207', `${FLOW} fn f() { twice!(\nexec_output!("A")); }`, /another macro/],
    ['E0207', `${FLOW} fn f() {\nexec_output!(LABEL); }`, /string literal/],
    ['E0207', 'macro_rules! m { () => {\nexec_output!("A") } }', /`m!`/],
    ['E0208', '#[blueprint]\nfn add() {}', /a standard node/],
    ['E0208', '#[blueprint] fn f() {} mod m {\n#[blueprint] fn f() {} }', /lib.rs:1/],
    ['E0208', 'struct S; mod m {\npub struct S; } #[blueprint] fn f(a: S, b: m::S) {}', /type `S`/],
    ['W0201', '#[blueprint(\ncatgory: "A")] fn f() {}', /`category`/],
    ['W0201', '#[blueprint(type:\nNodeTypes::Pure)] fn f() {}', /`pure`/],
  ])('%s: %s', (code, source, message) => {
    const { diagnostics } = read(source);
    expect(diagnostics).toMatchObject([
      { code, file: 'nodes/src/lib.rs', line: 2, message: expect.stringMatching(message) },
    ]);
  });

  test('a syntax error in a type is not reported again on the nodes that use it', () => {
    const { faults, nodes } = read('mod m; #[blueprint] fn f(x: m::S) {}', {
      'nodes/src/m.rs': 'pub struct S {\na: }',
    });
    expect(faults).toEqual(['E0202:2']);
    expect(nodes.node('f')!.unavailable).not.toBeNull();
  });

  test('and the other nodes still work', () => {
    const { nodes } = read('#[blueprint] unsafe fn bad() {} #[blueprint] fn good() {}');
    expect(nodes.node('bad')!.unavailable).toContain('nodes/src/lib.rs');
    expect(nodes.node('good')!.unavailable).toBeNull();
  });

  test.each([
    [{ 'nodes/Cargo.toml': undefined }, 1, /no Cargo.toml/],
    [{ 'nodes/Cargo.toml': '[package]\nname = ' }, 2, /TOML/],
    [{ 'nodes/Cargo.toml': '[workspace]' }, 1, /no package/],
    [{ 'nodes/Cargo.toml': '[package]\nname = "../x"' }, 1, /cargo accepts/],
    [{ 'nodes/Cargo.toml': `${MANIFEST}[dependencies]\nx.workspace = true` }, 1, /no workspace gives it `x`/],
    [{ 'nodes/src/lib.rs': undefined }, 1, /no library/],
  ])('E0201: %j', (files, line, message) => {
    expect(read('', files).diagnostics).toMatchObject([
      { code: 'E0201', line, message: expect.stringMatching(message) },
    ]);
  });
});

describe('the mirror', () => {
  test('keeps every line where it was', () => {
    const source = `use pulsar_std::{\n  blueprint,\n  NodeTypes,\n};\nmod m {\n#[blueprint(\n  type: NodeTypes::control_flow,\n)]\nfn f(s: S) {\n  exec_output!(\n"A");\n  first();\n}\nstruct S;\n}\nfn last() {}`;
    const { files, sources } = read(source).crates[0]!;
    const lineOf = (text: string, word: string) => text.split('\n').findIndex((line) => line.includes(word));
    for (const word of ['first()', 'last()'])
      expect(lineOf(files['nodes/my-nodes/src/lib.rs']!, word)).toBe(lineOf(source, word));
    expect(sources).toEqual({ 'nodes/my-nodes/src/lib.rs': 'nodes/src/lib.rs' });
  });

  test("carries the crate's dependencies, with paths from its own folder", () => {
    const manifest = `${MANIFEST}
      [dependencies]
      pulsar_macros = "1"
      pulsar_std = "1"
      serde = { workspace = true, features = ["derive"] }
      [target.'cfg(unix)'.dependencies]
      near = { path = "../near" }
      [dev-dependencies]
      checker = "1"`;
    const workspace = '[workspace.dependencies]\nserde = { version = "1", features = ["rc"] }';
    const files = { 'nodes/Cargo.toml': manifest, '../Cargo.toml': workspace };
    const toml = parse(read('fn f() { pulsar_std::add(1, 2); }', files).crates[0]!.files['nodes/my-nodes/Cargo.toml']!);
    expect(toml.dependencies).toEqual({
      pulsar_std: { version: '1' },
      serde: { version: '1', features: ['rc', 'derive'] },
      'pulsar-runtime': { path: '../../runtime' },
    });
    expect(toml.target).toEqual({ 'cfg(unix)': { dependencies: { near: { path: '../../../near' } } } });
    expect(toml['dev-dependencies']).toBeUndefined();
  });
});

test("a node's fingerprint follows its pins, and not its body, help or place", () => {
  const print = (source: string) => read(source).nodes.fingerprint('f');
  const original = print('#[blueprint] fn f(x: i64) {}');
  expect(print('\n/// Help.\n#[blueprint(category: "A")] fn f(x: i64) { log(x); }')).toBe(original);
  expect(print('#[blueprint] fn f(x: i32) {}')).not.toBe(original);
  expect(print('')).toBe('');
});
