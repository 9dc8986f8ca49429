import { missingTrait, traitUnmetByPath } from '../../diagnostics/catalogue/engine-projects.ts';
import { traitUnmet, unknownTrait } from '../../diagnostics/catalogue/passes.ts';
import { diagnose, type Place } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { snakeCase, traitClosure } from '../../graph/engine/traits.ts';
import type { BlueprintDocument, InterfacePin, SavedField, TraitMethod } from '../../graph/model.ts';
import { EXEC_TYPE_TEXT, savedTypeText } from '../../graph/pins.ts';
import type { ClassContext } from '../class-context.ts';
import { dataPins } from '../saved-pins.ts';

/* These are the engine's rules, which are looser than the type system: it only needs something to call. */

const LISTENER = /^event::on::.*\.([^.]+)$/s;
const NUMBER = /^([iu](8|16|32|64|128|size)|f32|f64|int|float|number)$/;
const TEXT = /^(string|str|char)$/;
const ANY_TYPE = /^(any|object|\?|dyn .*)$|[<([]/;

/** Something in a class that can stand for a trait's method. */
interface Provider {
  readonly params: readonly SavedField[];
  readonly hasCheckedTypes: boolean;
  /** Undefined where it does not matter. */
  readonly returnsValue: boolean | undefined;
  readonly place: Place;
}

/** Holds a class to the traits that it says it implements, and to those that they extend. */
export function checkTraits({ document, environment, findings }: ClassContext): void {
  if (document.traits.length === 0) return;
  const place: Place = { file: document.main.source.file, path: ['blueprint_metadata'] };
  const { traits, unknown } = traitClosure(document.traits, environment);
  for (const reference of unknown) {
    const near = nearMatch(reference, environment.names('trait'));
    findings.always(place, document.namesTraitsByPath ? unknownTrait : missingTrait, reference, near);
  }
  const providers = providersOf(document);
  for (const trait of traits) {
    for (const method of trait.methods) {
      const provider = providers.get(snakeCase(method.name));
      if (provider ? fits(provider, method) : method.hasDefault) continue;
      const found = diagnose(
        traitUnmet,
        provider?.place ?? place,
        trait.name,
        method.name + spell(method),
        provider && spell(provider),
      );
      if (!document.namesTraitsByPath) findings.add(found, []);
      else findings.always(provider?.place ?? place, traitUnmetByPath, found.message);
    }
  }
}

/** By their names in snake case. A custom event beats a macro, and a macro beats an event node. */
function providersOf({ main, events, macros }: BlueprintDocument): Map<string, Provider> {
  const providers = new Map<string, Provider>();
  const { file } = main.source;
  for (const { uid, name, fields, returnsValue, path } of events) {
    const handlers = main.nodes.filter(({ node_type }) => node_type === `custom_event:${uid}`);
    const [node] = handlers.map(({ id }) => id).sort();
    const place = node === undefined ? { file, path } : { file, graph: main.id, node };
    providers.getOrInsert(snakeCase(name), { params: fields, hasCheckedTypes: true, returnsValue, place });
  }
  const data = (pins: readonly InterfacePin[]): InterfacePin[] => pins.filter((pin) => pin.typeText !== EXEC_TYPE_TEXT);
  for (const { name, inputs, outputs, graph, isCollapsed } of macros) {
    if (isCollapsed) continue;
    const returnsValue = data(outputs).length > 0;
    const place = { file, path: graph.path };
    providers.getOrInsert(snakeCase(name), { params: data(inputs), hasCheckedTypes: false, returnsValue, place });
  }
  for (const graph of [main, ...macros.map((macro) => macro.graph)]) {
    const listeners = graph.nodes.filter(({ node_type }) => LISTENER.test(node_type));
    for (const { id, node_type, outputs } of listeners.sort((a, b) => (a.id < b.id ? -1 : 1))) {
      providers.getOrInsert(snakeCase(node_type.replace(LISTENER, '$1')), {
        params: dataPins(outputs).map((pin) => ({ name: pin.id, typeText: savedTypeText(pin) })),
        hasCheckedTypes: false,
        returnsValue: undefined,
        place: { file, graph: graph.id, node: id },
      });
    }
  }
  return providers;
}

function fits({ params, hasCheckedTypes, returnsValue }: Provider, method: TraitMethod): boolean {
  const isAlike = ({ typeText }: SavedField, at: number): boolean => {
    const families = [typeText, method.params[at]?.typeText ?? ''].map(familyOf);
    return families.includes(null) || families[0] === families[1];
  };
  return (
    params.length === method.params.length &&
    (!hasCheckedTypes || params.every(isAlike)) &&
    (returnsValue ?? method.returnsValue) === method.returnsValue
  );
}

/** Types of one family are alike. Null is like any. */
function familyOf(typeText: string): string | null {
  const text = typeText
    .toLowerCase()
    .replace(/^\s*&('\w+ )?(mut )?/, '')
    .trim();
  if (ANY_TYPE.test(text)) return null;
  const name = text.split('::').at(-1) ?? text;
  if (NUMBER.test(name)) return 'number';
  return TEXT.test(name) ? 'string' : name;
}

function spell({ params, returnsValue }: Pick<Provider, 'params' | 'returnsValue'>): string {
  return `(${params.map(({ name, typeText }) => `${name}: ${typeText}`).join(', ')})${returnsValue ? ' -> a value' : ''}`;
}
