import {
  type DraftNode,
  type DraftOutput,
  GraphBuilder,
  type Input,
} from '../../../src/nodes/builder/graph-builder.ts';
import { STANDARD_LIBRARY } from '../../../src/nodes/builder/project-library.ts';
import { TRAITS } from '../../reference/game-types.ts';
import { Dice } from '../dice.ts';
import { type Generator, lookAt, SAVE } from '../recipe.ts';

/* Several classes that spawn each other with values, read each other's variables, and send traits' methods. */

const VARIABLES = { count: 'i64', fuel: 'i64', title: 'String', friend: 'Entity' };
const ACTIONS = { count: 6, read: 10, ask: 4, find: 4, spawn: 4, send: 5, befriend: 4, wait: 2, despawn: 1 };

const library = {
  ...STANDARD_LIBRARY,
  variablesOf: () => Object.entries(VARIABLES).map(([name, typeText]) => ({ name, typeText })),
};

function drawClass(name: string, classNames: string[], traits: string[], genes: number[]) {
  const g = new GraphBuilder(name, { library, traits });
  const initial = { count: classNames.indexOf(name), fuel: 2, title: name };
  for (const [variable, type] of Object.entries(VARIABLES)) g.variable(variable, type, initial[variable]);
  const say = (message: Input) => g.node('println', { message });
  const add = (variable: string, by: Input) => g.set(variable, g.node('add', { a: g.get(variable), b: by }));
  // A class has these handlers even without the traits, and then must not hear them.
  const hurt = g.event('hurt', { n: 'i64' });
  const starts = [
    g.node('begin_play'),
    g.node('on_tick'),
    g.node('on_end_play'),
    g.event('mark').next(say('marked')),
    hurt.next(add('count', hurt.out('n'))),
  ];
  const ends: DraftOutput[] = starts.map((node) => node.out(node.first('outputs', true)));

  for (const gene of genes) {
    const dice = new Dice(gene);
    const at = dice.below(ends.length);
    const [className, trait] = [dice.pick(classNames), dice.pick(Object.keys(TRAITS))];
    const run = (node: DraftNode) => {
      ends[at] = ends[at].next(node).out('exec_out');
    };
    const runIf = (condition: Input, ...nodes: DraftNode[]) => {
      const test = g.node('branch', { condition }).on('True', ...nodes);
      ends[at] = ends[at].next(g.node('sequence')).on('Then0', test).out('Then1');
    };
    const spend = (...nodes: DraftNode[]) =>
      runIf(g.node('greater_than', { a: g.get('fuel'), b: 0 }), add('fuel', -1), ...nodes);
    const found = () =>
      dice.chance(50) ? g.node('class::find_all', { class: className }) : g.node('trait::find_all', { trait });
    const someone = () => {
      if (dice.chance(55)) return g.node('array_get', { array: found(), index: dice.below(3) }).out('value');
      return dice.chance(60) ? g.get('friend') : g.node('native::Transform::entity');
    };
    const read = (entity: Input) =>
      say(g.node(`class::get::${className}::${dice.pick(Object.keys(VARIABLES))}`, { entity }));
    const entity = someone();
    const action = dice.weighted(ACTIONS);
    if (action === 'count') run(add('count', 1));
    if (action === 'read' && dice.chance(12)) run(read(entity));
    else if (action === 'read') runIf(g.node('class::is', { entity, class: className }), read(entity));
    if (action === 'ask') run(say(g.node('trait::has', { entity, trait })));
    if (action === 'find') run(say(found()));
    if (action === 'befriend') run(g.set('friend', entity));
    if (action === 'wait') run(g.node('native::wait::frames', { count: 1 }));
    if (action === 'despawn') spend(g.node('native::entity::despawn', { entity }));
    if (action === 'send') {
      const [event, fields] = dice.pick<[string, Record<string, string>]>([
        [`${trait}.mark`, {}],
        ['game.Damageable.hurt', { n: 'i64' }],
      ]);
      const send = g.publish('send', event, { target: entity, ...('n' in fields && { n: 10 }) }, fields);
      runIf(g.node('native::entity::is_alive', { entity }), send);
    }
    if (action === 'spawn') {
      const presets = Object.entries({ set_count: g.get('count'), set_title: 'made', set_friend: entity });
      const spawn = g.node(`class::spawn::${className}`, {
        set_fuel: dice.below(2),
        ...Object.fromEntries(presets.filter(() => dice.chance(50))),
      });
      spend(spawn, g.set('friend', spawn), read(spawn));
    }
  }
  return g.save(0);
}

export const classes: Generator = {
  sizes: { parts: 3, part: 16, main: 0 },
  generate(name, { layout, parts }) {
    const dice = new Dice(layout);
    const classNames = parts.map((_, at) => `${name}K${at}`);
    const texts = classNames.map((each, at) => {
      const traits = Object.keys(TRAITS).filter(() => dice.chance(45));
      return [each, drawClass(each, classNames, traits, parts[at])];
    });
    const spawn = Object.fromEntries(['a', 'b', 'c', 'd'].map((instance) => [instance, dice.pick(classNames)]));
    const steps = [
      { frames: 3 },
      ...SAVE,
      { despawn: 'b' },
      { frames: 2 },
      { end: true as const },
      ...lookAt(Object.keys(spawn), Object.keys(VARIABLES)),
    ];
    return { classes: Object.fromEntries(texts), script: { spawn, dt: 0.125, steps } };
  },
};
