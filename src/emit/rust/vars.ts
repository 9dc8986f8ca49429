import type { Variable } from '../../ir/program.ts';
import { constant, isRustDefault } from './constants.ts';
import type { ClassState } from './method.ts';
import { identifier, NameTable } from './names.ts';
import { GENERATED_NOTICE, stringLiteral } from './text.ts';
import { rustType } from './types.ts';

/** rustc recurses on a chain of method calls. */
const MAX_CHAIN_LENGTH = 64;

/** By `Variable.index`. A name that is already a field's keeps its spelling, whatever comes before it. */
export function fieldNames(variables: readonly Variable[]): string[] {
  const table = new NameTable();
  const wanted = variables.map(({ name, purpose, index }) =>
    purpose === null ? identifier(name) : `${purpose}_${index}`,
  );
  const exact = variables.map(({ name }, i) => (name === wanted[i] ? table.claim(name) : null));
  return exact.map((name, i) => name ?? table.claim(wanted[i]!));
}

/** A function that adds entries to the class's `ClassInfo`. */
export function describer(entries: readonly string[]): string {
  let body = '';
  for (let start = 0; start < entries.length; start += MAX_CHAIN_LENGTH) {
    const chain = `info${entries.slice(start, start + MAX_CHAIN_LENGTH).join('\n        ')}`;
    body += start + MAX_CHAIN_LENGTH < entries.length ? `    let info = ${chain};\n` : `    ${chain}\n`;
  }
  return `\npub(super) fn describe(info: ClassInfo) -> ClassInfo {\n${body || '    info\n'}}\n`;
}

/** `vars/mod.rs`: an instance's state. */
export function emitVars({ program: { variables }, fields, dataTypes }: ClassState): string {
  const derivesDefault = variables.every(({ type, initial }) => isRustDefault(type, initial));
  let declarations = '';
  let initials = '';
  const entries: string[] = [];
  for (const { index, id, name, type, initial, purpose } of variables) {
    declarations += `    pub ${fields[index]}: ${rustType(type, dataTypes)},\n`;
    if (!derivesDefault)
      initials += `            ${fields[index]}: ${constant(type, initial, dataTypes, 'inferred')},\n`;
    if (purpose !== null) continue;
    entries.push(
      `.variable(${stringLiteral(id)}, ${stringLiteral(name)}, ${stringLiteral(type.text)}, VariableKind::Declared)`,
    );
  }
  const defaults = `
impl Default for Vars {
    fn default() -> Self {
        Self {
${initials}        }
    }
}
`;
  return `${GENERATED_NOTICE}
use pulsar_runtime::prelude::*;

/// The class's variables, then the state of its flow nodes.
${derivesDefault ? '#[derive(Default)]\n' : ''}pub struct Vars {${declarations && '\n'}${declarations}}
${derivesDefault ? '' : defaults}${describer(entries)}`;
}
