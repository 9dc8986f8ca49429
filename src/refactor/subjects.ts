import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { traitClosure } from '../graph/engine/traits.ts';
import type { BlueprintDocument, LocalEvent, Macro, SavedVariable } from '../graph/model.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { isWithin, nameOf, projectPath } from '../platform/paths.ts';
import type { ClassSource } from '../project/scan.ts';
import type { FoundUse, Sources } from './sources.ts';
import type { Query } from './use-index.ts';

export interface OwnerClass {
  readonly asset: ClassSource;
  readonly document: BlueprintDocument;
}

/** What a name on the command line stands for. With a `pin`, it is that pin or field. */
export type Subject =
  | { readonly kind: 'class'; readonly asset: ClassSource }
  | { readonly kind: 'variable'; readonly owner: OwnerClass; readonly variable: SavedVariable }
  | { readonly kind: 'event'; readonly owner: OwnerClass; readonly event: LocalEvent; readonly pin?: string }
  /** A library's macro has no owner. `called` is its id or its name, whichever was given. */
  | {
      readonly kind: 'macro';
      readonly owner?: OwnerClass;
      readonly macro: Macro;
      readonly called: string;
      readonly pin?: string;
    }
  /** A trait, a node type, a host function, an input action, or an event that no class declares. */
  | { readonly kind: 'other'; readonly name: string };

export const KINDS = ['class', 'variable', 'event', 'macro'] as const;

/** A class may have a variable and an event of one name, so there can be several. */
export function subjectsNamed(sources: Sources, text: string): Subject[] {
  const { classes, libraries } = sources.project;
  const found: Subject[] = libraries.flatMap(({ macros }) => macrosNamed(macros, text));
  for (const asset of classes) {
    if (asset.name === text) found.push({ kind: 'class', asset });
    if (!text.startsWith(`${asset.name}.`)) continue;
    const owner = ownerOf(sources, asset);
    const { variables, events, macros } = owner.document;
    const member = text.slice(asset.name.length + 1);
    for (const variable of variables) if (variable.name === member) found.push({ kind: 'variable', owner, variable });
    for (const event of events) {
      const pin = event.fields.find(({ name }) => member === `${event.name}.${name}`)?.name;
      if (event.name === member || pin !== undefined) found.push({ kind: 'event', owner, event, pin });
    }
    found.push(...macrosNamed(macros, member, owner));
  }
  return found.length > 0 ? found : [{ kind: 'other', name: text }];
}

function macrosNamed(macros: readonly Macro[], text: string, owner?: OwnerClass): Subject[] {
  return macros.flatMap((macro): Subject[] => {
    const pins = [...macro.inputs, ...macro.outputs].flatMap(({ id, name }) => [id, name]);
    for (const called of [macro.id, macro.name]) {
      const pin = pins.find((name) => text === `${called}.${name}`);
      if (text === called || pin !== undefined) return [{ kind: 'macro', owner, macro, called, pin }];
    }
    return [];
  });
}

export function ownerOf({ project }: Sources, asset: ClassSource): OwnerClass {
  const { document, diagnostics } = project.loadSource(asset);
  if (document) return { asset, document };
  throw new UserError(`The class \`${asset.name}\` cannot be read.`, 1, { root: project.config.root, diagnostics });
}

export function queryFor(sources: Sources, subject: Subject): Query {
  const named =
    (kind: FoundUse['kind'], name: string) =>
    (use: FoundUse): boolean =>
      use.kind === kind && use.name === name;
  switch (subject.kind) {
    case 'class': {
      const { name, folder, file } = subject.asset;
      const id = sources.idOf(subject.asset);
      const isInFolder = (path: string): boolean => path === file || isWithin(path, folder);
      return {
        words: [name, nameOf(folder), ...(id ? [id] : [])],
        matches: (use) =>
          (use.kind === 'class' && (use.name === name || use.name === id)) ||
          (use.kind === 'folder' && isInFolder(projectPath(sources.project.config.root, use.name))) ||
          (use.kind === 'event' && use.name.startsWith(`${name}.`) && isDeclaredBy(sources, use.name, name)),
      };
    }
    case 'variable': {
      const { name } = subject.variable;
      const { asset } = subject.owner;
      // Another class reaches it only by a node whose type names its class.
      const matches = named('variable', `${asset.name}.${name}`);
      return { words: [`::${asset.name}`], wordsInData: [name], owner: asset.file, matches };
    }
    case 'event': {
      const { name, uid } = subject.event;
      const prefix = `${subject.owner.asset.name}.`;
      // A scenario may call it by its uid, or by its handler's name.
      const spellings = new Set([name, uid, `on_${uid.replaceAll('-', '_')}`].map((it) => prefix + it));
      return {
        words: [name, uid, uid.replaceAll('-', '_')],
        matches: (use) => use.kind === 'event' && (use.node ? use.name === prefix + name : spellings.has(use.name)),
      };
    }
    case 'macro': {
      const { owner, macro } = subject;
      const matches = named('macro', owner ? `${owner.asset.name}.${macro.id}` : macro.id);
      return { words: owner ? [] : [macro.id], owner: owner?.asset.file, matches };
    }
    case 'other':
      return queryForOther(sources, subject.name);
  }
}

/** With classes `Door` and `Door.Big`, the event `Door.Big.open` is not `Door`'s. */
function isDeclaredBy({ project }: Sources, event: string, className: string): boolean {
  const rest = event.slice(className.length + 1);
  return (
    !rest.includes('.') ||
    !project.classes.some(({ name }) => name.length > className.length && event.startsWith(`${name}.`))
  );
}

function queryForOther({ project }: Sources, name: string): Query {
  const { environment } = project;
  const trait = environment.trait(name);
  const isThatTrait = (reference: string): boolean =>
    traitClosure([reference], environment).traits.some(({ file }) => file === trait?.file);
  const action = `input::${name.replace(/^input::/, '')}.`;
  const isThatAction = (type: string): boolean => {
    const id = /^event::family::input\.action:(.+)$/.exec(type)?.[1];
    return id !== undefined && `input::${environment.action(id)?.name}.` === action;
  };
  const isAction = environment.event(`${action}started`) !== undefined;
  return {
    // A class may implement a trait by way of another, under any name.
    words: [
      name.replace(/^input::/, ''),
      ...(trait ? ['trait', trait.id] : []),
      ...(isAction ? ['event::family::'] : []),
    ],
    wantsNodes: true,
    matches(use): boolean {
      if (use.kind === 'trait') return use.name === name || (trait !== undefined && isThatTrait(use.name));
      if (use.kind === 'node') return use.name === name || use.name === `math.${name}` || isThatAction(use.name);
      if (use.kind === 'event' && (`${use.name}.`.startsWith(action) || (trait && use.name.startsWith(`${trait.id}.`))))
        return true;
      return use.name === name;
    },
  };
}

/** Whether a name that nothing uses is at least the name of something. */
export function isDefined({ project: { environment, nodes, shaderNodes } }: Sources, name: string): boolean {
  const event = environment.event(name) ?? environment.event(`input::${name.replace(/^input::/, '')}.started`);
  return (event ?? environment.trait(name) ?? nodes.node(name) ?? shaderNodes.node(name)) !== undefined;
}

export function unknownSubject(sources: Sources, text: string): UsageError {
  const { classes, libraries, nodes } = sources.project;
  const owners = classes.filter(({ name }) => text.startsWith(`${name}.`)).map((asset) => ownerOf(sources, asset));
  const members = owners.flatMap(({ document: { name, variables, events, macros } }) =>
    [
      ...variables.map((it) => it.name),
      ...events.flatMap((it) => [it.name, ...it.fields.map((field) => `${it.name}.${field.name}`)]),
      ...macros.flatMap((it) => [it.name, ...[...it.inputs, ...it.outputs].map((pin) => `${it.name}.${pin.name}`)]),
    ].map((member) => `${name}.${member}`),
  );
  const known = [
    ...members,
    ...classes.map(({ name }) => name),
    ...libraries.flatMap(({ macros }) => macros.map(({ id }) => id)),
    ...nodes.nodeNames(),
  ];
  return new UsageError(`The project has nothing called \`${text}\`.${didYouMean(nearMatch(text, known))}`);
}
