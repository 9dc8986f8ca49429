import { traitUnmet, unknownTrait } from '../../diagnostics/catalogue/passes.ts';
import type { Place } from '../../diagnostics/diagnostic.ts';
import type { Trait, TraitMethod } from '../../graph/model.ts';
import type { ClassContext } from '../class-context.ts';
import type { EntryPoint } from '../resolve/resolve-events.ts';
import { describeFields, sameTypes } from '../signature.ts';

/** Holds a class to the traits that it says it implements, and to those that they extend. */
export function checkTraits(context: ClassContext, entryPoints: readonly EntryPoint[]): void {
  const { document, environment, findings } = context;
  const place: Place = { file: document.main.source.file, path: ['blueprint_metadata'] };
  const references = new Set(document.traits);
  for (const reference of references) {
    const trait = environment.trait(reference);
    if (!trait) {
      const near = context.suggest('trait', reference, () => environment.names('trait'));
      findings.always(place, unknownTrait, reference, near);
      continue;
    }
    for (const parent of trait.extends) references.add(parent);
    for (const method of trait.methods) checkMethod(context, entryPoints, trait, method, place);
  }
}

function checkMethod(
  context: ClassContext,
  entryPoints: readonly EntryPoint[],
  trait: Trait,
  method: TraitMethod,
  place: Place,
): void {
  const { document, findings } = context;
  const params = method.params.map(({ name, typeText }) => ({
    name,
    type: context.valueType(typeText, `Parameter \`${name}\` of \`${trait.name}.${method.name}\``, place),
  }));
  if (params.some(({ type }) => type.open)) return;
  const wanted = `${method.name}(${describeFields(params)})`;
  const candidates = entryPoints.filter(
    ({ handler, hears }) =>
      handler.eventName === method.name || hears?.event.name === `${document.name}.${method.name}`,
  );
  if (candidates.some(({ node }) => sameTypes(node.signature.outputs, params))) return;
  const node = candidates[0]?.node;
  if (node) findings.at(node, undefined, traitUnmet, trait.name, wanted, describeFields(node.signature.outputs));
  else if (!method.hasDefault) findings.always(place, traitUnmet, trait.name, wanted);
}
