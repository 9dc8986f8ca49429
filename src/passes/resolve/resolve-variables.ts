import { badLiteral, fractionCut } from '../../diagnostics/catalogue/passes.ts';
import type { SavedVariable } from '../../graph/model.ts';
import { INT, type Type } from '../../graph/types.ts';
import type { Constant, Variable } from '../../ir/program.ts';
import type { ClassContext } from '../class-context.ts';
import { readLiteral } from '../types/literals.ts';

export interface ClassVariables {
  readonly list: Variable[];
  /** With the type as declared. A variable whose type was refused has no `variable`. */
  readonly byName: Map<string, { readonly variable: Variable | null; readonly type: Type }>;
}

export function resolveVariables(context: ClassContext): ClassVariables {
  const variables: ClassVariables = { list: [], byName: new Map() };
  for (const saved of context.document.variables) {
    const { id, name, file, path } = saved;
    const type = context.valueType(saved.typeText, `Variable \`${name}\``, { file, path });
    if (type.open) {
      variables.byName.set(name, { variable: null, type: INT });
      continue;
    }
    const initial = initialValue(context, saved, type.runtime);
    const variable = {
      index: variables.list.length,
      id,
      name,
      type: type.runtime,
      initial,
      purpose: null,
      origin: null,
    };
    variables.list.push(variable);
    variables.byName.set(name, { variable, type });
  }
  return variables;
}

function initialValue(context: ClassContext, { name, defaultValue }: SavedVariable, type: Type): Constant {
  if (defaultValue === undefined || defaultValue.value === null) return context.defaultOf(type);
  const { value, problem, cut } = readLiteral(defaultValue, type, context.dataType);
  const place = { file: defaultValue.source.file, path: defaultValue.path };
  if (problem) context.findings.always(place, badLiteral, `Variable \`${name}\``, problem);
  else if (cut !== undefined) context.findings.always(place, fractionCut, `Variable \`${name}\``, cut);
  return value;
}
