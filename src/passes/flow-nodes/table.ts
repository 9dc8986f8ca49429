import { INT } from '../../graph/types.ts';
import type { Ending, Pins } from '../signature.ts';
import {
  branchOn,
  lowerContainsSwitch,
  lowerMultiBranch,
  lowerRangeSwitch,
  lowerSequence,
  switchOn,
} from './branches.ts';
import type { Lowering } from './chain-context.ts';
import { lowerDoN, lowerDoOnce, lowerFlipFlop, lowerGate, lowerMultiGate } from './gates.ts';
import { FOR_EACH_PINS, lowerForEach, lowerForLoop, lowerWhileLoop } from './loops.ts';
import { lowerDelay, lowerRetriggerableDelay, waitFor } from './waits.ts';

/** All that the passes know of a built-in flow node, besides the pins that its Rust function declares. */
export interface FlowNode {
  readonly ending: Ending;
  /** Where its pins differ from the declared ones. */
  readonly pins?: Partial<Pins>;
  readonly lower: Lowering;
}

const LOOP_OUTPUTS = ['Body', 'completed'];
/** Editors have saved a delay's one exec output under several names. */
const ANY_EXEC_OUTPUT = { execOutputs: null };

export const FLOW_NODES: ReadonlyMap<string, FlowNode> = new Map<string, FlowNode>([
  ['branch', { ending: 'one', lower: branchOn('condition') }],
  ['switch_on_bool', { ending: 'one', lower: branchOn('value') }],
  ['multi_branch', { ending: 'one', lower: lowerMultiBranch }],
  ['switch_on_int', { ending: 'one', lower: switchOn([0, 1, 2, 3]) }],
  ['switch_on_string', { ending: 'one', lower: switchOn(['option1', 'option2', 'option3']) }],
  ['range_switch', { ending: 'one', lower: lowerRangeSwitch }],
  ['string_contains_switch', { ending: 'one', lower: lowerContainsSwitch }],
  ['sequence', { ending: 'each', lower: lowerSequence }],

  [
    'for_loop',
    {
      ending: 'last',
      pins: { execOutputs: LOOP_OUTPUTS, outputs: [{ name: 'index', type: INT }] },
      lower: lowerForLoop,
    },
  ],
  ['for_each', { ending: 'last', pins: FOR_EACH_PINS, lower: lowerForEach }],
  ['while_loop', { ending: 'maybe', pins: { execOutputs: LOOP_OUTPUTS }, lower: lowerWhileLoop }],

  ['gate', { ending: 'maybe', lower: lowerGate }],
  ['multi_gate', { ending: 'maybe', lower: lowerMultiGate }],
  ['flip_flop', { ending: 'one', lower: lowerFlipFlop }],
  ['do_once', { ending: 'maybe', lower: lowerDoOnce }],
  ['do_n', { ending: 'maybe', lower: lowerDoN }],

  ['delay', { ending: 'maybe', pins: ANY_EXEC_OUTPUT, lower: lowerDelay }],
  ['retriggerable_delay', { ending: 'maybe', pins: ANY_EXEC_OUTPUT, lower: lowerRetriggerableDelay }],
  ['native::wait::frames', { ending: 'each', lower: waitFor('frames', 'count') }],
  ['native::wait::next_tick', { ending: 'each', lower: waitFor('frames') }],
  ['native::wait::event', { ending: 'each', lower: waitFor('event', 'name') }],
]);
