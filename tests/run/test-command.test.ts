import { expect, test } from 'vitest';
import { junitReport } from '../../src/run/testing/junit.ts';
import { classFile, TestProject } from '../support/project.ts';
import { bump, draw, print } from './classes.ts';

/* Coverage, reports, watching and a scenario's set-up, on one small project. */

const gate = (step = 1) =>
  draw('Gate', (g) => {
    g.variable('opens', 'i64', 0);
    const note = g.macro('note', { inputs: { exec: 'exec' } });
    note.entry.next(note.node('println', { message: 'noted' }).named('say'));
    const knock = g.event('knock', { isFriend: 'bool' }).named('knock');
    const check = knock.next(g.node('branch', { condition: knock.out('isFriend') }).named('check'));
    check.on('True', bump(g, 'opens', step).named('open'), g.call(note).named('welcome'));
    check.on('False', print(g, 'no').named('refuse'), g.call(note).named('warn'));
    print(g, 'loose').named('loose');
  }).save();

const radar = draw('Radar', (g) => {
  g.variable('range', 'f64', 0);
  const scan = g.host('native::radar::scan', { returns: 'f64' }).named('scan');
  g.node('begin_play')
    .named('begin')
    .next(scan, g.set('range', scan.out('result')).named('keep'));
});

const GATE = 'assets/blueprints/gate.test.json';
const RADAR = 'assets/blueprints/radar.test.json';
const gateScenario = (opens: number) => ({
  spawn: { it: 'Gate' },
  steps: [{ frames: 1 }, { call: 'knock', on: 'it', fields: { isFriend: true } }, { expect: { 'it.opens': opens } }],
});

const project = new TestProject({
  [classFile('Gate')]: gate(),
  [classFile('Radar')]: radar.save(),
  [classFile('Idle')]: draw('Idle', (g) => g.node('begin_play').named('begin')).save(),
  [GATE]: gateScenario(1),
  [RADAR]: { spawn: { dish: 'Radar' }, stubs: { 'native::radar::scan': { returns: 2.5 } }, steps: [{ frames: 1 }] },
});

test.each(['vm', 'native'])('coverage counts exec nodes and branch outputs, on %s', async (backend) => {
  const { exitCode, coverage } = await project.json(['test', '--coverage', '--backend', backend]);
  const none = { ran: 0, total: 0, missed: [] };
  expect([exitCode, coverage]).toEqual([
    0,
    {
      Gate: {
        ran: 5,
        total: 8,
        missed: ['loose', 'refuse', 'warn'],
        branches: { ran: 1, total: 2, missed: ['check.False'] },
      },
      Idle: { ran: 0, total: 1, missed: ['begin'], branches: none },
      Radar: { ran: 3, total: 3, missed: [], branches: none },
    },
  ]);
  const lineOf = (node: string) =>
    gate()
      .split('\n')
      .findIndex((line) => line.includes(`"${node}": {`)) + 1;
  const [ofGate] = project.read('.pulsar-cache/coverage/lcov.info').split('end_of_record');
  const expected = [
    `SF:${classFile('Gate')}`,
    `DA:${lineOf('open')},1`,
    `DA:${lineOf('refuse')},0`,
    'LF:8',
    'LH:5',
    'BRF:2',
    'BRH:1',
  ];
  expect(ofGate?.split('\n')).toEqual(expect.arrayContaining(expected));
});

test('too little coverage fails the run, in the JUnit report too', async () => {
  expect(await project.run(['test', '--min-coverage', '66'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Gate +5\/8 +1\/2/),
  });
  const { exitCode, stdout } = await project.run(['test', '--min-coverage', '67', '--format', 'junit']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^<\?xml.*\n<testsuites name="pulsar" tests="3" failures="1" errors="0"/);
  expect(stdout).toContain('The coverage is 66.6%, but must be 67%.');
});

test('a JUnit report keeps any text as text', () => {
  const failures = ['expected "<a>" & \x1b\ud800\nmore'];
  const tests = [{ file: 'a&b.test.json', backend: 'vm', ok: false, ran: true, ms: 1500, failures }] as const;
  expect(junitReport({ tests, diagnostics: [] })).toContain(
    '<testcase classname="vm" name="a&#38;b.test.json" time="1.500">\n' +
      '      <failure type="failure" message="expected &#34;&#60;a&#62;&#34; &#38; \\u{1b}\ufffd">',
  );
});

test('a failure comes with its trace, and with the command that opens it', async () => {
  project.write(GATE, gateScenario(2));
  const { stdout } = await project.run(['test']);
  project.write(GATE, gateScenario(1));
  const [, trace = ''] = /pulsar graph --trace (\S+)/.exec(stdout) ?? [];
  const { nodes, failures } = JSON.parse(project.read(trace));
  expect(nodes.map(({ node }) => node)).toContain('open');
  expect(failures).toMatchObject([{ variable: 'opens' }]);
});

test("`run` takes a scenario's instances and stubs", async () => {
  expect(await project.json(['run', 'Gate', '--scenario', RADAR, '--frames', '2'])).toMatchObject({
    exitCode: 0,
    frames: 2,
    variables: { dish: { range: 2.5 }, Gate: { opens: 0 } },
  });
});

test('`test --watch` plays again what a save affects', async () => {
  const watcher = project.start(['test', '--watch', '--format', 'json']);
  const next = async () => {
    const { ok, tests } = JSON.parse(await watcher.nextLine());
    return [ok, ...tests.map(({ file }) => file)];
  };
  const save = (file: string, content: string | object) => {
    project.write('draft', content);
    project.rename('draft', file);
  };
  try {
    expect(await next()).toEqual([true, GATE, RADAR]);
    save(classFile('Gate'), gate(5));
    expect(await next()).toEqual([false, GATE]);
    save('assets/blueprints/new.test.json', gateScenario(5));
    expect(await next()).toEqual([false, 'assets/blueprints/new.test.json']);
    save(GATE, gateScenario(5));
    expect(await next()).toEqual([true, GATE]);
  } finally {
    expect((await watcher.stop()).exitCode).toBe(130);
  }
});
