import { findInType, makeType, type Type, UNIT } from '../../graph/types.ts';
import type { NodeMetadata } from '../library/metadata.ts';
import { appendAfter, makeReachable, oneLine, removeAttribute } from './item-edits.ts';
import type { Item } from './modules.ts';
import type { NodeFunction } from './node-function.ts';
import { childrenOf, partAfter, partsOf } from './source-file.ts';
import type { Template } from './template.ts';
import { isBorrow, isGlam, isUnsized, ownedType, RUNTIME, type RustSpeller } from './wire-types.ts';

/*
 * Generated code calls a game's function directly if it can, and otherwise through an adapter that is added beside it.
 *
 * A template keeps its body, its parameters and its return type, so `return` and `?` mean what they meant. It gains one
 * parameter, a closure, which each `exec_output!` calls. The adapter's closure records the output (a selector), or runs
 * its chain (a callback). If a chain fails, the template returns at once, with a value that nobody reads.
 */

/** Makes the function callable from generated code. Gives the node as the compiler is to see it. */
export function exposeFunction(read: NodeFunction, template: Template, speller: RustSpeller): NodeMetadata {
  const { item, node } = read;
  const exposed: NodeMetadata = {
    ...node,
    params: node.params.map(({ name, type }) => ({ name, type: exposedParameter(type) })),
    returns: ownedType(node.returns),
    outputs: node.outputs.map(({ name, type }) => ({ name, type: ownedType(type) })),
    conversion: node.conversion && {
      ...node.conversion,
      from: ownedType(node.conversion.from),
      to: ownedType(node.conversion.to),
    },
  };
  const isRewritten = node.kind === 'control_flow' && node.template === null;
  const isAdapted = exposed.returns !== node.returns || node.params.some(({ type }) => exposedParameter(type) !== type);
  const target = read.wasmSafe ? '' : '#[cfg(not(target_arch = "wasm32"))] ';
  if (target) item.file.insert(item.node.from, target);
  makeReachable(item);
  // The graph gets the warning, so the generated code need not.
  for (const attribute of item.attributes) if (attribute.name === 'deprecated') removeAttribute(item.file, attribute);
  if (!isRewritten && !isAdapted && !node.waits) return exposed;

  const name = unusedName(item, `${item.name}_node`);
  if (node.waits) {
    const params = node.params.map((param) => ({ name: param.name, type: ownedType(param.type) }));
    const started = {
      ...exposed,
      params,
      rust: { path: `${item.module.path}::${name}`, takesContext: true, feature: null },
    };
    appendAfter(item, target + starterText(read, started, name, speller));
    return started;
  }
  const adapted: NodeMetadata = {
    ...exposed,
    template: isRewritten ? (template.firesLast ? 'selector' : 'callback') : node.template,
    execOutputs: isRewritten ? template.labels : node.execOutputs,
    rust: node.rust && { ...node.rust, path: `${item.module.path}::${name}` },
  };
  const callee = isRewritten ? rewriteTemplate(read, template, target, speller) : functionName(item);
  appendAfter(item, target + adapterText(read, adapted, name, callee, speller));
  return adapted;
}

/** Whether a callback template can make up the result that it returns when a chain fails. */
export function hasStandInResult({ returns, fails, generics }: NodeMetadata): boolean {
  const lacksDefault = (type: Type): boolean => {
    if (type.kind === 'generic') return !generics.find(({ name }) => name === type.name)?.bounds.includes('Default');
    if (isBorrow(type)) return !type.args.some(isUnsized);
    if (type.kind === 'result') return type.args.slice(1).some(lacksDefault);
    return ['tuple', 'array', 'pointer'].includes(type.kind) && type.args.some(lacksDefault);
  };
  return fails || !lacksDefault(returns);
}

const needsAdapting = (type: Type): boolean => !!findInType(type, (part) => isBorrow(part) || isGlam(part));

function exposedParameter(type: Type): Type {
  if (!isBorrow(type)) return ownedType(type);
  if (!type.args.some(needsAdapting)) return type;
  const owned = ownedType(type);
  return makeType('pointer', '&', [owned.kind === 'list' ? makeType('list', '[]', owned.args) : owned]);
}

function functionName({ file, nameNode }: Item): string {
  return file.textOf(nameNode);
}

/** A name that the file does not hold, and so cannot capture or be captured. */
function unusedName({ file }: Item, wanted: string): string {
  let name = wanted;
  while (new RegExp(`\\b${name}\\b`).test(file.text)) name += '_';
  return name;
}

function turbofish({ generics }: NodeMetadata): string {
  return generics.length === 0 ? '' : `::<${generics.map(({ name }) => name).join(', ')}>`;
}

function signatureText({ file, node }: Item, name: string, params: readonly string[], returns: string): string {
  const generics = oneLine(file, node.getChild('TypeParamList'));
  const clause = oneLine(file, node.getChild('WhereClause'));
  return `pub fn ${name}${generics}(${params.join(', ')})${returns && ` -> ${returns}`}${clause && ` ${clause}`}`;
}

/** Gives the template's new name. Its old one goes to a function for other Rust code, which fires nothing. */
function rewriteTemplate(read: NodeFunction, template: Template, target: string, speller: RustSpeller): string {
  const { item, node } = read;
  const { file } = item;
  const name = unusedName(item, `${item.name}_template`);
  const fire = unusedName(item, 'fire_output');
  const list = item.node.getChild('ParamList')!;
  const separator = /^[(,]$/.test(childrenOf(list).at(-2)?.name ?? '') ? '' : ', ';
  file.replace(item.nameNode, name);
  file.insert(list.to - 1, `${separator}mut ${fire}: impl FnMut(usize) -> bool`);
  const constant = item.node.getChild('const');
  if (constant) file.replace(constant, '');

  const standIn = node.fails
    ? `::std::result::Result::Err(${RUNTIME}::Fault::new(""))`
    : speller.defaultValue(node.returns);
  for (const { call, output } of template.sites) {
    const fired = `${fire}(${output})`;
    file.replace(call, template.firesLast ? `{ ${fired}; }` : `{ if !${fired} { return ${standIn}; } }`);
  }

  const types = partsOf(list).flatMap((parameter) => partAfter(parameter, ':') ?? []);
  const params = types.map((type, index) => `input_${index}: ${oneLine(file, type)}`);
  const args = [...types.map((_, index) => `input_${index}`), '|_| true'];
  const signature = signatureText(item, functionName(item), params, oneLine(file, read.returnSyntax));
  appendAfter(item, `${target}${signature} {\n    ${name}${turbofish(node)}(${args.join(', ')})\n}`);
  return name;
}

function adapterText(
  { item, node }: NodeFunction,
  adapted: NodeMetadata,
  name: string,
  callee: string,
  speller: RustSpeller,
): string {
  const params = adapted.params.map(({ type }, index) => `input_${index}: ${speller.type(type)}`);
  const args = node.params.map(({ type }, index) => {
    if (adapted.params[index]?.type === type) return `input_${index}`;
    return fromOwned(isBorrow(type) ? `input_${index}` : `(&input_${index})`, type);
  });
  if (node.rust?.takesContext) {
    params.unshift(`context: &mut ${RUNTIME}::Context`);
    args.unshift('context');
  }
  const call = (...last: string[]): string => `self::${callee}${turbofish(node)}(${[...args, ...last].join(', ')})`;
  const unwrap = node.fails ? '?' : '';
  let returns = speller.type(adapted.returns);
  let result = toOwned('result', node.returns, speller);
  let steps = [`let result = ${call()}${unwrap};`];
  if (adapted.template === 'callback') {
    params.push(`run: &mut dyn FnMut(usize) -> ${RUNTIME}::Fallible<()>`);
    steps = [
      'let mut outcome = ::std::result::Result::Ok(());',
      `let result = ${call('|output| { outcome = run(output); outcome.is_ok() }')};`,
      'outcome?;',
      ...(node.fails ? ['let result = result?;'] : []),
    ];
  } else if (adapted.template === 'selector') {
    const isBare = adapted.returns === UNIT;
    const record = '|output| { fired = ::std::option::Option::Some(output); true }';
    steps = node.template
      ? [`let ${isBare ? 'fired' : '(fired, result)'} = ${call()}${unwrap};`]
      : ['let mut fired = ::std::option::Option::None;', `let result = ${call(record)}${unwrap};`];
    returns = isBare ? '::std::option::Option<usize>' : `(::std::option::Option<usize>, ${returns})`;
    result = isBare ? 'fired' : `(fired, ${result})`;
  }
  if (node.fails || adapted.template === 'callback') {
    returns = `${RUNTIME}::Fallible<${returns}>`;
    result = `::std::result::Result::Ok(${result})`;
  }
  return `#[inline]\n${signatureText(item, name, params, returns)} {\n    ${[...steps, result].join('\n    ')}\n}`;
}

/** An async function outlives the call that starts it, so its future owns the inputs, and lends it those that it borrows. */
function starterText({ item, node }: NodeFunction, started: NodeMetadata, name: string, speller: RustSpeller): string {
  const params = started.params.map(({ type }, index) => `input_${index}: ${speller.type(type)}`);
  const values = started.params.map((_, index) => `${RUNTIME}::wire_value(Clone::clone(&input_${index}))`);
  const args = node.params.map(({ type }, index) =>
    needsAdapting(type) ? fromOwned(`(&input_${index})`, type) : `input_${index}`,
  );
  return `${signatureText(item, name, [`context: &mut ${RUNTIME}::Context`, ...params], '')} {
    ${RUNTIME}::start_task(context, ${stringLiteral(node.name)}, &[${values.join(', ')}], async move {
        let result = self::${functionName(item)}(${args.join(', ')}).await${node.fails ? '?' : ''};
        ::std::result::Result::Ok(${RUNTIME}::wire_value(${toOwned('result', node.returns, speller)}))
    });
}`;
}

/** A node's name is ordinary text, for which JSON's escapes are also Rust's. */
const stringLiteral = JSON.stringify;

const isMatrix = (type: Type): boolean => ownedType(type).name === 'Mat4';

/** An expression of the declared type, from a reference to its owned form. */
function fromOwned(reference: string, type: Type): string {
  const [first, second] = type.args as [Type, Type];
  const each = (inner: Type): string => `|part| ${fromOwned('part', inner)}`;
  if (!needsAdapting(type)) return `Clone::clone(${reference})`;
  if (isGlam(type)) return `::${type.name}::from_${isMatrix(type) ? 'cols_array(&' : 'array('}${reference}.to_array())`;
  if (isBorrow(type)) {
    if (needsAdapting(first)) return `&${fromOwned(reference, first)}`;
    return isUnsized(first) ? `&${reference}[..]` : reference;
  }
  if (type.kind === 'tuple') {
    return `(${type.args.map((part, index) => fromOwned(`(&${reference}.${index})`, part)).join(', ')},)`;
  }
  if (type.kind === 'option') return `${reference}.as_ref().map(${each(first)})`;
  if (type.kind === 'result') return `${reference}.as_ref().map(${each(first)}).map_err(${each(second)})`;
  if (type.kind === 'array') return `${reference}.each_ref().map(${each(first)})`;
  return `${reference}.iter().map(${each(first)}).collect::<::std::vec::Vec<_>>()`;
}

/** The owned form of an expression of the declared type. */
function toOwned(value: string, type: Type, speller: RustSpeller): string {
  const [first, second] = type.args as [Type, Type];
  const each = (inner: Type): string => `|part| ${toOwned('part', inner, speller)}`;
  if (!needsAdapting(type)) return value;
  if (isGlam(type)) {
    return `${speller.type(ownedType(type))}::from_array(${value}.${isMatrix(type) ? 'to_cols_array' : 'to_array'}())`;
  }
  if (isBorrow(type)) return toOwned(`::std::borrow::ToOwned::to_owned(${value})`, first, speller);
  if (type.kind === 'tuple') {
    const parts = type.args.map((part, index) => toOwned(`parts.${index}`, part, speller));
    return `{ let parts = ${value}; (${parts.join(', ')},) }`;
  }
  if (type.kind === 'option' || type.kind === 'array') return `${value}.map(${each(first)})`;
  if (type.kind === 'result') return `${value}.map(${each(first)}).map_err(${each(second)})`;
  return `${value}.into_iter().map(${each(first)}).collect::<::std::vec::Vec<_>>()`;
}
