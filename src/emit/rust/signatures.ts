import type { Local } from '../../ir/program.ts';
import { defaultValue, localName } from './locals.ts';
import type { Binding, ClassState, Method } from './method.ts';
import { indent } from './text.ts';
import { rustType } from './types.ts';

/** The depth of a method's own statements, inside its `impl`. */
export const BODY_DEPTH = 2;

/** Clippy's limit, `self` included. */
const MAX_PARAMETERS = 7;

export interface Signature {
  readonly name: string;
  /** The text of its doc comment, already escaped. */
  readonly doc: string;
  /** All that comes before `fn`. */
  readonly qualifiers: string;
  /** Those after the context and the stack. */
  readonly parameters: readonly Binding[];
  /** Statements that must run before all others. */
  readonly opening: string;
}

/** A trait object, and no type parameter, so that the class is compiled in its own crate and not again in the game's. */
export function contextType(owner: ClassState): string {
  return owner.callsHost ? 'Context<dyn GameHost>' : 'Context';
}

/** The definition of a method whose statements are all written. */
export function defineMethod(method: Method, { name, doc, qualifiers, parameters, opening }: Signature): string {
  const { owner } = method;
  const { waits } = method.body;
  const pad = indent(BODY_DEPTH);
  let prologue = opening;
  if (waits && method.localsMentions > 0) {
    prologue = `${pad}let locals = current(&mut stack.${method.scope.stackField});\n${prologue}`;
    method.usesStack = true;
    method.body.usesLocals = true;
  }
  if (method.usesEntity) prologue += `${pad}let this = cx.entity();\n`;
  if (method.usesTime) prologue += `${pad}let now = cx.now();\n`;
  const allowed = method.usesDeprecated ? ['deprecated'] : [];
  if (method.declared !== null) prologue += declarations(method, method.declared, allowed);

  const usesContext = method.usesContext || method.usesEntity || method.usesTime;
  let list = `&mut self, ${usesContext ? 'cx' : '_cx'}: &mut ${contextType(owner)}`;
  if (waits) list += method.usesStack ? ', stack: &mut Stack' : ', _stack: &mut Stack';
  for (const parameter of parameters) list += `, ${parameter.name}: ${parameter.type}`;
  if (parameters.length + (waits ? 3 : 2) > MAX_PARAMETERS) allowed.push('clippy::too_many_arguments');

  const attribute = allowed.length === 0 ? '' : `    #[allow(${allowed.join(', ')})]\n`;
  const head = `fn ${name}(${list}) -> Fallible<${waits ? 'Flow' : '()'}>`;
  const ending = waits ? '' : `${pad}Ok(())\n`;
  return `\n    /// ${doc}\n${attribute}    ${qualifiers}${head} {\n${method.entry}${prologue}${method.text}${ending}    }\n`;
}

/**
 * Declares the outputs that can be read where their node may not have run, with their defaults. The graph may never
 * read a default, so the lint for that is added to `allowed`.
 */
function declarations(method: Method, declared: ReadonlySet<Local>, allowed: string[]): string {
  const { owner, scope } = method;
  let text = '';
  let isMutable = false;
  for (const local of declared) {
    if (scope.homes[local.index] === method) continue;
    const assigned = scope.assigned[local.index] === true;
    isMutable ||= assigned;
    const binding = `${assigned ? 'mut ' : ''}${localName(scope, local)}: ${rustType(local.type, owner.dataTypes)}`;
    text += `${indent(BODY_DEPTH)}let ${binding} = ${defaultValue(owner, local.type)};\n`;
  }
  if (isMutable) allowed.push('unused_assignments');
  return text;
}
