// The commands that find the coordinator and its token by themselves.
import { expect, test } from 'vitest';
import { kubectl, wedding } from './kubernetes.ts';
import { usePlatform } from './platform.ts';
import { applyWedding, completed, eventually } from './weddings.ts';

usePlatform();

test('reruns a Wedding, and reports both runs after it is deleted', async () => {
  await applyWedding('terrace', {
    duration: '30m',
    standardTeams: false,
    teams: [{ name: 'ushers', workers: 1, handles: ['lost_guest'] }],
    simulations: [{ name: 'noon', speed: 600, generate: { events: 40 } }],
  });
  await completed('terrace');
  await wedding('rerun', 'terrace', '--watch');
  const { runs } = await completed('terrace');
  await kubectl('delete', 'wedding', 'terrace');

  await eventually(() => wedding('runs', 'terrace')).toMatch(/terrace +2 +noon +completed .* 40 .* ushers 1/);
  const report = JSON.parse(await wedding('report', 'terrace', '1', '2', '-o', 'json'));
  expect(report.runs).toMatchObject(runs.map(({ id, stress }: never) => ({ id, stress, events: { length: 40 } })));
  expect(await wedding('report', 'terrace', '--all')).toMatch(/noon #1 .*\nnoon #2 /);
  await expect(wedding('report', 'terrace', '9')).rejects.toThrow('error: no run "9" of "terrace" is stored');
});
