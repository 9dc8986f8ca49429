import { execa } from 'execa';
import { expect, test } from 'vitest';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { MARK_BODY, MARK_CLOSE, MARK_OPEN } from '../../src/emit/rust/marks.ts';
import { wrapLines } from '../../src/emit/rust/wrap-lines.ts';
import { CASES } from './cases.ts';

const name = (letter: string, length = 44) => letter.repeat(length);
const [a, b, c] = [name('a'), name('b'), name('c')];

test.each([
  `call(${a}, "${b}, ) {", ${c})?;`,
  `let ${a} = call(${b}, ${name('c', 30)});`,
  `let x = ${a} + ${b} * ${c};`,
  `let x = ${a}.wrapping_add(${b}).wrapping_mul(${c});`,
  `if ${a} < 1 && ${b} || ${c} {\n        go();\n    }`,
  `let x = !(${a} && ${b} && ${c});`,
  `let x = if ${a} { ${b} } else { ${c} };`,
  `push(Frame::Delay { ${a}, ${b}, ${c} });`,
  `return Ok(Some(make::<A, B>(${a}, ${b}, ${c})));`,
  `let x = vec![${Array.from({ length: 60 }, (_, index) => index * 7).join(', ')}];`,
  `let x = [${a}, ${b}, ${c}];`,
])('breaks as rustfmt does: %#', async (statement) => {
  const text = `fn f() {\n    ${statement}\n}\n\npub(crate) fn g(${a}: i64, ${b}: Map<A, B>, ${c}: i64) -> Flow {\n    go()\n}\n`;
  const config = 'max_width=120,use_small_heuristics=Max';
  const { stdout } = await execa('rustfmt', ['--edition=2024', `--config=${config}`], {
    input: text,
    stripFinalNewline: false,
  });
  expect(wrapLines(text)).toBe(stdout);
});

test('leaves alone what a comma would break', () => {
  const text = `    pub(crate) fn ${a}${b}${c}() {\n    let x = list[${a}${b}${c}];\n    let y = [${a}${b}${c}; 4];\n`;
  expect(wrapLines(text)).not.toContain(',');
});

test('marks change no break, and stay around their text', () => {
  const marked = (text: string) => `${MARK_OPEN}7${MARK_BODY}${text}${MARK_CLOSE}`;
  const lineOf = (mark: (text: string) => string) => `    ${mark(`call(${mark(a)}, ${mark(b)}, ${mark(c)})`)};\n`;
  const expected = wrapLines(lineOf((text) => text))
    .replace(/call.*\)/s, marked)
    .replace(/[abc]{44}/g, marked);
  expect(wrapLines(lineOf(marked))).toBe(expected);
});

test('a generated line is long only for one piece of text, a name or a comment', () => {
  const files = CASES.flatMap(({ name, text }) => Object.values(compileSource(text, { name, target: 'rust' }).files));
  const lines = files.flatMap((text) => text.split('\n'));
  expect(lines.filter((line) => line.replace(/"(?:[^"\\]|\\.)*"|\/\/.*|\w{40,}/g, '').length > 120)).toEqual([]);
});
