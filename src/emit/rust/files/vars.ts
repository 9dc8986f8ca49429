import type { Variable } from '../../../ir/program.ts';
import { constant, isRustDefault } from '../constants.ts';
import type { ClassState } from '../method.ts';
import { identifier, NameTable, nodeTag } from '../names.ts';
import { GENERATED_NOTICE, stringLiteral } from '../text.ts';
import { rustType } from '../types.ts';

/** rustc recurses along a chain of method calls, so a very long one would overflow its stack. */
const MAX_CHAIN_LENGTH = 64;

/** By `Variable.index`. A variable whose name is a valid field's name has the first claim to it. */
export function fieldNames(variables: readonly Variable[]): string[] {
  const table = new NameTable();
  const claims = variables.map(({ name, purpose, origin }) => {
    const wanted =
      purpose && origin ? `${purpose}_${nodeTag(origin)}` : identifier(purpose ? `${purpose} ${name}` : name);
    return { wanted, exact: name === wanted ? table.claim(name) : null };
  });
  return claims.map(({ wanted, exact }) => exact ?? table.claim(wanted));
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
export function emitVars({ program: { variables }, fieldName, dataTypes }: ClassState): string {
  const derivesDefault = variables.every(({ type, initial }) => isRustDefault(type, initial));
  let declarations = '';
  let initials = '';
  const entries: string[] = [];
  for (const variable of variables) {
    const { id, name, type, initial, purpose } = variable;
    declarations += `    pub ${fieldName(variable)}: ${rustType(type, dataTypes)},\n`;
    if (!derivesDefault)
      initials += `            ${fieldName(variable)}: ${constant(type, initial, dataTypes, 'inferred')},\n`;
    const kind = purpose === null ? 'Declared' : purpose.endsWith('_active') ? 'Active' : 'Hidden';
    entries.push(
      `.variable(${stringLiteral(id)}, ${stringLiteral(name)}, ${stringLiteral(type.text)}, VariableKind::${kind})`,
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
