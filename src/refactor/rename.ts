import { existsSync } from 'node:fs';
import { type ConfigLocation, loadConfig } from '../config/config.ts';
import { renameLiteral, renamePin, renameVariableNodes, typeOf, variablesIn } from '../graph/edit/saved-file.ts';
import { membersAt, only, renameKeys, renameText } from '../graph/edit/value.ts';
import { classNodeType, ownGraphs, PRESET_PREFIX, reachedLibraryMacros, readClassNode } from '../graph/node-types.ts';
import { UsageError } from '../platform/errors.ts';
import { absolutePath, childOf, nameOf, parentOf } from '../platform/paths.ts';
import { openProject } from '../project/project.ts';
import { type ClassSource, SIDECAR_FILES } from '../project/scan.ts';
import { applyChanges, type Changes } from './changes.ts';
import { Draft } from './draft.ts';
import {
  refuseIfTaken,
  renameEvent,
  renameEventNodes,
  renameField,
  renameMacro,
  renameMacroPin,
  renameNodeOrPin,
} from './rename-calls.ts';
import { Sources } from './sources.ts';
import { type KINDS, queryFor, type Subject, subjectsNamed } from './subjects.ts';

export interface RenameOptions extends ConfigLocation {
  readonly subject: string;
  readonly name: string;
  /** Chooses among things that have the same name. */
  readonly kind?: (typeof KINDS)[number];
  readonly dryRun: boolean;
}

export interface RenameResult {
  /** By their paths before any move. */
  readonly changed: readonly string[];
  readonly moved: Changes['moves'];
}

/** Windows refuses these in a folder's name. */
const NO_FOLDER_NAME = /[<>:"/\\|?*]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export async function rename(options: RenameOptions): Promise<RenameResult> {
  const { subject: text, kind } = options;
  const config = await loadConfig(options);
  const draft = new Draft(new Sources(await openProject(config)));
  const [subject, other] = subjectsNamed(draft.sources, text).filter((it) => kind === undefined || it.kind === kind);
  if (!subject) throw new UsageError(`There is no ${kind} called \`${text}\`.`);
  if (other) throw new UsageError(`\`${text}\` is both a ${subject.kind} and a ${other.kind}. Choose one with --kind.`);
  // `Door.opens Door.count` means the same as `Door.opens count`.
  const path = text.slice(0, text.lastIndexOf('.') + 1);
  const name =
    subject.kind !== 'class' && options.name.startsWith(path) ? options.name.slice(path.length) : options.name;
  if (name === '' || name !== name.trim() || /\p{Cc}/u.test(name))
    throw new UsageError(`${JSON.stringify(name)} cannot be a name.`);

  if (subject.kind === 'class') renameClass(draft, subject.asset, name);
  else if (subject.kind === 'variable') renameVariable(draft, subject, name);
  else if (subject.kind === 'other') renameNodeOrPin(draft, subject.name, name);
  else if (subject.kind === 'event' && subject.pin === undefined) renameEvent(draft, subject, name);
  else if (subject.kind === 'event') renameField(draft, subject, subject.pin ?? '', name);
  else if (subject.pin === undefined) renameMacro(draft, subject, name);
  else renameMacroPin(draft, subject, subject.pin, name);

  const changes = draft.changes();
  if (!options.dryRun) applyChanges(config.root, changes);
  return { changed: changes.edits.map(({ file }) => file), moved: changes.moves };
}

function renameClass(draft: Draft, asset: ClassSource, to: string): void {
  const { classes, config } = draft.sources.project;
  const from = asset.name;
  if (NO_FOLDER_NAME.test(to))
    throw new UsageError(`\`${to}\` cannot be a class's name, since it cannot be a folder's everywhere.`);
  // Two names that differ only in letter case clash, but a class may change its own.
  const isAlike = (name: string): boolean => name.normalize().toLowerCase() === to.normalize().toLowerCase();
  refuseIfTaken(to, to === from || classes.some((other) => other !== asset && isAlike(other.name)), 'another class');
  const moved = asset.isLone ? asset.file : asset.folder;
  const destination = childOf(parentOf(moved), to + nameOf(moved).slice(from.length));
  refuseIfTaken(to, !isAlike(from) && existsSync(absolutePath(config.root, destination)), destination);

  const query = queryFor(draft.sources, { kind: 'class', asset });
  const { nodes, mentions } = draft.find(query);
  const withClass = (event: string): string => to + event.slice(from.length);
  for (const found of nodes) {
    const classNode = readClassNode(typeOf(found.node));
    if (classNode) found.node.set('node_type', classNodeType({ ...classNode, className: to }));
    else if (found.use.kind === 'class') renameLiteral(found.node, found.use.pin ?? '', only(from, to));
    else renameEventNodes([found], found.use.name, withClass(found.use.name));
  }
  for (const { rename, ...mention } of mentions.filter((it) => query.matches({ ...it, file: '' }))) {
    const { kind, name, role } = mention;
    if (kind === 'class') rename(to);
    else if (kind === 'folder') rename(withLast(name, nameOf(moved), nameOf(destination)));
    else if (role === 'publishes') rename(withClass(name));
  }
  for (const file of asset.sidecars.filter((sidecar) => nameOf(sidecar) === SIDECAR_FILES.prefab)) {
    const prefab = membersAt(draft.root(file));
    renameText(prefab, 'name', only(from, to));
    renameText(membersAt(prefab, 'blueprint_class'), 'class_path', (path) =>
      withLast(path, nameOf(moved), nameOf(destination)),
    );
  }
  draft.moves.push({ from: moved, to: destination });
}

/** A path with the last part of this name replaced, whichever separators it has. */
function withLast(path: string, from: string, to: string): string {
  const parts = path.split(/([\\/])/);
  return parts.includes(from) ? parts.with(parts.lastIndexOf(from), to).join('') : path;
}

function renameVariable(draft: Draft, subject: Subject & { kind: 'variable' }, to: string): void {
  const { asset, document } = subject.owner;
  const { environment } = draft.sources.project;
  const from = subject.variable.name;
  const hasName = ({ id, name }: typeof subject.variable): boolean => name === to || (id === to && name !== from);
  refuseIfTaken(to, document.variables.some(hasName), `a variable of \`${asset.name}\``);
  // A variable called `delta_time` would take over the class's `get_delta_time` nodes.
  const graphs = [
    ...ownGraphs(document),
    ...reachedLibraryMacros(document, (id) => environment.macro(id)).map(({ graph }) => graph),
  ];
  const rival = graphs
    .flatMap(({ nodes }) => nodes)
    .find(({ node_type }) => [`get_${to}`, `set_${to}`].includes(node_type));
  refuseIfTaken(to, rival !== undefined, `the node \`${rival?.id}\` (${rival?.node_type})`);

  const { nodes: all, mentions } = draft.find(queryFor(draft.sources, subject));
  const nodes = all.filter(({ node }) => !readClassNode(typeOf(node)));
  for (const { graph, node } of all) {
    const classNode = readClassNode(typeOf(node));
    if (classNode?.action === 'get') node.set('node_type', classNodeType({ ...classNode, variable: to }));
    else if (classNode) renamePin(graph, [node], 'inputs', PRESET_PREFIX + from, PRESET_PREFIX + to);
  }
  const borrowed = nodes.find(({ use }) => use.file !== asset.file)?.use;
  if (borrowed) {
    throw new UsageError(
      `The macro \`${borrowed.graph}\` in ${borrowed.file} uses \`${from}\` by name, in every class that calls it. Give it a pin for the value first.`,
    );
  }
  renameVariableNodes(
    nodes.map(({ node }) => node),
    new Map([[from, to]]),
  );
  for (const { node } of nodes) if (typeOf(node).endsWith(to)) renameLiteral(node, 'variable_name', only(from, to));
  for (const mention of mentions) {
    if (mention.kind === 'variable' && mention.name === `${asset.name}.${from}`) mention.rename(`${asset.name}.${to}`);
  }
  for (const file of [asset.file, ...asset.sidecars.filter((it) => nameOf(it) !== SIDECAR_FILES.identity)]) {
    const root = draft.root(file);
    for (const variable of variablesIn(root)) renameText(variable, 'name', only(from, to));
    renameKeys(membersAt(root, 'blueprint_class', 'variable_defaults'), only(from, to));
  }
}
