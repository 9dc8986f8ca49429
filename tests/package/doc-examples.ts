import { readFileSync } from 'node:fs';

/** A page's code blocks, in order. One that is a file names it after its language: ```ts title="pulsar.config.ts". */
export function examplesOn(page: string) {
  const blocks = readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^```(\w*)(?: title="(.+)")?\n([\s\S]*?)^```$/gm);
  return [...blocks].map(([, language, file, text]) => ({ language: language!, file, text: text! }));
}
