import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { mergeSaves } from '../../src/graph/merge/merge.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { classFile, TestProject } from '../support/project.ts';
import { addNode, addPrint, DOOR, deleteNode, edited, type Save, unwire, wire, wiresIn } from './saves.ts';

type Edit = (save: Save) => unknown;

const BASE = edited(DOOR);
const errorsIn = (text: string) =>
  compileSource(text, { name: 'Door' }).diagnostics.filter(({ severity }) => severity === 'error');

function merge(ours: Edit, theirs: Edit) {
  const { text, conflicts, newIds } = mergeSaves({
    base: BASE,
    ours: edited(BASE, ours),
    theirs: edited(BASE, theirs),
  });
  return { text, save: JSON.parse(text), conflicts: conflicts.map(({ message }) => message), newIds };
}

const say = (node: string, message: string) => (save: Save) => {
  save.main_graph.nodes[node].properties.message = message;
};
const append = (id: string, message: string, after: string) => (save: Save) => {
  addPrint(save, id, message);
  wire(save, after, `${id}.exec`);
};
const feed = (id: string, value: string) => (save: Save) => {
  addNode(save, id, (g) => g.node('make_literal_string', { value }));
  wire(save, `${id}.result`, 'first.message');
};
const insert = (id: string) => (save: Save) => {
  unwire(save, (it) => it.target_node === 'second');
  append(id, id, 'first.exec_out')(save);
  wire(save, `${id}.exec_out`, 'second.exec');
};
const read = (variable: string) => (save: Save) => {
  addNode(save, 'reader', (g) => g.variable(variable, 'String').get(variable));
  wire(save, 'reader.value', 'second.message');
};

describe('a clean merge', () => {
  test('gives one of two different nodes a new id, and its wires follow', () => {
    const { text, save, conflicts } = merge(
      append('new', 'ours', 'second.exec_out'),
      append('new', 'theirs', 'count.exec_out'),
    );
    expect([conflicts, errorsIn(text)]).toEqual([[], []]);
    expect(wiresIn(text).slice(-2)).toEqual(['second>new', 'count>new_2']);
    const { nodes, connections } = save.main_graph;
    expect(nodes.new_2).toMatchObject({ id: 'new_2', properties: { message: 'theirs' } });
    expect(new Set(connections.map(({ id }) => id)).size).toBe(connections.length);
    expect(nodes.new_2.inputs[0].connected_to).toEqual([connections.at(-1).id]);
  });

  test('keeps alike nodes apart if they are on different chains, and as one if they are not', () => {
    const [here, there] = [append('new', 'same', 'second.exec_out'), append('new', 'same', 'count.exec_out')];
    expect(merge(here, there).newIds).toEqual([{ noun: 'node', from: 'new', to: 'new_2' }]);
    expect(merge(here, (save) => [here(save), say('first', 'x')(save)]).text).toBe(
      edited(BASE, here, say('first', 'x')),
    );
  });

  test('keeps variables, events and macros apart that were added under one id', () => {
    const adding = (word: string) => (save: Save) => {
      const g = new GraphBuilder('Door', { nodeId: (index) => `${word}${index}` }).variable(word, 'i64');
      const macro = g.macro('m1', { outputs: { result: 'String' } });
      macro.exit.with({ result: macro.node('make_literal_string', { value: word }) });
      g.event('e1').next(g.node('println', { message: g.call(macro) }));
      const extra = JSON.parse(g.save());
      save.variables.push({ ...extra.variables[0], id: 'v1' });
      save.local_events.push({ ...extra.local_events[0], name: word });
      save.subgraphs.push(extra.subgraphs[0]);
      Object.assign(save.main_graph.nodes, extra.main_graph.nodes);
      save.main_graph.connections.push(...extra.main_graph.connections.map((it) => ({ ...it, id: word + it.id })));
    };
    const { text, save, conflicts, newIds } = merge(adding('red'), adding('blue'));
    expect([conflicts, errorsIn(text)]).toEqual([[], []]);
    expect(newIds.map(({ to }) => to)).toEqual(['v1_2', 'e1_2', 'm1_2']);
    const types = Object.values(save.main_graph.nodes).flatMap((it: Save) => (/^blue/.test(it.id) ? it.node_type : []));
    expect(types).toEqual(expect.arrayContaining(['custom_event:e1_2', 'macro:m1_2']));
  });

  test('makes new nodes follow a variable that the other side renamed', () => {
    const rename: Edit = (save) => Object.assign(save.variables[1], { name: 'title' });
    for (const { text, conflicts } of [merge(rename, read('label')), merge(read('label'), rename)]) {
      expect([conflicts, errorsIn(text)]).toEqual([[], []]);
      expect(text).toContain('get_title');
    }
  });

  test('lets a deletion beat a move, and our move beat theirs', () => {
    const move = (x: number) => (save: Save) => Object.assign(save.main_graph.nodes.second.position, { x });
    const remove: Edit = (save) => deleteNode(save, 'second');
    expect(merge(move(1), remove)).toMatchObject({ conflicts: [], text: edited(BASE, remove) });
    expect(merge(move(1), move(2))).toMatchObject({ conflicts: [], text: edited(BASE, move(1)) });
  });

  test('changes only the bytes that it must', () => {
    const messy = (text: string, stamp: string) =>
      `\uFEFF// Saved ${stamp}\n\n${text}`
        .replace(
          '"format_version": 2,',
          '"format_version": 2,  "7": [ 9007199254740993,1.50 ], "__proto__": "caf\\u00e9",',
        )
        .replace('"modified_at": "', `"modified_at": "${stamp}`)
        .replaceAll('\n', '\r\n');
    const theirEdits = [say('second', 'theirs'), append('new', 'added', 'second.exec_out')];
    const shuffle: Edit = ({ main_graph: graph }) => {
      graph.nodes = Object.fromEntries(Object.entries(graph.nodes).reverse());
    };
    const { text, conflicts } = mergeSaves({
      base: messy(BASE, 'then'),
      ours: messy(edited(BASE, say('first', 'ours')), 'noon'),
      theirs: messy(edited(BASE, ...theirEdits, shuffle), 'night')
        .replaceAll('\r', '')
        .replace('1.50', '1.5'),
    });
    expect(conflicts).toEqual([]);
    expect(text).toBe(messy(edited(BASE, say('first', 'ours'), ...theirEdits), 'noon'));
  });

  test('tells whole numbers apart that a float cannot', () => {
    const withNumber = (digits: string) => BASE.replace('"b": 2', `"b": ${digits}`);
    const [base, theirs] = [withNumber('9007199254740992'), withNumber('9007199254740993')];
    expect(mergeSaves({ base, ours: withNumber('9007199254740992.0'), theirs }).text).toBe(theirs);
  });

  test('takes sidecars and libraries', () => {
    const merged = (base: object, ours: object, theirs: object) => {
      const result = mergeSaves({
        base: JSON.stringify(base),
        ours: JSON.stringify(ours),
        theirs: JSON.stringify(theirs),
      });
      expect(result.conflicts).toEqual([]);
      return JSON.parse(result.text);
    };
    const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name, var_type: 'f32' }));
    expect(merged([a], [a, b], [{ ...a, var_type: 'f64' }, c])).toEqual([{ ...a, var_type: 'f64' }, b, c]);
    const prefab = (data: object, defaults: object) => ({
      components: [{ slot_id: 's', class_name: 'Light', data }],
      blueprint_class: { variable_defaults: defaults },
    });
    expect(
      merged(prefab({ x: 1, y: 1 }, {}), prefab({ x: 2, y: 1 }, { a: 1 }), prefab({ x: 1, y: 3 }, { b: 2 })),
    ).toEqual(prefab({ x: 2, y: 3 }, { a: 1, b: 2 }));
    const [twice] = JSON.parse(BASE).subgraphs;
    const library = (...ids: string[]) => ({ id: 'lib', subgraphs: ids.map((id) => ({ ...twice, id })) });
    expect(merged(library('a', 'b'), library('a', 'b', 'c'), library('b', 'd'))).toEqual(library('b', 'c', 'd'));
  });
});

describe('a conflict is named, and leaves a sound graph with our side', () => {
  const remove: Edit = (save) => deleteNode(save, 'second');
  const wireIt = append('new', 'after', 'second.exec_out');
  const retype = (value: string) => (save: Save) => Object.assign(save.variables[0], { default_value: value });
  test.each<[string, Edit, Edit]>([
    [
      'The literal `message` of node `first` is "a" on our side, and "b" on theirs.',
      say('first', 'a'),
      say('first', 'b'),
    ],
    [
      'The input `message` of node `first` is wired from `a` on our side, and from `b` on theirs.',
      feed('a', 'A'),
      feed('b', 'B'),
    ],
    [
      'The output `exec_out` of node `first` is wired to `a` on our side, and to `b` on theirs.',
      insert('a'),
      insert('b'),
    ],
    ['The node `second` was deleted on our side, and wired on theirs.', remove, wireIt],
    ['The node `second` was deleted on their side, and wired on ours.', wireIt, remove],
    ['The node `second` was deleted on our side, and changed on theirs.', remove, say('second', 'b')],
    ['The node `second` was deleted on their side, and changed on ours.', say('second', 'a'), remove],
    ['The key `default_value` of variable `opens` is "1" on our side, and "2" on theirs.', retype('1'), retype('2')],
  ])('%s', (message, ours, theirs) => {
    const aside: Edit = (save) => Object.assign(save.variables[2], { description: 'kept' });
    const { text, save, conflicts } = merge(ours, (it) => [theirs(it), aside(it)]);
    expect(conflicts).toEqual([message]);
    expect(save.variables[2].description).toBe('kept');
    const codeOf = (source: string) => compileSource(source, { name: 'Door' }).files;
    expect(errorsIn(text)).toEqual([]);
    expect(codeOf(text)).toEqual(codeOf(edited(BASE, ours)));
  });

  test('two variables that were renamed to one name', () => {
    const rename = (index: number) => (save: Save) => Object.assign(save.variables[index], { name: 'size' });
    const { text, conflicts } = merge(rename(1), rename(2));
    expect(conflicts).toEqual([expect.stringContaining('Theirs is now `size_theirs`')]);
    expect(errorsIn(text)).toEqual([]);
  });
});

describe('the command', () => {
  const files = (ours: Edit, theirs: Edit) =>
    new TestProject({ base: BASE, ours: edited(BASE, ours), theirs: edited(BASE, theirs) });
  const MERGE = ['merge', 'base', 'ours', 'theirs'];

  test('says when a clean merge no longer compiles', async () => {
    const project = files((save) => save.variables.splice(1, 1), read('label'));
    const { exitCode, stderr } = await project.run(MERGE);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/label.*no longer compiles/s)]);
  });

  test('writes nothing on a dry run, or when a side is not JSON', async () => {
    const project = files(say('first', 'a'), say('second', 'b'));
    const before = project.read('ours');
    expect(await project.json([...MERGE, '--dry-run'])).toMatchObject({ exitCode: 0, conflicts: [] });
    project.write('theirs', BASE.slice(0, 200));
    expect(await project.run(MERGE)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Their side') });
    expect([project.read('ours'), project.list()]).toEqual([before, ['base', 'ours', 'theirs']]);
  });

  test('is the driver that `init` sets up for git', async () => {
    const file = `my game/${classFile('Door')}`;
    const project = new TestProject({ [file]: BASE });
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
    const git = (...args: string[]) =>
      execa('git', [...identity, ...args], { cwd: project.root, reject: false, all: true });
    const branch = async (name: string, edit: Edit) => {
      await git('checkout', '-b', name, 'main');
      project.write(file, edited(BASE, edit));
      await git('commit', '-am', name);
    };
    await git('init', '-b', 'main');
    expect((await project.run(['init', '--root', 'my game'])).stdout).toContain('--git-merge');
    const setUp = () => project.json(['init', '--root', 'my game', '--git-merge']);
    expect((await setUp()).written).toEqual(['.gitattributes']);
    expect((await setUp()).written).toEqual([]);
    await git('add', '-A');
    await git('commit', '-m', 'base');
    await branch('clash', say('first', 'clash'));
    await branch('theirs', append('new', 'theirs', 'count.exec_out'));
    await branch('ours', (save) => [append('new', 'ours', 'second.exec_out')(save), say('first', 'ours')(save)]);

    expect(await git('merge', '--no-edit', 'theirs')).toMatchObject({ exitCode: 0 });
    expect(wiresIn(project.read(file))).toContain('count>new_2');
    const merged = project.read(file);
    expect(await git('merge', 'clash')).toMatchObject({
      exitCode: 1,
      all: expect.stringContaining('literal `message`'),
    });
    expect(project.read(file)).toBe(merged);
  });
});
