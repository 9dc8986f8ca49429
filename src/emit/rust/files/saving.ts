import type { LayoutEntry } from '../../layout.ts';
import { localName } from '../locals.ts';
import type { ClassState, Frame, ScopeState } from '../method.ts';
import { indent, stringLiteral } from '../text.ts';

/* The code by which the world saves and restores a class's waits. Only a game with the `save` feature compiles it. */

/** Those of the `Actor` impl. */
export function savingMethods({ layout, restorations }: ClassState): string {
  if (layout.entries.length === 0) return '';
  const stack = `
        fn save_stack(stack: &Self::Stack) -> Vec<pulsar_runtime::CallState<'static>> {
            stack.save()
        }

        fn restore_stack(stack: &mut Self::Stack, calls: &[pulsar_runtime::CallState<'_>]) -> Fallible<()> {
            stack.restore(calls)
        }
`;
  return `
    saving! {
        fn layout(layout: &mut pulsar_runtime::Layout) {
            events::layout(layout);
        }
${restorations.size > 0 ? stack : ''}    }
`;
}

/** Those at the end of `events/mod.rs`. */
export function savingItems(owner: ClassState): string {
  const { layout, restorations } = owner;
  if (layout.entries.length === 0) return '';
  const stack = `
    #[allow(unused_variables, clippy::single_match, clippy::match_single_binding)]
    impl Stack {${saveMethod(owner)}${restoreMethod(owner)}    }
`;
  return `
saving! {
    pub(super) fn layout(layout: &mut pulsar_runtime::Layout) {
${lines(layout.entries.map(layoutCall), 2)}    }
${restorations.size > 0 ? stack : ''}}
`;
}

function lines(statements: readonly string[], depth: number): string {
  return statements.map((statement) => `${indent(depth)}${statement}\n`).join('');
}

function matchArm(pattern: string, statements: readonly string[], depth: number): string {
  return `${indent(depth)}${pattern} => {\n${lines(statements, depth + 1)}${indent(depth)}}\n`;
}

function layoutCall([method, ...args]: LayoutEntry): string {
  const texts = args.map((arg) => {
    if (typeof arg === 'object') return `${arg.start}..${arg.end}`;
    return typeof arg === 'string' ? stringLiteral(arg) : arg;
  });
  return `layout.${method}(${texts.join(', ')});`;
}

/** The id, as a Rust literal, and the field of each of a scope's locals that belongs in a save. */
function keptFields({ layout }: ClassState, scope: ScopeState): [id: string, field: string][] {
  return scope.scope.locals.flatMap((local) => {
    const id = layout.kept.get(local);
    return id !== undefined && scope.mentioned.has(local) ? [[stringLiteral(id), localName(scope, local)]] : [];
  });
}

function saveMethod(owner: ClassState): string {
  const frames = owner.frames.filter((frame) => frame !== null);
  const cursors = frames.flatMap((frame) =>
    frame.kind === 'release' ? `let mut ${frame.scope.stackField} = self.${frame.scope.stackField}.iter();` : [],
  );
  const arms = frames.map((frame) => saveArm(owner, frame)).join('');
  const isExhaustive = frames.length > 0 && frames.every((frame) => saveArm(owner, frame) !== '');
  return `
        pub(super) fn save(&self) -> Vec<pulsar_runtime::CallState<'static>> {
${lines(cursors, 3)}            self.frames.save(|frame, call| match frame {
${arms}${isExhaustive ? '' : '                _ => {}\n'}            })
        }
`;
}

function saveArm(owner: ClassState, frame: Frame): string {
  if (frame.kind === 'release') {
    const keeps = keptFields(owner, frame.scope).map(([id, field]) => `call.keep(${id}, locals.${field}.to_value());`);
    const next = `let Some(locals) = ${frame.scope.stackField}.next() else { return };`;
    return matchArm(`Frame::${frame.variant}`, [next, ...keeps], 4);
  }
  if (frame.kind !== 'resume' || !frame.counters) return '';
  const [index, passes] = frame.counters.map((id) => stringLiteral(id));
  const keeps = [`call.keep(${index}, Value::Int(pass - 1));`, `call.keep(${passes}, Value::Int(*passes));`];
  return matchArm(`Frame::${frame.variant} { pass, passes }`, keeps, 4);
}

function restoreMethod(owner: ClassState): string {
  const byScope = Map.groupBy(owner.stackedHandlers, ([, scope]) => scope);
  const handlers = [...byScope].map(([scope, pairs]) => {
    const loads = keptFields(owner, scope).map(([id, field]) => `call.load(${id}, &mut locals.${field})?;`);
    const statements = [
      `let ${loads.length > 0 ? 'mut ' : ''}locals = ${scope.structName}::new();`,
      ...loads,
      `self.${scope.stackField}.push(locals);`,
      `self.frames.push(Frame::${scope.structName}End);`,
    ];
    return matchArm(pairs.map(([{ index }]) => index).join(' | '), statements, 5);
  });
  const locals = `                match call.handler {\n${handlers.join('')}                    _ => {}\n                }\n`;
  const points = [...owner.restorations].map(([id, statements]) => matchArm(stringLiteral(id), statements, 6));
  return `
        pub(super) fn restore(&mut self, calls: &[pulsar_runtime::CallState<'_>]) -> Fallible<()> {
            for call in calls {
${handlers.length > 0 ? locals : ''}                for &point in &call.points {
                    match point {
${points.join('')}                        _ => {}
                    }
                }
            }
            Ok(())
        }
`;
}
