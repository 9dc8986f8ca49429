import { readFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { catalogueMarkdown } from '../src/diagnostics/explain.ts';
import { referenceMarkdown, shaderReferenceMarkdown, systemReferenceMarkdown } from '../src/nodes/library/reference.ts';
import { createNodeProvider, standardNodes } from '../src/nodes/library/standard.ts';
import { standardShaderNodes } from '../src/nodes/library/standard-shaders.ts';
import { SYSTEM_NAMES } from '../src/nodes/library/systems.ts';
import { SCENARIO } from '../src/run/scenario/scenario-schema.ts';

/** The committed files that are derived from the source: the text that each should have, by its path. */
export function generatedFiles(): Record<string, string> {
  const scenarioSchema = { title: 'A scenario for pulsar test', ...toJsonSchema(SCENARIO) };
  return {
    'docs/reference/nodes.md': referenceMarkdown(standardNodes),
    'docs/reference/system-nodes.md': systemReferenceMarkdown(createNodeProvider(undefined, SYSTEM_NAMES)),
    ...belowMarker('docs/reference/diagnostics.md', catalogueMarkdown()),
    ...belowMarker('docs/reference/shaders.md', shaderReferenceMarkdown(standardShaderNodes)),
    'templates/scenario.schema.json': `${JSON.stringify(scenarioSchema, null, 2)}\n`,
  };
}

/** A page that is written by hand down to a marker, and generated from there. */
function belowMarker(path: string, generated: string): Record<string, string> {
  const page = readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
  return { [path]: `${page.replace(/(?<=<!-- The rest is written by [^>]* -->\n).*/s, '')}\n${generated}` };
}
