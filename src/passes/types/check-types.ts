import {
  badLiteral,
  barePlaceholder,
  coercionRefused,
  fractionCut,
  lossyCoercion,
  typeMismatch,
} from '../../diagnostics/catalogue/passes.ts';
import { diagnose } from '../../diagnostics/diagnostic.ts';
import type { SavedDefault } from '../../graph/model.ts';
import { BOOL, FLOAT, INT, STRING, type Type } from '../../graph/types.ts';
import { literal } from '../../ir/construct.ts';
import type { Literal } from '../../ir/program.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatGraph, FlatNode, Port, Wire } from '../flat-graph.ts';
import { otherNames } from '../saved-pins.ts';
import type { CoercionRegistry } from './coercions.ts';
import { inferGenerics } from './infer-generics.ts';
import { propertyOf, readLiteral } from './literals.ts';

/** Checks every data wire and literal. Afterwards each input is a wire, a literal of its type, or nothing. */
export class TypeChecker {
  private readonly context: ClassContext;
  private readonly coercions: CoercionRegistry;

  constructor(context: ClassContext, coercions: CoercionRegistry) {
    this.context = context;
    this.coercions = coercions;
  }

  check(graph: FlatGraph): void {
    inferGenerics(this.context, graph.nodes, graph.wires);
    for (const node of graph.nodes) {
      const { inputs, signature } = node;
      let index = 0;
      for (const field of signature.inputs) {
        const input = inputs[index];
        if (input === undefined) inputs[index] = this.ownLiteral(node, field);
        else if (input.kind === 'wire') this.checkWire(input, field);
        else if (input.kind === 'node' && input.port) inputs[index] = this.portLiteral(node, field, input, input.port);
        index++;
      }
      if (signature.name === 'print_formatted') this.checkFormat(node);
    }
  }

  private checkWire(wire: Wire, { type: to }: Field): void {
    const { source, target, targetPin } = wire;
    if (source.signature.role === 'broken') wire.broken = true;
    if (wire.broken) return;
    const from = wire.carried;
    if (from === to) return;
    const { findings, options } = this.context;
    const { strict } = options.coercions;
    if (from.runtime === to.runtime && !strict) return;
    const coercion = this.coercions.find(from, to);
    if (!coercion) {
      const fault = { ...typeMismatch, help: this.coercions.advice(from, to) ?? typeMismatch.help };
      findings.at(target, targetPin, fault, targetPin, shown(to), wire.from, shown(from));
      wire.broken = true;
      return;
    }
    wire.conversion = coercion.by;
    if (typeof coercion.by === 'object') this.context.mention(to);
    if (coercion.rank === 'lossy' || (coercion.rank === 'editor' && strict)) {
      const fault = strict === 'error' ? coercionRefused : lossyCoercion;
      findings.at(target, targetPin, fault, targetPin, shown(from), shown(to));
    }
  }

  private ownLiteral(node: FlatNode, { name, type }: Field): Literal | undefined {
    const { saved, signature } = node;
    if (signature.role === 'call' && signature.presetText) return literal(node, STRING, signature.presetText);
    const json = saved.properties[name];
    // Nearly every literal is already exactly its pin's type.
    if (typeof json === 'number') {
      if (type === INT && Number.isSafeInteger(json)) return literal(node, INT, json + 0);
      if (type.kind === 'float' && Number.isFinite(json)) return literal(node, FLOAT, json);
    } else if ((typeof json === 'string' && type.runtime === STRING) || (typeof json === 'boolean' && type === BOOL)) {
      return literal(node, type.runtime, json);
    }
    const pin = Object.hasOwn(saved.properties, name) ? name : otherKey(node, name);
    const typed = pin === undefined ? undefined : propertyOf(node.description, saved, pin);
    if (pin === undefined || !typed) return undefined;
    // Only a function's parameter limits a literal to its declared width. A variable of any int type holds an i64.
    const declared = signature.role === 'call' ? type : type.runtime;
    return this.read(node, node, pin, typed, declared);
  }

  private portLiteral(
    node: FlatNode,
    { type }: Field,
    port: FlatNode,
    { pin, declared, literal: saved }: Port,
  ): Literal | undefined {
    if (!saved) return undefined;
    // The editor saves the int 3 as `3.0`. If the macro declares an int, its text must still be `3`.
    if (type.runtime === STRING && declared && typeof saved.value === 'number') {
      const declaredType = this.context.parseType(declared.typeText);
      if (typeof declaredType === 'object' && declaredType.kind === 'int') {
        return literal(node, STRING, String(this.read(node, port, pin, saved, INT)?.value));
      }
    }
    return this.read(node, port, pin, saved, node.signature.role === 'call' ? type : type.runtime);
  }

  private read(node: FlatNode, typedOn: FlatNode, pin: string, saved: SavedDefault, type: Type): Literal | undefined {
    const { findings, dataType } = this.context;
    const { value, problem, cut } = readLiteral(saved, type, dataType);
    const subject = `Pin \`${pin}\``;
    if (problem) findings.add(diagnose(badLiteral, findings.place(typedOn, pin), subject, problem), [node]);
    else if (cut !== undefined) findings.add(diagnose(fractionCut, findings.place(typedOn, pin), subject, cut), [node]);
    // An unwired component pin means the object's own, whatever placeholder it holds.
    return type.runtime.kind === 'component' ? undefined : literal(node, type.runtime, value);
  }

  private checkFormat(node: FlatNode): void {
    const [format] = node.inputs;
    if (format?.kind === 'literal' && String(format.value).includes('{}')) {
      this.context.findings.at(node, 'format', barePlaceholder);
    }
  }
}

/** The key of a literal that was saved under another spelling of its pin. */
function otherKey(node: FlatNode, name: string): string | undefined {
  const { properties, inputs } = node.saved;
  for (const key in properties) {
    if (node.signature.inputs.some((input) => input.name === key)) continue;
    const pin = inputs.find(({ id }) => id === key);
    if (otherNames(node, key, pin).includes(name) || (pin && node.signature.role === 'set')) return key;
  }
  return undefined;
}

/** A type as the editor shows it, which is without borrows. */
function shown(type: Type): string {
  const [inner] = type.args;
  if (type.kind !== 'pointer' || !inner) return type.text;
  return inner.name === 'str' || inner.name === '[]' ? inner.runtime.text : shown(inner);
}
