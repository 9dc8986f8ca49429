import { substitute, type Type } from '../../../graph/types.ts';
import type { Apply, Call, Callback, Expression, Origin } from '../../../ir/program.ts';
import type { NodeMetadata } from '../../../nodes/library/metadata.ts';
import { constant, elements } from '../constants.ts';
import { derivedValue } from '../data.ts';
import type { Method } from '../method.ts';
import { gamePath, hostMethodName } from '../names.ts';
import { stringLiteral } from '../text.ts';
import { borrowedType, declaredType, differsFromWire, rustType } from '../types.ts';
import { borrow, operand, stringSlice, value } from './operands.ts';
import { PREFIX } from './operators.ts';

/** How a wire value reaches one parameter. */
interface Parameter {
  readonly name: string;
  /** `str` and `slice` are borrows that a literal can fill without an allocation. */
  readonly passing: 'owned' | 'borrowed' | 'str' | 'slice';
  /** The declared type, less any borrow, if it is not the wire type. */
  readonly boundary: Type | null;
}

/** All that can be worked out once for a node type. */
interface CallPlan {
  readonly callee: string;
  readonly parameters: readonly Parameter[];
  readonly takesContext: boolean;
  readonly fails: boolean;
  /** What surrounds the function's result to make it a wire value. */
  readonly beforeResult: string;
  readonly afterResult: string;
}

type NodeUse = Apply | Call | Callback;

const RUNTIME_PREFIX = 'pulsar_runtime::';

const plans = new WeakMap<NodeMetadata, CallPlan>();

export function planOf(node: NodeMetadata): CallPlan {
  return plans.getOrInsertComputed(node, node.provider === 'host' ? planHostCall : planNodeCall);
}

function planHostCall(node: NodeMetadata): CallPlan {
  return {
    callee: `cx.host.${hostMethodName(node)}`,
    parameters: node.params.map(({ name, type }) => ({
      name,
      passing: type.runtime.kind === 'string' ? 'str' : 'owned',
      boundary: null,
    })),
    takesContext: false,
    fails: true,
    beforeResult: '',
    afterResult: '',
  };
}

function planNodeCall(node: NodeMetadata): CallPlan {
  if (node.rust === null) throw new Error(`The node ${node.name} has no function to call.`);
  const { path, takesContext } = node.rust;
  const { returns } = node;
  const widens = returns.kind === 'float' && returns.name === 'f32';
  return {
    callee: path.startsWith(RUNTIME_PREFIX) ? path.slice(RUNTIME_PREFIX.length) : gamePath(path),
    parameters: node.params.map(({ name, type }) => planParameter(name, type)),
    takesContext,
    fails: node.fails || node.template === 'callback',
    beforeResult: widens ? 'f64::from(' : '',
    afterResult: widens ? ')' : toWire(returns),
  };
}

function toWire(returns: Type): string {
  const borrowed = borrowedType(returns);
  if (borrowed) return `.to_owned()${toWire(borrowed)}`;
  return differsFromWire(returns) ? '.into_wire()' : '';
}

function planParameter(name: string, type: Type): Parameter {
  const target = borrowedType(type);
  if (!target) return { name, passing: 'owned', boundary: differsFromWire(type) ? type : null };
  if (differsFromWire(target)) return { name, passing: 'borrowed', boundary: target };
  const passing = target.name === 'str' ? 'str' : target.name === '[]' ? 'slice' : 'borrowed';
  return { name, passing, boundary: null };
}

/** Ends the invocation with this node named, if the `Fallible` before it failed. */
export function orFail(origin: Origin): string {
  return `.at(${stringLiteral(origin.id)})?`;
}

function fitsInt(literal: number, typeName: string): boolean {
  const bits = Math.min(Number(typeName.slice(1)) || 32, 53);
  return typeName[0] === 'u' ? literal >= 0 && literal < 2 ** bits : Math.abs(literal) < 2 ** (bits - 1);
}

function fromWire(method: Method, use: NodeUse, declared: Type, argument: Expression): string {
  const { dataTypes } = method.owner;
  if (argument.kind === 'literal') {
    const fits = declared.kind === 'int' && fitsInt(Number(argument.value), declared.name);
    if (fits || declared.kind === 'float') return constant(declared, argument.value, dataTypes, 'declared');
  }
  if (declared.kind === 'float') return `${operand(method, argument, PREFIX)} as f32`;
  method.conversions++;
  const { generics } = use.node;
  const closed = substitute(
    declared,
    (hole) => use.typeArgs[generics.findIndex(({ name }) => name === hole.name)] ?? hole,
  );
  const type = declaredType(closed, dataTypes);
  const path = declared.args.length === 0 ? type : `<${type}>`;
  return `${path}::from_wire(${value(method, argument)})${orFail(use.origin)}`;
}

/** An argument as a value of its own, which borrows nothing from the instance. */
export function ownedArgument(method: Method, use: NodeUse, parameter: Parameter, argument: Expression): string {
  return parameter.boundary === null ? value(method, argument) : fromWire(method, use, parameter.boundary, argument);
}

export function passArgument(method: Method, use: NodeUse, parameter: Parameter, argument: Expression): string {
  const { passing, boundary } = parameter;
  if (passing === 'owned') return ownedArgument(method, use, parameter, argument);
  if (passing === 'str') return stringSlice(method, argument);
  if (boundary !== null) {
    const converted = fromWire(method, use, boundary, argument);
    return boundary.kind === 'float' ? `&(${converted})` : `&${converted}`;
  }
  if (argument.kind !== 'literal' || passing === 'borrowed') return borrow(method, argument);
  return `&[${elements(argument.type, argument.value, method.owner.dataTypes, 'inferred')}]`;
}

/** The function, with its type arguments. */
export function calleeOf(method: Method, use: NodeUse, plan: CallPlan): string {
  const { node, typeArgs } = use;
  if (node.deprecated !== null) method.usesDeprecated = true;
  if (plan.takesContext || node.provider === 'host') method.usesContext = true;
  return plan.callee + turbofish(method, typeArgs);
}

function turbofish({ owner }: Method, typeArgs: readonly Type[]): string {
  return typeArgs.length === 0 ? '' : `::<${typeArgs.map((type) => rustType(type, owner.dataTypes)).join(', ')}>`;
}

export function argumentAt(
  { args, origin }: { args: readonly Expression[]; origin: Origin },
  index: number,
): Expression {
  const argument = args[index];
  if (!argument) throw new Error(`Node ${origin.id} has too few arguments.`);
  return argument;
}

/** The bare call, with nothing done about its result. */
export function invocation(method: Method, use: NodeUse, plan: CallPlan): string {
  const { marks } = method.owner;
  const args = plan.parameters.map((parameter, i) => {
    const argument = passArgument(method, use, parameter, argumentAt(use, i));
    return marks === null ? argument : marks.wrap(argument, use.origin, parameter.name);
  });
  if (use.node.derived) return derivedValue(use.node.derived, args, turbofish(method, use.typeArgs));
  return `${calleeOf(method, use, plan)}(${(plan.takesContext ? ['cx', ...args] : args).join(', ')})`;
}

export function applyNode(method: Method, apply: Apply): string {
  const plan = planOf(apply.node);
  return plan.beforeResult + invocation(method, apply, plan) + plan.afterResult;
}
