import { unknownEvent } from '../../diagnostics/catalogue/passes.ts';
import type { Place } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { findTraitMethod, traitClosure, traitEvents } from '../../graph/engine/traits.ts';
import { declaredEvents, type EventDeclaration, type LocalEvent, type SavedField } from '../../graph/model.ts';
import type { EventSignature } from '../../ir/program.ts';
import { BUILT_IN_EVENTS } from '../../nodes/library/built-in-events.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';

/** The events that a class can name, with their types: the built-in ones, its own, and those of other classes. */
export class EventCatalogue {
  /** The events that this class declares: its custom events, then its traits' methods. */
  readonly declared: EventSignature[] = [];
  /** The custom events by uid. One whose fields were refused has no `event`. */
  readonly local = new Map<string, { saved: LocalEvent; event: EventSignature | undefined }>();
  private readonly known = new Map<string, EventSignature | undefined>();
  private readonly context: ClassContext;

  constructor(context: ClassContext) {
    this.context = context;
    const { name: className, events, main } = context.document;
    for (const saved of events) {
      const name = `${className}.${saved.name}`;
      const event =
        this.known.get(name) ?? this.typed(name, saved.fields, { file: main.source.file, path: saved.path });
      if (event && !this.known.has(name)) this.declared.push(event);
      this.known.set(name, event);
      this.local.set(saved.uid, { saved, event });
    }
    if (context.document.traits.length > 0) this.declareTraitEvents();
  }

  private declareTraitEvents(): void {
    const { document, environment } = this.context;
    const { traits } = traitClosure(document.traits, environment);
    for (const { name, fields } of traitEvents(document.name, declaredEvents(document), traits, environment)) {
      const event = this.typed(name, fields, { file: document.main.source.file, path: ['blueprint_metadata'] });
      if (event) this.declared.push(event);
      this.known.set(name, event);
    }
  }

  has(name: string): boolean {
    return BUILT_IN_EVENTS.has(name) || this.known.has(name) || this.context.environment.event(name) !== undefined;
  }

  names(): string[] {
    return [...BUILT_IN_EVENTS.keys(), ...this.known.keys(), ...this.context.environment.names('event')];
  }

  /** The event that a node names. If there is none, or its types are unusable, the node is reported. */
  find(node: FlatNode, name: string): EventSignature | undefined {
    const builtIn = BUILT_IN_EVENTS.get(name);
    if (builtIn || this.known.has(name)) return builtIn ?? this.known.get(name);
    const { context } = this;
    const declaration = context.environment.event(name);
    if (!declaration) {
      const owner = name.slice(0, Math.max(name.lastIndexOf('.'), 0));
      const methods = owner ? traitClosure([owner], context.environment).traits.flatMap((it) => it.methods) : [];
      const near =
        nearMatch(
          name,
          methods.map((it) => `${owner}.${it.name}`).filter((it) => it !== name),
        ) ?? context.suggest('event', name, () => this.names());
      context.findings.at(node, undefined, unknownEvent, name, near);
      return undefined;
    }
    const event = this.typed(name, declaration.fields, node);
    if (event) this.known.set(name, event);
    return event;
  }

  /** The method that `<trait>.<method>` names, under its trait's id, unless some event has that name. */
  traitMethod(name: string): EventDeclaration | undefined {
    return this.has(name) ? undefined : findTraitMethod(name, this.context.environment);
  }

  /** Reads the types of an event's fields. If one is unusable, that is reported and there is no event. */
  typed(name: string, saved: readonly SavedField[], where: FlatNode | Place): EventSignature | undefined {
    const fields = saved.map((field) => ({
      name: field.name,
      type: this.context.valueType(field.typeText, `Parameter \`${field.name}\` of \`${name}\``, where).runtime,
    }));
    return fields.some(({ type }) => type.open) ? undefined : { name, fields };
  }
}
