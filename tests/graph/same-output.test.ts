import { describe, expect, test } from 'vitest';
import { compileSource, standaloneEnvironment } from '../../src/compiler/compile-source.ts';
import { hasErrors } from '../../src/diagnostics/diagnostic.ts';
import { emitBytecode } from '../../src/emit/bytecode/emit.ts';
import { emitRustClass } from '../../src/emit/rust/index.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { DEFAULT_COMPILE_OPTIONS } from '../../src/passes/environment.ts';
import { compileProgram } from '../../src/passes/pipeline.ts';
import { sharedClasses } from '../support/shared.ts';
import { FORMS, parseKeepingNumbers, RESAVES, type SavedClass, sampleClass } from './saved-forms.ts';

function outputs({ text, vars }: SavedClass, name = 'Sample') {
  const read = readDocument(text, {
    name,
    file: 'a',
    vars: vars === undefined ? undefined : { file: 'b', text: vars },
  });
  const { program, diagnostics } = compileProgram(read.document!, standaloneEnvironment(), DEFAULT_COMPILE_OPTIONS);
  return {
    bytecode: program && emitBytecode(program),
    rust: program && emitRustClass(program).files,
    codes: [...read.diagnostics, ...diagnostics].map(({ code }) => code).sort(),
  };
}

describe.each(FORMS)('$name', ({ features, write }) => {
  const original = sampleClass(features);

  test.each(Object.entries(RESAVES))('gives the same bytes, %s', (_, resave) => {
    const expected = outputs({ text: original });
    expect(expected.codes).toEqual([]);
    const count = JSON.parse(expected.bytecode!).variables[0];
    expect(Buffer.from(count.default_value).readBigInt64LE()).toBe(9007199254740993n);
    const { text, vars } = write(parseKeepingNumbers(original));
    expect(outputs({ text: resave(text), vars: vars && resave(vars) })).toEqual(expected);
  });
});

const current = [
  ...sharedClasses('corpus/basics'),
  ...sharedClasses('corpus/advanced'),
  ...sharedClasses('cases/valid'),
];

test.skipIf(current.length === 0)("the engine's own classes give the same bytes in each editor form", () => {
  for (const { name, text } of current) {
    const expected = outputs({ text }, name);
    const saved = parseKeepingNumbers(text.slice(text.search(/^\{/m)));
    for (const form of FORMS.filter(({ features }) => features.events)) {
      const rewritten = RESAVES['keys reversed']!(form.write(saved).text);
      expect(outputs({ text: rewritten }, name), `${name}: ${form.name}`).toEqual(expected);
    }
  }
});

const older = sharedClasses('corpus/older');

test.skipIf(older.length === 0)('older saves build, or their errors name the nodes and pins that are gone', () => {
  for (const { name, text } of older) {
    const { files, diagnostics } = compileSource(text, { name, target: 'bytecode' });
    expect(hasErrors(diagnostics) || Object.keys(files).length > 0).toBe(true);
    for (const { severity, pass, node, line } of diagnostics) {
      expect(pass).not.toBe('reading');
      if (severity === 'error') expect({ node, line }).toEqual({ node: expect.any(String), line: expect.any(Number) });
    }
  }
});
