import { readTypeFile } from '../../src/graph/engine/read-type-file.ts';
import { packLibrary } from '../../src/nodes/library/library.ts';
import { createNodeProvider } from '../../src/nodes/library/standard.ts';
import { addEditorTypes } from '../../src/nodes/rust/editor-types.ts';
import { ENUMS, STRUCTS, TRAITS } from '../reference/game-types.ts';

const fieldsOf = (fields: Record<string, string>) =>
  Object.entries(fields).map(([name, path]) => ({ name, type: { kind: 'Path', path } }));

const typeFiles = [
  ...Object.entries(STRUCTS).map(([name, fields]) => ({ typeKind: 'struct', name, fields: fieldsOf(fields) })),
  ...Object.entries(ENUMS).map(([name, variants]) => ({
    typeKind: 'enum',
    name,
    variants: Object.entries(variants).map(([name, fields]) => ({
      name,
      payload: 0 in fields ? fieldsOf(fields)[0].type : fieldsOf(fields),
    })),
  })),
];

const traitFiles = Object.entries(TRAITS).map(([id, { supertraits, methods }]) => ({
  id,
  name: id.replace('game.', ''),
  supertraits,
  methods: Object.entries(methods).map(([name, params]) => ({ name, params: fieldsOf(params) })),
}));

/** What a project needs beside the random classes. */
export const GAME_FILES = Object.fromEntries([
  ...typeFiles.map((file) => [`types/${file.name}.${file.typeKind}.json`, file]),
  ...traitFiles.map((file) => [`types/${file.name}.trait.json`, file]),
]);

/** The standard nodes, with those types. */
export const GAME_NODES = createNodeProvider(
  addEditorTypes(
    { library: packLibrary('game', [], []), crates: [] },
    typeFiles.map((file) => readTypeFile(JSON.stringify(file), file.name).type!),
  ).library,
);
