import { expect, it } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { TestProject } from '../support/project.ts';

it('warns of a blocking node that a tick can reach, and names its waiting twin', async () => {
  const g = new GraphBuilder('Poller');
  g.event('poll').next(g.node('http_get').named('reached'));
  g.node('on_tick').next(g.node('wait_http'), g.dispatch('poll'));
  g.node('begin_play').next(g.node('http_get'));
  const project = new TestProject({ 'pulsar.config.ts': "export default { capabilities: ['net'] };" });
  project.writeClass('Poller', g.save());
  expect((await project.json(['check'])).diagnostics).toMatchObject([
    { code: 'W0020', node: 'reached', message: expect.stringContaining('`wait_http`') },
  ]);
});
