import { draw, onAction, onComponent } from '../engine/project-files.ts';
import { bump, print } from './classes.ts';
import type { WorldCase } from './world-cases.ts';

const MOVE = '6c0d3e4a-1b52-4a8f-9d21-0e7f5a3c6b01';
const JUMP = '6c0d3e4a-1b52-4a8f-9d21-0e7f5a3c6b03';
const frames = (count: number) => ({ frames: count });
const raise = (event: string, fields: object = {}) => ({ publish: event, to: 'it', fields });

/** The engine's own events, in classes that need no file besides their graphs. */
export const ENGINE_CASES: WorldCase[] = [
  {
    title: "each phase of an action runs its own chain, with the action's value, also after a wait",
    graph: draw('Steered', (g) => {
      g.variable('heading', 'Vec2').variable('steers', 'i64');
      const move = onAction(g, MOVE, 'IA_Move', 'axis2d');
      const steer = g.set('heading', move.out('Value'));
      steer.next(bump(g, 'steers'));
      move
        .on('Triggered', steer)
        .on('Completed', steer)
        .on('Started', print(g, move.out('Elapsed')));
      const jump = onAction(g, JUMP, 'IA_Jump');
      const later = g.node('native::wait::next_tick');
      later.next(print(g, jump.out('Pressed')));
      jump.on('Started', later).on('Canceled', later);
    }),
    scenario: {
      steps: [
        frames(1),
        raise('input::IA_Move.started', { elapsed: 0.5 }),
        raise('input::IA_Move.triggered', { x: 1, y: -2 }),
        raise('input::IA_Move.ongoing', { x: 9 }),
        raise('input::IA_Jump.started', { value: 0.25 }),
        raise('input::IA_Jump.canceled'),
        frames(2),
        { expect: { 'it.heading': [1, -2], 'it.steers': 1 } },
        { printed: ['0.5', 'true', 'false'] },
        raise('input::IA_Move.completed'),
        frames(1),
        { expect: { 'it.heading': [0, 0], 'it.steers': 2 } },
      ],
    },
  },
  {
    title: 'a physics event reaches the object and its component, and a payload passes to a stub',
    graph: draw('Touched', (g) => {
      const enter = 'physics::ColliderComponent.trigger_enter';
      g.listen(enter, {}).next(print(g, 'object'));
      onComponent(g, 'ColliderComponent', enter).next(print(g, 'component'));
      const action = onComponent(g, 'WidgetComponent', 'WidgetComponent.on_action', { payload: 'WidgetAction' });
      const describe = { params: { self: 'WidgetAction' }, returns: 'String', pure: true };
      action.next(print(g, g.host('native::WidgetAction::get_name', describe, { self: action.out('payload') })));
    }),
    scenario: {
      stubs: { 'native::WidgetAction::get_name': { returns: 'quit' } },
      steps: [
        frames(1),
        raise('physics::ColliderComponent.trigger_enter'),
        raise('WidgetComponent.on_action'),
        frames(1),
        { printed: ['object', 'component', 'quit'] },
      ],
    },
  },
  {
    title: "a built-in trait's method is an event, beside a custom event of a like name",
    graph: draw(
      'Judge',
      (g) => {
        const loaded = g.listen('Judge.on_level_loaded', { level: 'String' });
        loaded.next(print(g, loaded.out('level')));
        g.event('On Init').next(print(g, 'custom'));
      },
      ['pulsar.GameInstance'],
    ),
    scenario: {
      steps: [
        frames(1),
        raise('Judge.on_level_loaded', { level: 'cave' }),
        raise('Judge.on_init'),
        raise('Judge.On Init'),
        frames(1),
        { printed: ['cave', 'custom'] },
      ],
    },
  },
];
