import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isObject, type JsonObject } from '../../graph/json-file.ts';
import { systemReason, UsageError } from '../../platform/errors.ts';
import { TRACE_FORMAT, TRACE_VERSION, type Trace } from '../../run/trace-format.ts';

/** Throws a `UsageError` unless the page can rely on every field. */
export function readTrace(file: string): Trace {
  let saved: unknown;
  try {
    saved = JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new UsageError(`Cannot read the trace ${file}: ${systemReason(error)}.`);
  }
  const refuse = (reason: string): never => {
    throw new UsageError(`${file} ${reason}. Record one with \`pulsar run --trace\` or \`pulsar test --trace\`.`);
  };
  if (!isObject(saved) || saved.format !== TRACE_FORMAT) return refuse('is not a trace');
  if (saved.version !== TRACE_VERSION)
    refuse(`is a trace of version ${saved.version}, and this pulsar reads version ${TRACE_VERSION}`);
  const { instances, nodes, steps } = saved;
  const isPlace = (place: unknown, list: unknown): boolean =>
    typeof place === 'number' && (list as unknown[])[place] !== undefined;
  const isStep = (step: JsonObject): boolean => {
    if (typeof step.frame !== 'number') return false;
    if (step.kind === 'print' || step.kind === 'log') return hasTexts(step, 'text');
    if (!isPlace(step.instance, instances)) return false;
    if (step.kind === 'error') return hasTexts(step, 'text') && (step.node === null || isPlace(step.node, nodes));
    if (step.kind === 'variables') return isObject(step.values);
    return (step.kind === 'enter' || step.kind === 'exit') && isObject(step.values) && isPlace(step.node, nodes);
  };
  const isNode = (node: JsonObject): boolean =>
    hasTexts(node, 'class', 'graph', 'node', 'nodeType') &&
    isListOf(node.calls, (call) => hasTexts(call, 'graph', 'node'));
  const isWhole =
    isListOf(instances, (instance) => hasTexts(instance, 'name', 'class')) &&
    isListOf(nodes, isNode) &&
    isListOf(steps, isStep);
  return isWhole ? (saved as unknown as Trace) : refuse('is a damaged trace');
}

/** The project that a trace was recorded in, if the file is still where it was written. */
export function rootOfTrace(file: string): string | undefined {
  return /^(.+)[\\/]\.pulsar-cache[\\/]traces[\\/]/s.exec(resolve(file))?.[1];
}

function isListOf(list: unknown, test: (item: JsonObject) => boolean): boolean {
  return Array.isArray(list) && list.every((item) => isObject(item) && test(item));
}

function hasTexts(saved: JsonObject, ...keys: string[]): boolean {
  return keys.every((key) => typeof saved[key] === 'string');
}
