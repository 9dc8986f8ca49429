import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { CodeView } from '../../src/view/model.ts';
import { type Resources, resourcePath } from '../../src/view/resources.ts';
import { classFile, TestProject } from '../support/project.ts';
import { awkward, counter, counterTrace, mistyped, serve } from './samples.ts';

function sampleProject() {
  const library = new GraphBuilder('Shared');
  const noop = library.macro('noop', { inputs: { exec: 'exec' } });
  const bell = new GraphBuilder('Bell', { traits: ['loud'] }).declareEvent('rang');
  bell.node('begin_play').next(bell.publish('broadcast', 'Bell.rang'), bell.call(noop));
  const ear = new GraphBuilder('Ear');
  ear.listen('Bell.rang', {});
  return new TestProject({
    [classFile('Counter')]: counter().save(),
    [classFile('Mistyped')]: mistyped().save(),
    [classFile('Awkward')]: awkward().save(),
    [classFile('Bell')]: bell.save(),
    [classFile('Ear')]: ear.save(),
    [classFile('Cut')]: '{"main_graph":',
    'libraries/Shared.json': library.saveLibrary(),
    'assets/blueprints/Loud.trait.json': { typeKind: 'trait', id: 'loud', name: 'Loud', methods: [] },
  });
}

describe('served', () => {
  let project: TestProject;
  let server: Awaited<ReturnType<typeof serve>>;
  const ask = async <Kind extends keyof Resources>(kind: Kind, key?: string) =>
    (await (await fetch(server.url + resourcePath(kind, key))).json()) as Resources[Kind];
  beforeAll(async () => {
    project = sampleProject();
    server = await serve(project);
  });
  afterAll(async () => {
    expect((await server.stop()).exitCode).toBe(130);
    expect(project.list('**/.build/**')).toEqual([]);
  });

  test('on loopback, to loopback names, and nothing but the project', async () => {
    const { hostname, port } = new URL(server.url);
    const statusFor = (host: string) =>
      new Promise((resolve) => get(server.url, { headers: { host } }, (reply) => resolve(reply.resume().statusCode)));
    expect(hostname).toBe('127.0.0.1');
    expect(await statusFor(`localhost:${port}`)).toBe(200);
    expect(await statusFor(`example.invalid:${port}`)).toBe(403);
    expect(await statusFor('localhost.example.invalid')).toBe(403);
    expect((await fetch(server.url, { method: 'POST' })).status).toBe(405);
    for (const path of [classFile('Counter'), resourcePath('document', 'assets/blueprints/Loud.trait.json')]) {
      expect((await fetch(server.url + path)).status).toBe(404);
    }
    expect(await project.run(['graph', '--port', port])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('it is in use'),
    });
  });

  test('the map joins classes by their events, libraries and traits', async () => {
    let map: Resources['map'];
    do map = await ask('map');
    while (map.pending > 0);
    const title = (id: string) => map.boxes.find((node) => node.id === id)!.title;
    expect(map.links.map(({ from, to }) => `${title(from)} > ${title(to)}`).sort()).toEqual([
      'Bell > Bell.rang',
      'Bell.rang > Ear',
      'Loud > Bell',
      'Shared > Bell',
    ]);
  });

  test('a class comes with the library macros that it reaches, and an unreadable one with the reason', async () => {
    expect((await ask('document', classFile('Bell'))).graphs).toMatchObject([
      { id: 'main' },
      { id: 'noop', library: 'libraries/Shared.json' },
    ]);
    expect(await ask('document', classFile('Cut'))).toMatchObject({ graphs: [], diagnostics: [{ severity: 'error' }] });
  });

  test('code is mapped to its node through macros', async () => {
    const { origins, listings }: CodeView = await ask('code', classFile('Counter'));
    const product = origins.findIndex(({ node }) => node === 'product');
    expect(origins[product]).toEqual({ graph: 'twice', node: 'product', calls: [{ graph: 'main', node: 'call' }] });
    const [rust, bytecode] = listings.map(({ lines }) =>
      lines.flatMap(({ text, owner, parts }) =>
        owner === product
          ? text
          : parts.flatMap(([origin, from, to]) => (origin === product ? text.slice(from, to) : [])),
      ),
    );
    expect(rust).toContain('self.vars.count.wrapping_mul(2)');
    expect(bytecode!.join('\n')).toContain('multiply');
  });

  test('a save is announced, and its faults go once they are mended', async () => {
    const faults = async () => (await ask('index')).diagnostics?.filter((found) => found.class === 'Mistyped');
    await expect.poll(faults, { timeout: 60_000 }).toMatchObject([{ code: 'E0001', node: 'loop', pin: 'count' }]);
    const events = (await fetch(`${server.url}events`)).body!.getReader();
    project.writeClass('Mistyped', counter().save());
    expect(Buffer.from((await events.read()).value!).toString()).toContain('changed');
    await expect.poll(faults, { timeout: 60_000 }).toEqual([]);
    await events.cancel();
  });
});

test('a material is shown with its WGSL, and compared like a class', async () => {
  const file = 'assets/Lava.material/shader_graph_save.json';
  const lava = readFileSync(new URL('../../examples/materials/Lava.material/shader_graph_save.json', import.meta.url));
  const project = new TestProject({ [file]: lava, [classFile('Lava')]: counter().save() });
  const server = await serve(project, 'Lava.material');
  onTestFinished(async () => void (await server.stop()));
  const ask = async (kind: keyof Resources) => (await fetch(server.url + resourcePath(kind, file))).json();
  expect(await ask('index')).toMatchObject({ start: file });
  const { kind, graphs, diagnostics } = (await ask('document')) as Resources['document'];
  expect([kind, diagnostics, graphs[0]!.nodes.filter(({ style }) => style === 'unknown')]).toEqual([
    'material',
    [],
    [],
  ]);
  const { origins, listings } = (await ask('code')) as CodeView;
  const output = graphs[0]!.nodes.find(({ type }) => type === 'fragment_output')!;
  expect(listings[0]!.title).toBe('fragment.wgsl');
  expect(listings[0]!.lines.map(({ owner }) => origins[owner ?? -1]?.node)).toContain(output.id);
  const { changes } = await project.json(['diff', '/dev/null', 'assets/Lava.material']);
  expect(changes).toContainEqual(expect.objectContaining({ change: 'added', kind: 'node', node: output.id, file }));
});

describe('written to a file', () => {
  test('a page holds all its data, which cannot end its element', async () => {
    const project = sampleProject();
    expect((await project.run(['graph', '--out', 'site/all.html'])).exitCode).toBe(0);
    const html = project.read('site/all.html');
    const blocks = [...html.matchAll(/<script type="application\/json" id="(.*?)">(.*?)<\/script>/g)];
    const data = new Map(blocks.map(([, id, json]) => [id, JSON.parse(json!)]));
    expect(data.get('api/index').documents).toHaveLength(7);
    expect(data.get(resourcePath('document', classFile('Awkward'))).description).toContain('</script><!--<img');
    expect(html).not.toContain('<img');
    expect(html).not.toContain(project.root);
    expect(html).not.toMatch(/(src|href)="(?!data:)/);
  });

  test('a page lists the same problems as a check, also those that no one class shows', async () => {
    const project = sampleProject();
    project.write('assets/blueprints/copies/Counter.class/graph_save.json', counter().save());
    await project.run(['graph', '--out', 'all.html']);
    const { diagnostics } = JSON.parse(/id="api\/index">(.*?)<\/script>/.exec(project.read('all.html'))![1]!);
    expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'E0305' }));
    expect(diagnostics).toEqual((await project.json(['check'])).diagnostics);
  });

  test('a picture shows the class, its macros and its faults, the same each time', async () => {
    const project = sampleProject();
    const picture = async (...args: string[]) => {
      expect((await project.run(['graph', ...args, '--out', 'x.svg'])).exitCode).toBe(0);
      return project.read('x.svg');
    };
    const svg = await picture('Counter');
    for (const text of ['Set count', 'Macro twice', 'Multiply', 'Counts once']) expect(svg).toContain(`>${text}<`);
    expect(await picture('Counter')).toBe(svg);
    expect(await picture('Mistyped')).toContain('error E0001');
    expect(await picture()).toContain('>Bell.rang<');
  });

  test('mistakes are named, and nothing is written', async () => {
    const project = sampleProject();
    project.write('newer.json', { ...counterTrace(), version: 2 });
    project.write('damaged.json', { ...counterTrace(), nodes: [] });
    const refusals: [string[], number, string][] = [
      [['Countre', '--out', 'x.svg'], 2, 'Did you mean `Counter`?'],
      [['--out', 'x.png'], 2, 'ends in .html or .svg'],
      [['Cut', '--out', 'x.svg'], 1, 'Cut cannot be read'],
      [['--out', 'newer.json/x.html'], 1, 'Cannot write newer.json/x.html'],
      [['--trace', classFile('Counter')], 2, 'is not a trace'],
      [['--trace', 'newer.json'], 2, 'version 2'],
      [['--trace', 'damaged.json'], 2, 'damaged trace'],
    ];
    for (const [args, exitCode, message] of refusals) {
      expect(await project.run(['graph', ...args])).toMatchObject({
        exitCode,
        stderr: expect.stringContaining(message),
      });
    }
    expect(project.list('x.*')).toEqual([]);
  });
});
