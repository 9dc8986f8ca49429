import type { BlueprintDocument, GraphDescription, TraitMethod } from '../../graph/model.ts';

/** What the file of a class, a material, a macro library or a trait holds. The last two have no main graph. */
export interface Content extends Omit<BlueprintDocument, 'main'> {
  readonly main?: GraphDescription;
  readonly methods?: readonly TraitMethod[];
}

export const NO_CONTENT: Content = {
  name: '',
  macros: [],
  variables: [],
  events: [],
  traits: [],
  slots: [],
  description: '',
};
