import type { DraftNode, DraftOutput, GraphBuilder, Input } from '../../../src/nodes/builder/graph-builder.ts';
import type { Scenario, Step } from '../../reference/scenario.ts';
import { Dice } from '../dice.ts';
import { type Generator, lookAt, newClass, SAVE } from '../recipe.ts';

/* Several classes whose instances spawn, despawn and send to each other while they wait. */

const VARIABLES = { count: 'i64', fuel: 'i64', friend: 'Entity', crowd: 'Vec<Entity>' };
const FIELDS = { n: 'i64', from: 'Entity' };
const CAST = ['a', 'b', 'c', 'd', 'e', 'f'];
/** More frames than dispatches may nest, for an event that waits and dispatches itself. */
const LONG_RUN = 290;

const ACTIONS = {
  say: 14,
  count: 6,
  delay: 12,
  retriggerable_delay: 3,
  frames: 4,
  while_loop: 2,
  for_loop: 2,
  branch: 4,
  ifAlive: 2,
  do_once: 2,
  spawn: 7,
  despawn: 7,
  expire: 5,
  destroy: 2,
  send: 9,
  broadcast: 3,
  to_class: 3,
  damage: 2,
  timer: 2,
  dispatch: 4,
  befriend: 3,
};

/** The end of one handler's chain, and the entities that it knows. */
interface Chain {
  end: DraftOutput;
  entities: DraftOutput[];
  /** The custom events that it may dispatch without calling itself. */
  callees: string[];
}

class ClassAuthor {
  private readonly chains: Chain[] = [];
  private readonly g: GraphBuilder;
  private readonly classNames: string[];

  constructor(g: GraphBuilder, classNames: string[], dice: Dice) {
    this.g = g;
    this.classNames = classNames;
    for (const [name, type] of Object.entries(VARIABLES)) g.variable(name, type, name === 'fuel' ? 3 : undefined);
    this.handle(g.event('poke', FIELDS), []);
    this.handle(g.event('call', FIELDS), ['poke']);
    const others = classNames.filter((name) => name !== g.name);
    const events = [
      g.node('begin_play'),
      ...['on_tick', 'on_tick', 'on_end_play', 'main'].flatMap((type) => (dice.chance(50) ? g.node(type) : [])),
      g.listen(`${dice.pick(others)}.poke`, FIELDS, 'self'),
      g.listen(`${dice.pick(classNames)}.call`, FIELDS, 'global'),
      g.listen(`${classNames[0]}.poke`, FIELDS, 'class'),
      g.listen('TimerFired', { timer: 'i64' }, 'self'),
      g.listen('Damage', { target: 'Entity', amount: 'f64', instigator: 'Entity' }, 'self'),
    ];
    for (const event of events) this.handle(event, ['poke', 'call']);
  }

  /** The usual way to write a loop over time. */
  addHeartbeat(dice: Dice) {
    const { g } = this;
    const wait = dice.chance(50) ? g.node('delay', { milliseconds: dice.below(126) }) : this.waitFrames(1);
    const beat = g.event('beat').next(this.increment('count', 1), wait);
    const again = g.dispatch('beat');
    if (dice.chance(50)) beat.next(again);
    else beat.next(g.node('branch', { condition: this.isAlive(this.self()) })).on('True', again);
    g.node('begin_play').next(g.dispatch('beat'));
  }

  act(dice: Dice) {
    const { g } = this;
    // The chain of `begin_play` is chosen more often, since all else follows from it.
    const chain = dice.chance(25) ? this.chains[2] : dice.pick(this.chains);
    const run = (...nodes: DraftNode[]) => {
      const last = chain.end.next(...nodes);
      chain.end = last.out(last.first('outputs', true));
    };
    // Each instance has little fuel, so that spawns and events do not multiply for ever.
    const spend = (...nodes: DraftNode[]) => {
      const hasFuel = g.node('branch', { condition: g.node('greater_than', { a: g.get('fuel'), b: 0 }) });
      hasFuel.on('True', this.increment('fuel', -1), ...nodes);
      chain.end = chain.end.next(g.node('sequence')).on('Then0', hasFuel).out('Then1');
    };
    const target = () => this.target(chain, dice);
    const fields = () => ({ n: g.get('count'), from: this.self() });
    const className = dice.pick(this.classNames);
    const action = dice.weighted(ACTIONS);
    switch (action) {
      case 'say':
        return run(this.say(`step ${g.nodes.length}`, dice.chance(50) ? g.get('count') : target()));
      case 'count':
        return run(this.increment('count', 1 + dice.below(3)));
      case 'delay':
      case 'retriggerable_delay':
        return run(
          g.node(action, {
            [action === 'delay' ? 'milliseconds' : 'delay_ms']: dice.pick([0, 110, 220, 330, 500, 1000]),
          }),
          this.say('woke', g.nodes.length),
        );
      case 'frames':
        return run(this.waitFrames(dice.below(4)), this.say('woke', g.nodes.length));
      case 'while_loop': {
        const condition = g.node('less_than', { a: g.get('count'), b: 2 + dice.below(8) });
        return run(g.node(action, { condition }), this.increment('count', 1));
      }
      case 'for_loop':
        return run(g.node(action, { count: 2 }));
      case 'branch':
        return run(
          g.node(action, { condition: g.node('equals', { a: g.node('modulo', { a: g.get('count'), b: 2 }) }) }),
        );
      case 'ifAlive':
        return run(g.node('branch', { condition: this.isAlive(target()) }));
      case 'do_once':
        return run(g.node(action));
      case 'spawn': {
        const spawn = g.node('native::world::spawn', { class: className });
        const joined = g.node('array_push', { array: g.get('crowd'), item: spawn });
        chain.entities.push(spawn.out());
        return spend(g.node('do_once'), spawn, joined, g.set('crowd', joined));
      }
      case 'despawn':
        return run(g.node('native::entity::despawn', { entity: target() }));
      case 'expire':
        return run(
          g.node('delay', { milliseconds: 125 * dice.below(8) }),
          g.node('native::entity::despawn', { entity: this.self() }),
        );
      case 'destroy':
        return run(g.node('native::world::destroy', { entity: target() }));
      case 'send':
        return spend(
          g.publish(action, `${className}.${dice.pick(['poke', 'call'])}`, { target: target(), ...fields() }, FIELDS),
        );
      case 'broadcast':
        return spend(g.publish(action, `${className}.call`, fields(), FIELDS));
      case 'to_class':
        return spend(g.publish(action, `${this.classNames[0]}.poke`, { class: className, ...fields() }, FIELDS));
      case 'damage':
        return spend(g.node('native::game::apply_damage', { target: target(), amount: 1.5 }));
      case 'timer':
        return spend(
          g.node('native::timer::set', { seconds: dice.pick([0.125, 0.25, 0.5]), looping: dice.chance(30) }),
        );
      case 'dispatch':
        if (chain.callees.length > 0) run(g.dispatch(dice.pick(chain.callees), fields()));
        return;
      case 'befriend':
        return run(g.set('friend', target()));
    }
  }

  private handle(event: DraftNode, callees: string[]) {
    const entities = [...event.outputs].flatMap(([pin, type]) => (type === 'Entity' ? event.out(pin) : []));
    const last = event.type === 'on_tick' ? event : event.next(this.say(event.type, entities[0] ?? ''));
    this.chains.push({ end: last.out(last.first('outputs', true)), entities, callees });
  }

  private target({ entities }: Chain, dice: Dice): Input {
    const { g } = this;
    switch (dice.weighted({ self: 3, friend: 1, crowd: 2, named: 4, known: entities.length > 0 ? 6 : 0 })) {
      case 'self':
        return this.self();
      case 'friend':
        return g.get('friend');
      case 'crowd':
        return g.node('array_last', { array: g.get('crowd') }).out('value');
      case 'named':
        return g.node('native::world::find_by_name', { name: dice.pick(CAST) });
      case 'known':
        return dice.pick(entities);
    }
  }

  private self() {
    return this.g.node('native::Transform::entity');
  }

  private isAlive(entity: Input) {
    return this.g.node('native::entity::is_alive', { entity });
  }

  private waitFrames(frames: number) {
    return this.g.node('native::wait::frames', { count: frames });
  }

  private increment(variable: string, by: number) {
    return this.g.set(variable, this.g.node('add', { a: this.g.get(variable), b: by }));
  }

  private say(what: string, value: Input) {
    const { g } = this;
    const who = g.node('string_concat', { a: this.self(), b: ` ${what} ` });
    return g.node('println', { message: g.node('string_concat', { a: who, b: value }) });
  }
}

function script(classNames: string[], genes: number[], isLong: boolean, dice: Dice): Scenario {
  const spawn = Object.fromEntries(
    CAST.slice(0, isLong ? 2 : CAST.length).map((name) => [name, dice.pick(classNames)]),
  );
  const cast = Object.keys(spawn);
  const steps: Step[] = [{ frames: 1 }];
  for (const gene of genes) {
    const choice = new Dice(gene);
    const [who, className] = [choice.pick(cast), choice.pick(classNames)];
    const fields = { n: choice.below(5), from: choice.pick(cast) };
    const kind = choice.weighted({ frames: 4, send: 3, broadcast: 1, despawn: isLong ? 0 : 2, spawn: 1 });
    if (kind === 'send') steps.push({ publish: `${spawn[who] ?? className}.call`, to: who, fields });
    if (kind === 'broadcast') steps.push({ publish: `${className}.call`, fields });
    if (kind === 'despawn') steps.push({ despawn: who });
    if (kind === 'spawn') {
      cast.push(`late${cast.length}`);
      steps.push({ spawn: { [cast[cast.length - 1]]: className } });
    }
    if (kind === 'frames' || choice.chance(50)) steps.push({ frames: 1 + choice.below(2) }, { printed: [] });
  }
  const alive = Object.fromEntries(cast.map((name) => [name, true]));
  steps.push(
    ...SAVE,
    { frames: isLong ? LONG_RUN : 6 },
    { alive },
    { end: true },
    ...lookAt(cast, Object.keys(VARIABLES)),
  );
  return { spawn, dt: 0.125, steps };
}

/** Each of the recipe's parts is a class, and `main` is what the scenario does to them. */
export const worlds: Generator = {
  sizes: { parts: 4, part: 24, main: 12 },
  generate(name, { layout, parts, main }) {
    const dice = new Dice(layout);
    const isLong = dice.chance(8);
    const classNames = parts.map((_, at) => `${name}K${at}`);
    const classes = parts.map((genes, at) => {
      const g = newClass(classNames[at], dice);
      const author = new ClassAuthor(g, classNames, dice);
      if (dice.chance(isLong ? 90 : 15)) author.addHeartbeat(dice);
      // A quiet class matters too: its few waits can all end, or be dropped, while those of others go on.
      for (const gene of genes.slice(0, isLong || dice.chance(50) ? 4 : undefined)) author.act(new Dice(gene));
      return [g.name, g.save(0)];
    });
    return { classes: Object.fromEntries(classes), script: script(classNames, main, isLong, dice) };
  },
};
