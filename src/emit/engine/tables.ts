import * as faults from '../../diagnostics/catalogue/engine.ts';
import { type Diagnostic, diagnose, type Fault, type Place } from '../../diagnostics/diagnostic.ts';
import { INT, substitute, type Type } from '../../graph/types.ts';
import { placeOf } from '../../ir/origin.ts';
import type { EventSignature, Origin, Program, Statement } from '../../ir/program.ts';
import { declarationOf } from '../../nodes/library/derived.ts';
import type { DataType, Field, NodeMetadata } from '../../nodes/library/metadata.ts';
import { nativeName, whyNotBound, writeBacksOf } from './natives.ts';
import {
  constantJson,
  engineType,
  isEventFieldType,
  isStartingValue,
  isValueObject,
  nearConstantJson,
  quote,
  typeJson,
  typeTag,
  unsupportedPart,
} from './types.ts';

/** One of the module's types. Several of ours can share one: a set and a list. */
export interface ModuleType {
  readonly index: number;
  readonly json: string;
}

interface NodeImport {
  readonly index: number;
  /** Whether each use needs a diagnostic. */
  readonly suspect: boolean;
}

/** What the functions of one module share: its pools, its variables and its diagnostics. */
export class ModuleTables {
  readonly constants: string[] = [];
  readonly imports: string[] = [];
  readonly variables: string[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** How many instructions each statement became. They are counted from the first loop with a known count on. */
  sizes: Map<Statement, number> | undefined;
  private readonly constantIndexes = new Map<string, number>();
  private readonly importIndexes = new Map<string, number>();
  private readonly nodeImports = new Map<NodeMetadata, Map<Type | undefined, NodeImport>>();
  private readonly types = new Map<Type, ModuleType>();
  private readonly variableIndexes = new Map<string, number>();
  private readonly variableNames = new Set<string>();
  private readonly reported = new Set<string>();
  private readonly program: Program;

  readonly dataOf = (type: Type): DataType => {
    const data = declarationOf(type, (name) => this.program.dataTypes.find((each) => each.name === name));
    if (!data) throw new Error(`The program does not list the type ${type.text}.`);
    return data;
  };

  constructor(program: Program) {
    this.program = program;
    for (const { id, name, type, initial, origin } of program.variables) {
      const unsupported = unsupportedPart(type, this.dataOf);
      if (unsupported) this.reportOnce(unsupported.text, faults.NO_ENGINE_TYPE, origin, unsupported.text, name);
      const isSet = !isStartingValue(type, initial, this.dataOf);
      this.addVariable(name, id, type, isSet ? (constantJson(type, initial) ?? nearConstantJson(type, initial)) : null);
    }
  }

  type(type: Type, origin: Origin | null): ModuleType {
    let known = this.types.get(type);
    if (known) return known;
    const unsupported = unsupportedPart(type, this.dataOf);
    if (unsupported) this.reportOnce(unsupported.text, faults.NO_ENGINE_TYPE, origin, unsupported.text, null);
    const plain = engineType(type, this.dataOf);
    known = this.types.get(plain) ?? { index: this.types.size, json: typeJson(plain) };
    this.types.set(plain, known).set(type, known);
    return known;
  }

  constant(json: string): number {
    let index = this.constantIndexes.get(json);
    if (index === undefined) {
      index = this.constants.push(json) - 1;
      this.constantIndexes.set(json, index);
    }
    return index;
  }

  /** A variable that the engine itself fills or looks for. */
  hiddenVariable(name: string, id: string, type: Type): number {
    return this.variableIndexes.get(id) ?? this.addVariable(name, id, type, null);
  }

  slotVariable(slotId: string, type: Type): number {
    return this.hiddenVariable(`__slot:${slotId}`, `bp-slot:${slotId}`, type);
  }

  /** Imports a native by name. `inout` holds the positions of the parameters that it writes back. */
  native(name: string, params: readonly Type[], returns: Type, origin: Origin, inout: readonly number[] = []): number {
    let index = this.importIndexes.get(name);
    if (index === undefined) {
      const list = params.map((type, at) => `{"ty":${this.type(type, origin).json},"inout":${inout.includes(at)}}`);
      const signature = `{"params":[${list.join()}],"ret":${this.type(returns, origin).json}}`;
      index = this.imports.push(`{"name":${quote(name)},"sig":${signature}}`) - 1;
      this.importIndexes.set(name, index);
    }
    return index;
  }

  /** Imports a node, and reports on `origin` what the engine will not do with it. */
  node(node: NodeMetadata, typeArgs: readonly Type[], origin: Origin): number {
    let byType = this.nodeImports.get(node);
    if (!byType) {
      byType = new Map();
      this.nodeImports.set(node, byType);
    }
    let known = byType.get(typeArgs[0]);
    if (!known) {
      const suspect = this.vet(node, origin);
      known = { index: this.importNode(node, typeArgs, origin), suspect };
      byType.set(typeArgs[0], known);
    } else if (known.suspect) this.vet(node, origin);
    return known.index;
  }

  /** Reports an event that the engine cannot deliver. */
  checkDeliverable(event: EventSignature, origin: Origin): void {
    const field = undeliverableField(event);
    if (field) this.report(faults.ENGINE_EVENT_FIELD, origin, event.name, field.name, field.type.text);
  }

  /** The same for an event that a component raises, whose fields may be value objects. */
  checkAudible({ name, fields }: EventSignature, origin: Origin): void {
    this.checkDeliverable({ name, fields: fields.filter(({ type }) => !isValueObject(type)) }, origin);
  }

  /** Once for each node, however many times its code is emitted. */
  report<Details extends unknown[]>(fault: Fault<Details>, origin: Origin | null, ...details: Details): void {
    this.reportOnce(origin ? origin.id : details.join(), fault, origin, ...details);
  }

  private reportOnce<Details extends unknown[]>(
    subject: string,
    fault: Fault<Details>,
    origin: Origin | null,
    ...details: Details
  ): void {
    const key = fault.code + subject;
    if (this.reported.has(key)) return;
    this.reported.add(key);
    this.diagnostics.push(diagnose(fault, this.placeOf(origin), ...details));
  }

  private placeOf(origin: Origin | null): Place {
    const place: Place = { class: this.program.name };
    return origin ? { ...place, ...placeOf(origin) } : place;
  }

  private addVariable(name: string, id: string, type: Type, initial: string | null): number {
    if (this.variableNames.has(name)) this.report(faults.ENGINE_NAME_CLASH, null, 'variables named', name);
    else if (this.variableIndexes.has(id)) this.report(faults.ENGINE_NAME_CLASH, null, 'variables with the id', id);
    this.variableNames.add(name);
    if (id !== '') this.variableIndexes.set(id, this.variables.length);
    const head = `{"name":${quote(name)},"ty":${this.type(type, null).json},"default":${initial}`;
    return this.variables.push(id === '' ? `${head}}` : `${head},"id":${quote(id)}}`) - 1;
  }

  private vet(node: NodeMetadata, origin: Origin): boolean {
    const reason = whyNotBound(node);
    if (reason !== null) this.report(faults.NO_ENGINE_NATIVE, origin, node.name, reason);
    else if (node.provider === 'game') this.report(faults.GAME_NODE_IN_ENGINE, origin, node.name);
    else if (node.differsInEngine) this.report(faults.DIFFERS_IN_ENGINE, origin, node.name);
    else return false;
    return true;
  }

  /** What follows the `@` in the name of a native for lists of this type. */
  tagOf(element: Type): string {
    return typeTag(engineType(element, this.dataOf));
  }

  private importNode(node: NodeMetadata, typeArgs: readonly Type[], origin: Origin): number {
    const close = (type: Type): Type =>
      substitute(type, (hole) => typeArgs[node.generics.findIndex(({ name }) => name === hole.name)]!).runtime;
    const [element] = node.name.startsWith('array_') ? typeArgs : [];
    const name = nativeName(node) + (element ? `@${this.tagOf(element)}` : '');
    const params = node.params.map(({ type }) => close(type));
    const writeBacks = writeBacksOf(node);
    if (writeBacks) return this.native(name, params, writeBacks.returns, origin, writeBacks.sources);
    const returns = close(node.returns);
    if (node.template !== 'selector') return this.native(name, params, returns, origin);
    if (returns.kind === 'unit') return this.native(name, params, INT, origin);
    return this.native(name, [...params, returns], INT, origin, [params.length]);
  }
}

export function undeliverableField(event: EventSignature): Field | undefined {
  return event.fields.find(({ type }) => !isEventFieldType(type.runtime));
}
