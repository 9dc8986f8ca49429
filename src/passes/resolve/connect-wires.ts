import { dataCycle, emptyReroute, missingPin, mixedWire, severalWires } from '../../diagnostics/catalogue/passes.ts';
import { diagnose } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import type { Pin } from '../../graph/model.ts';
import { isExecPin } from '../../graph/pins.ts';
import { reportCycle } from '../cycles.ts';
import type { Findings } from '../findings.ts';
import { FINISHED, type FlatGraph, type FlatNode, ON_PATH, type Wire } from '../flat-graph.ts';
import { firstPosition, inputPosition, otherNames, positionOf } from '../saved-pins.ts';

const OLDER_EXEC_OUTPUTS: ReadonlyMap<string, string> = new Map([
  ['then', 'True'],
  ['else', 'False'],
  ['loop_body', 'Body'],
]);

/**
 * Binds each wire to its pins, once: exec wires become their source's `exits`, and data wires their target's `inputs`.
 * Data wires are led straight through junctions, so no later pass sees a reroute that carries a value.
 */
export function connectWires(graph: FlatGraph, findings: Findings): void {
  const fromJunctions: Wire[] = [];
  const execJunctions: FlatNode[] = [];
  for (const wire of graph.wires) {
    if (wire.source.signature.role === 'junction') {
      fromJunctions.push(wire);
      wire.source.addExit(wire);
      continue;
    }
    bindSource(wire, findings);
    if (wire.isExec && wire.target.signature.role === 'junction') execJunctions.push(wire.target);
  }
  spreadExec(execJunctions);

  for (const wire of graph.wires) bindTarget(wire, findings);
  for (const wire of fromJunctions) {
    const { target, input } = wire;
    if (!wire.isExec && target.signature.role !== 'junction' && target.inputs[input] === wire) splice(wire, findings);
  }
  for (const { exits } of graph.nodes) {
    if (exits.length > 1) exits.sort((a, b) => a.output - b.output);
  }
}

/** A junction carries whatever comes into it, whichever type was saved on its pins. */
function spreadExec(junctions: FlatNode[]): void {
  for (const junction of junctions) {
    if (junction.isExec) continue;
    junction.isExec = true;
    for (const wire of junction.exits) {
      wire.isExec = true;
      if (wire.target.signature.role === 'junction') junctions.push(wire.target);
    }
  }
}

function savedPosition(pins: readonly Pin[], id: string): number {
  for (let index = 0; index < pins.length; index++) if (pins[index]?.id === id) return index;
  return -1;
}

function bindSource(wire: Wire, findings: Findings): void {
  const { source, sourcePin } = wire;
  const { signature } = source;
  const { execOutputs, outputs } = signature;
  wire.output = positionOf(outputs, sourcePin);
  if (wire.output >= 0) return;

  const position = savedPosition(source.saved.outputs, sourcePin);
  const saved = position < 0 ? undefined : source.saved.outputs[position];
  if (execOutputs) {
    wire.output = execOutputs.indexOf(sourcePin);
    if (wire.output < 0 && saved && isExecPin(saved)) {
      const names = [sourcePin, ...otherNames(source, sourcePin, saved)];
      wire.output = firstPosition(names, (name) => execOutputPosition(execOutputs, name));
    }
  } else if (saved ? isExecPin(saved) : sourcePin === 'exec_out' || sourcePin === 'Body' || sourcePin === 'Completed') {
    wire.output = saved ? position : source.saved.outputs.length;
  }
  wire.isExec = wire.output >= 0 || (saved !== undefined && isExecPin(saved));
  if (!wire.isExec) {
    wire.output = firstPosition(otherNames(source, sourcePin, saved), (name) => positionOf(outputs, name));
    if (wire.output < 0 && saved && signature.anyOutputName && outputs.length > 0) wire.output = 0;
  }
  if (wire.output < 0) {
    wire.broken = true;
    wire.isExec ||= !saved && leadsToExecPin(wire);
    if (signature.role !== 'broken') reportMissingOutput(wire, findings);
  }
  if (wire.isExec) source.addExit(wire);
}

function execOutputPosition(execOutputs: readonly string[], name: string): number {
  const lowerCase = name.toLowerCase();
  const current = OLDER_EXEC_OUTPUTS.get(lowerCase);
  return execOutputs.findIndex((output) => output.toLowerCase() === lowerCase || output === current);
}

function leadsToExecPin({ target, targetPin }: Wire): boolean {
  const saved = target.saved.inputs[savedPosition(target.saved.inputs, targetPin)];
  return saved ? isExecPin(saved) : targetPin === 'exec';
}

function reportMissingOutput({ source, sourcePin, target, isExec }: Wire, findings: Findings): void {
  const { execOutputs, outputs } = source.signature;
  const exec = execOutputs ?? source.saved.outputs.filter(isExecPin).map(({ id }) => id);
  const pins = [...exec, ...outputs.map(({ name }) => name).filter(Boolean)];
  const details = [source.label, 'output', sourcePin, pins, nearMatch(sourcePin, pins)] as const;
  findings.add(diagnose(missingPin, findings.place(source, sourcePin), ...details), [isExec ? source : target]);
}

function bindTarget(wire: Wire, findings: Findings): void {
  const { source, target, targetPin } = wire;
  const { role, inputs } = target.signature;
  if (role === 'broken') {
    // The wire is kept, so that what feeds a broken node still counts as reachable.
    if (!wire.isExec) target.inputs = [...target.inputs, wire];
    wire.input = target.inputs.length - 1;
    return;
  }
  if (role === 'junction') {
    if (wire.isExec) return;
    if (!target.isExec) takeInput(wire, 0, findings);
    else if (carriesData(wire)) findings.at(target, targetPin, mixedWire, wire.from, false, targetPin);
    return;
  }
  if (wire.isExec && targetPin === 'exec' && target.isExec && role !== 'entry') return;

  let input = positionOf(inputs, targetPin);
  if (input < 0) {
    const saved = target.saved.inputs[savedPosition(target.saved.inputs, targetPin)];
    if (target.isExec && role !== 'entry' && (saved ? isExecPin(saved) : targetPin === 'exec')) {
      if (!wire.isExec && carriesData(wire)) findings.at(target, targetPin, mixedWire, wire.from, false, targetPin);
      return;
    }
    if (targetPin === '__return__' && !wire.isExec) return;
    input = inputPosition(target, targetPin, saved);
  }
  if (input >= 0 && !wire.isExec) {
    takeInput(wire, input, findings);
    // An event may have a field named like the pin for its recipient, as `Damage` has `target`.
    const twin = role === 'publish' ? inputs.findLastIndex(({ name }) => name === targetPin) : input;
    if (twin !== input) target.inputs[twin] = wire;
    return;
  }

  const place = findings.place(target, targetPin);
  const pins = [...(target.isExec && role !== 'entry' ? ['exec'] : []), ...inputs.map(({ name }) => name)];
  const diagnostic =
    input >= 0
      ? diagnose(mixedWire, place, wire.from, true, targetPin)
      : diagnose(missingPin, place, target.label, 'input', targetPin, pins, nearMatch(targetPin, pins));
  findings.add(diagnostic, [wire.isExec ? source : target]);
  if (wire.isExec && (!target.isExec || role === 'entry')) source.exits = source.exits.filter((exit) => exit !== wire);
}

/** A wire from a junction that nothing is wired into could be of either kind, so it is not taken for a data wire. */
function carriesData({ source, broken }: Wire): boolean {
  return !broken && source.signature.role !== 'junction';
}

function takeInput(wire: Wire, input: number, findings: Findings): void {
  const { target, targetPin } = wire;
  if (target.inputs.length === 0) target.inputs = [undefined];
  const earlier = target.inputs[input];
  if (earlier?.kind === 'wire' && earlier.from !== wire.from)
    findings.at(target, targetPin, severalWires, targetPin, earlier.from);
  wire.input = input;
  target.inputs[input] = wire;
}

/** Replaces a wire from a junction by what the junction gives: a real node's output, a port's literal, or nothing. */
function splice(wire: Wire, findings: Findings): void {
  const given = settle(wire.source, findings);
  const { target } = wire;
  if (given?.kind === 'wire') {
    wire.source = given.source;
    wire.sourcePin = given.sourcePin;
    wire.output = given.output;
    wire.broken = given.broken;
    if (given.broken) wire.via = given.target;
  } else if (given && !given.port) {
    const diagnostic = diagnose(emptyReroute, findings.place(given), given.node);
    findings.add(diagnostic, [target]);
    wire.broken = true;
  } else {
    target.inputs = target.inputs.map((input) => (input === wire ? given : input));
  }
}

/**
 * Follows junctions upstream, and leaves the answer in each one's `inputs[0]` so that a chain is followed once.
 * A node as the answer is a port that has a literal, or a reroute that has no input.
 */
function settle(start: FlatNode, findings: Findings): Wire | FlatNode | undefined {
  const path: FlatNode[] = [];
  let given: Wire | FlatNode | undefined;
  for (let junction = start; ; ) {
    const [first] = junction.inputs;
    const input = first?.kind === 'literal' ? undefined : first;
    if (junction.visit === FINISHED) {
      given = input;
      break;
    }
    if (junction.visit === ON_PATH) {
      reportCycle(findings, dataCycle, path.slice(path.indexOf(junction)).reverse(), junction);
      if (input?.kind === 'wire') input.broken = true;
      given = input;
      break;
    }
    junction.visit = ON_PATH;
    path.push(junction);
    const source = input?.kind === 'wire' ? input.source : undefined;
    if (source?.signature.role !== 'junction') {
      given = input ?? (junction.port ? undefined : junction);
      break;
    }
    junction = source;
  }
  for (const junction of path.reverse()) {
    if (!given && junction.port?.literal) given = junction;
    junction.inputs = [given];
    junction.visit = FINISHED;
  }
  return given;
}
