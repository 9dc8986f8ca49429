import type { GraphNode, Pin } from '../graph/model.ts';
import { isExecPin, savedTypeText } from '../graph/pins.ts';
import { Signature } from './signature.ts';

export function dataPins(pins: readonly Pin[]): Pin[] {
  return pins.filter((pin) => !isExecPin(pin));
}

export function hasExecPin(pins: readonly Pin[]): boolean {
  for (let index = 0; index < pins.length; index++) if (isExecPin(pins[index]!)) return true;
  return false;
}

export function samePins(a: readonly Pin[], b: readonly Pin[]): boolean {
  const isSame = (pin: Pin, index: number): boolean =>
    pin.id === b[index]!.id &&
    (pin.data_type === b[index]!.data_type || savedTypeText(pin) === savedTypeText(b[index]!));
  return a.length === b.length && a.every(isSame);
}

export function brokenSignature(saved: GraphNode): Signature {
  const signature = new Signature('broken', saved.node_type, [], []);
  signature.needsExec = hasExecPin(saved.inputs) || hasExecPin(saved.outputs);
  return signature;
}
