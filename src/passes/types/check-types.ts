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
import type { Constant, Literal } from '../../ir/program.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatGraph, FlatNode, Wire } from '../flat-graph.ts';
import { otherNames } from '../resolve/connect-wires.ts';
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
      for (let index = 0; index < signature.inputs.length; index++) {
        const field = signature.inputs[index]!;
        const input = inputs[index];
        if (input === undefined) inputs[index] = this.ownLiteral(node, field);
        else if (input.kind === 'wire') this.checkWire(input, field);
        else if (input.kind === 'node') inputs[index] = this.portLiteral(node, field, input);
      }
      if (signature.name === 'print_formatted') this.checkFormat(node);
    }
  }

  private checkWire(wire: Wire, { type: to }: Field): void {
    const { source, target, targetPin } = wire;
    if (source.signature.role === 'broken') wire.broken = true;
    if (wire.broken) return;
    const from = source.signature.outputs[wire.output]!.type;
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
    if (signature.presetText !== null) return literal(node, STRING, signature.presetText);
    const json = saved.properties[name];
    // Nearly every literal is already exactly its pin's type.
    if (typeof json === 'number') {
      if (type === INT && Number.isSafeInteger(json)) return literal(node, INT, json + 0);
      if (type.kind === 'float' && Number.isFinite(json)) return literal(node, FLOAT, json);
    } else if (typeof json === 'string' ? type.runtime === STRING : typeof json === 'boolean' && type === BOOL) {
      return literal(node, type.runtime, json as Constant);
    }
    const pin = Object.hasOwn(saved.properties, name) ? name : otherKey(node, name);
    if (pin === undefined) return undefined;
    // A variable's declared width does not limit it: it holds an i64.
    const declared = signature.role === 'call' ? type : type.runtime;
    return this.read(node, node, pin, propertyOf(node.description, saved, pin)!, declared);
  }

  private portLiteral(node: FlatNode, { type }: Field, port: FlatNode): Literal | undefined {
    const { pin, declared, literal: saved } = port.port!;
    // The editor saves the int 3 as `3.0`; shown as text, it is still the int.
    if (type.runtime === STRING && declared && typeof saved!.value === 'number') {
      const declaredType = this.context.parseType(declared.typeText);
      if (typeof declaredType === 'object' && declaredType.kind === 'int') {
        return literal(node, STRING, String(this.read(node, port, pin, saved!, INT)!.value));
      }
    }
    return this.read(node, port, pin, saved!, node.signature.role === 'call' ? type : type.runtime);
  }

  private read(node: FlatNode, typedOn: FlatNode, pin: string, saved: SavedDefault, type: Type): Literal | undefined {
    const { findings, dataType } = this.context;
    const { value, problem, cut } = readLiteral(saved, type, dataType);
    if (problem || cut !== undefined) {
      const place = findings.place(typedOn, pin);
      const subject = `Pin \`${pin}\``;
      findings.add(
        problem ? diagnose(badLiteral, place, subject, problem) : diagnose(fractionCut, place, subject, cut!),
        [node],
      );
    }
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

/** The editor shows no borrows. */
function shown(type: Type): string {
  if (type.kind !== 'pointer') return type.text;
  const [inner] = type.args as [Type];
  return inner.name === 'str' || inner.name === '[]' ? inner.runtime.text : shown(inner);
}
