import { GENERATED_NOTICE } from '../text.ts';

/** The text of the files under `templates/crate` and `runtime`, by their paths in the package. */
export type Templates = Readonly<Record<string, string>>;

/** A file of `templates/crate`, with each `{{hole}}` filled. */
export function fill(templates: Templates, name: string, holes: Readonly<Record<string, string>> = {}): string {
  const text = templates[`templates/crate/${name}.template`]!.replace(
    /\{\{(\w+)\}\}/g,
    (_, hole: string) => holes[hole]!,
  );
  return `${name.endsWith('.rs') ? `${GENERATED_NOTICE}\n` : ''}${text.trimEnd()}\n`;
}
