import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';
import { compareBytes } from '../../../ir/constants.ts';
import type { NodeCrate } from '../../../nodes/library/library.ts';
import type { NodeMetadataProvider } from '../../../nodes/library/metadata.ts';
import type { RustClassSummary } from '../summary.ts';
import { GENERATED_NOTICE, stringLiteral } from '../text.ts';
import { wrapLines } from '../wrap-lines.ts';
import { collectHostFunctions, emitHostTrait } from './host.ts';
import { CLASSES_FOLDER, type ClassPlace, placeClasses, type ShardPlace, shardsOf } from './layout.ts';
import { type Dependencies, libName, manifestText, packageManifest } from './manifests.ts';
import { copyRuntime, deviceFeaturesOf } from './runtime.ts';
import { type MaterialSummary, shaderFiles } from './shaders.ts';
import { fill, type Templates } from './templates.ts';
import { type BytecodeLocation, emitBindings, emitVmBackEnd } from './vm.ts';

export interface CrateOptions {
  readonly crateName: string;
  /** The classes whose files are in place. */
  readonly classes: readonly RustClassSummary[];
  /** The names that `classFolders` was given, if some of those classes have no files. */
  readonly classNames?: readonly string[];
  /** Of the whole project, so that a class that fails moves no other to a new shard. Default: those in `classes`. */
  readonly classCount?: number;
  readonly materials: readonly MaterialSummary[];
  readonly nodes: NodeMetadataProvider;
  readonly nodeCrates: readonly NodeCrate[];
  readonly templates: Templates;
  /** The crate is a member of a game's cargo workspace, and so must not be one itself. */
  readonly inWorkspace: boolean;
  /** Each level's path in the project, and its resolved file from the crate's root. */
  readonly levels?: readonly { readonly path: string; readonly file: string }[];
  readonly gameInstance?: string | undefined;
  readonly bytecode?: BytecodeLocation;
  /** The systems that are on, and the JSON of their assets. */
  readonly systems?: { readonly enabled: readonly string[]; readonly text: string } | null;
}

export interface AssembledCrate {
  /** By path from the crate's root: every file but the classes' own. */
  readonly files: Record<string, string>;
  readonly diagnostics: readonly Diagnostic[];
}

interface PlacedClass extends ClassPlace {
  readonly name: string;
  /** It calls a host function, so its crate needs the `GameHost` trait. */
  readonly isHosted: boolean;
}

type Shard = ShardPlace<PlacedClass>;

export function assembleCrate(options: CrateOptions): AssembledCrate {
  const { crateName, nodes, nodeCrates, templates } = options;
  const summaries = options.classes.toSorted((a, b) => compareBytes(a.name, b.name));
  const places = placeClasses(options.classNames ?? summaries.map(({ name }) => name));
  const classes = summaries.map(({ name, hostFunctions }) => ({
    name,
    ...places.get(name)!,
    isHosted: hostFunctions.length > 0,
  }));
  const shards = shardsOf(crateName, classes, options.classCount ?? classes.length);
  const host = collectHostFunctions(summaries, nodes);
  const runtime = copyRuntime(templates, [
    ...summaries.flatMap(({ features }) => features),
    ...(options.systems?.enabled ?? []),
  ]);
  const hostPackage = shards.length > 0 ? `${crateName}-host` : null;

  const files: Record<string, string> = {
    ...runtime.files,
    ...shaderFiles(options.materials),
    '.gitignore': fill(templates, 'gitignore'),
    'rustfmt.toml': fill(templates, 'rustfmt.toml'),
    'Cargo.toml': rootManifest(options, hostPackage, shards),
    'src/lib.rs': fill(templates, 'lib.rs', {
      hostModule: hostPackage === null ? 'mod host;\n' : '',
      hostPath: hostPackage === null ? 'host' : libName(hostPackage),
      nodeCrates: nodeCrates.map(reExport).join(''),
    }),
    'src/assets.rs': fill(templates, options.systems ? 'assets.rs' : 'no-assets.rs'),
    ...(options.systems && { 'src/assets.json': options.systems.text }),
    'src/levels.rs': levelIndex(options),
    'src/host.rs': emitHostTrait(templates, host.nodes, (name) => nodes.dataType(name)!),
    'src/vm.rs': emitVmBackEnd(templates, options.bytecode),
    'src/bindings.rs': emitBindings(
      nodes,
      runtime.features,
      host.nodes,
      summaries.flatMap(({ dataTypes }) => dataTypes),
    ),
    'src/native.rs': nativeBackEnd(templates, classes, shards),
    [`${CLASSES_FOLDER}/mod.rs`]: classIndex(classes, shards),
  };
  if (hostPackage !== null) Object.assign(files, shardFiles(options, hostPackage, shards));
  for (const [path, text] of Object.entries(files))
    if (/^(src|shards)\/.*\.rs$/.test(path)) files[path] = wrapLines(text);
  for (const crate of nodeCrates) Object.assign(files, crate.files);
  return { files, diagnostics: host.diagnostics };
}

/** The modules of the crate's root. */
const ROOT_NAMES: ReadonlySet<string> = new Set([
  'assets',
  'bindings',
  'classes',
  'host',
  'levels',
  'native',
  'runtime',
  'shaders',
  'vm',
]);

function reExport({ libName }: NodeCrate): string {
  return `pub use ::${libName}${ROOT_NAMES.has(libName) ? ` as ${libName}_nodes` : ''};\n`;
}

/** What any code of a class may name. */
function commonDependencies({ nodeCrates }: CrateOptions): Dependencies {
  return {
    'pulsar-runtime': { path: 'runtime' },
    ...Object.fromEntries(
      nodeCrates.map((crate) => [crate.libName, { package: crate.package, path: crate.directory }]),
    ),
  };
}

const HEADLESS = ['pulsar-runtime/headless'];

function rootManifest(options: CrateOptions, hostPackage: string | null, shards: readonly Shard[]): string {
  const manifest = packageManifest({
    name: options.crateName,
    features: {
      headless: hostPackage === null ? HEADLESS : [`${hostPackage}/headless`],
      levels: ['pulsar-runtime/levels'],
      save: ['pulsar-runtime/save'],
      ...Object.fromEntries(
        deviceFeaturesOf(options.systems?.enabled ?? []).map((it) => [it, [`pulsar-runtime/${it}`]]),
      ),
      vm: ['pulsar-runtime/vm', ...shards.map((shard) => `${shard.package}/vm`)],
    },
    dependencies: {
      ...commonDependencies(options),
      ...(hostPackage !== null && { [hostPackage]: { path: 'host' } }),
      ...Object.fromEntries(shards.map((shard) => [shard.package, { path: shard.folder }])),
    },
    up: '',
  });
  return manifestText(options.inWorkspace ? manifest : { ...manifest, workspace: {} });
}

function levelIndex({ templates, levels = [], gameInstance, classes }: CrateOptions): string {
  const entries = levels.map(
    ({ path, file }) => `    (${stringLiteral(path)}, include_str!(${stringLiteral(`../${file}`)})),\n`,
  );
  const known = classes.find(({ name }) => name === gameInstance);
  return fill(templates, 'levels.rs', {
    levels: entries.length === 0 ? '' : `\n${entries.join('')}`,
    gameInstance: known ? `Some(${stringLiteral(known.name)})` : 'None',
  });
}

function listOf(items: readonly string[]): string {
  return items.length === 0 ? '' : `\n${items.map((item) => `        ${item},\n`).join('')}    `;
}

function definitions(classes: readonly PlacedClass[], isHosted: boolean, parent: string): string {
  const chosen = classes.filter((placed) => placed.isHosted === isHosted);
  return listOf(chosen.map(({ module, struct }) => `Definition::of::<${parent}::${module}::${struct}>()`));
}

function nativeBackEnd(templates: Templates, classes: readonly PlacedClass[], shards: readonly Shard[]): string {
  const collect = (isHosted: boolean): string => {
    if (shards.length === 0) return `vec![${definitions(classes, isHosted, 'crate::classes')}]`;
    const lists = shards
      .filter((shard) => shard.classes.some((placed) => placed.isHosted === isHosted))
      .map((shard) => `${libName(shard.package)}::${isHosted ? 'hosted' : 'plain'}_classes`);
    return `let shards: [fn() -> Vec<_>; ${lists.length}] = [${listOf(lists)}];\n    shards.iter().flat_map(|classes| classes()).collect()`;
  };
  return fill(templates, 'native.rs', { plainClasses: collect(false), hostedClasses: collect(true) });
}

/** The same public names, whether the modules are here or in shards. */
function classIndex(classes: readonly PlacedClass[], shards: readonly Shard[]): string {
  const modules =
    shards.length === 0
      ? classes.map(({ module }) => `pub mod ${module};\n`)
      : shards.map((shard) => `pub use ::${libName(shard.package)}::classes::*;\n`);
  const structs = classes.map(
    ({ module, struct, alias }) => `pub use self::${module}::${struct}${alias === struct ? '' : ` as ${alias}`};\n`,
  );
  return `${GENERATED_NOTICE}\n${modules.join('')}\n${structs.join('')}`;
}

/** Shards point at the classes' folders, and share the host trait through a crate of its own. */
function shardFiles(options: CrateOptions, hostPackage: string, shards: readonly Shard[]): Record<string, string> {
  const dependencies = commonDependencies(options);
  const host = packageManifest({
    name: hostPackage,
    root: '../src/host.rs',
    features: { headless: HEADLESS },
    dependencies,
    up: '../',
  });
  const files: Record<string, string> = { 'host/Cargo.toml': manifestText(host) };
  for (const { package: name, folder, classes } of shards) {
    // Without the dependency, a change to a host function leaves this shard alone.
    const needsHost = classes.some((placed) => placed.isHosted);
    files[`${folder}/Cargo.toml`] = manifestText(
      packageManifest({
        name,
        root: 'lib.rs',
        features: { headless: needsHost ? [`${hostPackage}/headless`] : HEADLESS, vm: [] },
        dependencies: needsHost ? { ...dependencies, [hostPackage]: { path: 'host' } } : dependencies,
        up: '../../',
      }),
    );
    files[`${folder}/lib.rs`] = fill(options.templates, 'shard.rs', {
      imports: needsHost ? `use ${libName(hostPackage)}::GameHost;\n` : '',
      modules: `#[path = "../../${CLASSES_FOLDER}"]\npub mod classes {\n${classes.map(({ module }) => `    pub mod ${module};\n`).join('')}}\n`,
      plainClasses: `vec![${definitions(classes, false, 'classes')}]`,
      hostedClasses: needsHost
        ? `\n${fill(options.templates, 'hosted-classes', { classes: definitions(classes, true, 'classes') })}`
        : '',
      headlessClasses: needsHost ? '.chain(hosted_classes().into_iter().map(|class| class.for_host(|cx| cx)))' : '',
    });
  }
  return files;
}
