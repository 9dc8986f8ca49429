import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { standaloneEnvironment } from '../compiler/compile-source.ts';
import { type ConfigLocation, compileOptionsOf, findRoot, loadConfig } from '../config/config.ts';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { kindOf } from '../graph/file-kind.ts';
import { JsonFile } from '../graph/json-file.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import { type Merged, mergeSaves } from '../graph/merge/merge.ts';
import { eachSide, type Sides } from '../graph/merge/sides.ts';
import { readDocument } from '../graph/read-document.ts';
import { readLibrary } from '../graph/read-library.ts';
import { standardShaderNodes } from '../nodes/library/standard-shaders.ts';
import { DEFAULT_COMPILE_OPTIONS } from '../passes/environment.ts';
import { compileMaterial } from '../passes/material/pipeline.ts';
import { compileProgram } from '../passes/pipeline.ts';
import { systemReason, UsageError, UserError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';
import { GRAPH_FILE, MATERIAL_FILE } from '../project/folder-names.ts';
import { openProject, type Project } from '../project/project.ts';
import { applyChanges } from './changes.ts';

export interface MergeOptions extends ConfigLocation, Sides<string> {
  /** The file's real path. Git hands a driver three temporary files. */
  readonly path?: string;
  readonly dryRun: boolean;
}

export interface MergeResult extends Omit<Merged, 'text'> {
  readonly ok: boolean;
  /** The errors that the merge has, and that neither side had. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Merges three files into the second. */
export async function mergeFiles(options: MergeOptions): Promise<MergeResult> {
  const texts = eachSide(options, readText);
  const file = options.path ?? options.ours;
  for (const side of ['base', 'ours', 'theirs'] as const) {
    const { diagnostics } = new JsonFile(texts[side], options[side]);
    if (!hasErrors(diagnostics) || (side === 'base' && texts.base.trim() === '')) continue;
    const whose = { base: 'The common ancestor', ours: 'Our side', theirs: 'Their side' }[side];
    throw new UserError(`${whose} of ${file} cannot be read, so nothing was merged.`, 1, { root: '.', diagnostics });
  }

  const { text, conflicts, newIds } = mergeSaves(texts);
  const isNew = conflicts.length === 0 && text !== texts.ours;
  const diagnostics = isNew ? await newErrors(text, [texts.ours, texts.theirs], file, options) : [];
  if (!options.dryRun && text !== texts.ours) {
    applyChanges('.', { edits: [{ file: options.ours, before: texts.ours, after: text }], moves: [] });
  }
  return { ok: conflicts.length + diagnostics.length === 0, conflicts, newIds, diagnostics };
}

function readText(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${systemReason(error)}.`);
  }
}

/**
 * While git merges, the project's other files are still those of our side, so their side may not compile here. An error
 * therefore counts only if neither side has it.
 */
async function newErrors(
  merged: string,
  sides: string[],
  file: string,
  location: ConfigLocation,
): Promise<Diagnostic[]> {
  const project = await projectAround(file, location);
  const errorsIn = (text: string): Diagnostic[] =>
    diagnosticsOf(text, file, project).filter(({ severity }) => severity === 'error');
  const errors = errorsIn(merged);
  if (errors.length === 0) return [];
  // A node of theirs may have been given an id with a number after it.
  const keyOf = ({ code, node, pin }: Diagnostic): string => JSON.stringify([code, node?.replace(/(_\d+)+$/, ''), pin]);
  const known = new Set(sides.flatMap(errorsIn).map(keyOf));
  return errors.filter((error) => !known.has(keyOf(error)));
}

/** Nothing, if the config is itself in the middle of a merge. */
async function projectAround(file: string, { root, config }: ConfigLocation): Promise<Project | undefined> {
  try {
    return await openProject(await loadConfig({ root: findRoot({ root, config }, dirname(resolve(file))), config }));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function diagnosticsOf(text: string, file: string, project: Project | undefined): readonly Diagnostic[] {
  const kind = kindOf(new JsonFile(text, file).root);
  if (kind === 'library') return readLibrary(text, file).diagnostics;
  if (kind !== 'asset' && kind !== 'document' && kind !== 'bare') return [];
  const inProject = project && projectPath(project.config.root, resolve(file));
  const holder = [GRAPH_FILE, MATERIAL_FILE].includes(basename(file)) ? dirname(resolve(file)) : file;
  const name =
    project?.classes.find((source) => source.file === inProject)?.name ??
    basename(holder).replace(/\.(class|material|json)$/, '');
  const { document, diagnostics } = readDocument(text, { name, file });
  if (!document) return diagnostics;

  const environment = project?.environment ?? standaloneEnvironment();
  const isMaterial =
    basename(file) === MATERIAL_FILE ||
    document.main.nodes.some(({ node_type }) => /^(fragment|vertex)_output$/.test(node_type));
  const options = project ? compileOptionsOf(project.config, {}) : DEFAULT_COMPILE_OPTIONS;
  const compiled = isMaterial
    ? compileMaterial(document, environment, project?.shaderNodes ?? standardShaderNodes)
    : compileProgram(document, environment, { ...options, optimize: false });
  return locateDiagnostics(compiled.diagnostics, compiled.graphs);
}
