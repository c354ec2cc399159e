// `status` and `rerun`. The commands that go through a tunnel to the coordinator are in the cluster suite.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { kubectlWedding } from '../kubectl-wedding.ts';
import { run } from '../lab/programs.ts';
import { tool } from '../lab/tools.ts';
import { type Cluster, type Json, NAMESPACE, SMALL, manifest, startCluster } from './cluster.ts';
import { type StandIns, startStandIns } from './stand-ins.ts';

let cluster: Cluster;
let world: StandIns;
let wedding: Json;

beforeAll(async () => {
  cluster = await startCluster();
  world = startStandIns(cluster);
  wedding = await cluster.create('garden', SMALL);
});

afterAll(async () => {
  await world.stop();
  await cluster.stop();
});

const command = (...args: string[]) =>
  kubectlWedding(cluster.plane.kubeconfig, args.includes('-n') ? args : [...args, '-n', NAMESPACE]);

test('status explains a Wedding that no operator watches', async () => {
  expect(await command('status')).toMatch(/garden: no operator has seen it[^]*No operator watches this namespace/);
  const operator = await cluster.startOperator();
  await world.begin(wedding, 1, 7);

  const stray = manifest('stray');
  await run(await tool('kubectl'), ['apply', '-f', '-'], { input: JSON.stringify(stray) });
  expect(await command('status', 'stray', '-n', 'default')).toContain(`use --namespace ${NAMESPACE}`);
  await expect(command('runs', '-n', 'default')).rejects.toThrow('has no coordinator. Marry Me runs in weddings');
  await operator.stop();
  expect(await command('status', 'garden')).toContain('No operator is running here now');
  await operator.start();
  await world.begin(wedding, 1, 8);
});

test('status shows progress, and with --watch follows it to the end', async () => {
  expect(await command('status', 'garden')).toMatch(
    /Running[^]*ushers +2 +1\/1[^]*rehearsal +[█░]{20} \d+% +100 +92 +8 +1/,
  );
  const watching = command('status', 'garden', '--watch');
  await world.finish(wedding, 1, 9);
  expect(await watching).toMatch(/rehearsal +Completed +100 +91 +9 +1\n$/);
});

test('rerun returns only once Completed has turned false', async () => {
  expect(await command('rerun', 'garden')).toBe('garden will run again.\n');
  expect((await cluster.get('Wedding', 'garden')).status.conditions[1]).toMatchObject({
    type: 'Completed',
    status: 'False',
  });
  expect((await world.finish(wedding, 2)).runs).toHaveLength(2);
});

test('mistakes get a plain message', async () => {
  await expect(command('status', 'gardne')).rejects.toThrow(/error: .*no Wedding "gardne"; did you mean "garden"\?\n$/);
  await expect(command('status', '--context=nowhere')).rejects.toThrow(/error: .*nowhere.*\n$/);
  await world.begin(await cluster.create('today', { ...SMALL, live: {} }));
  await expect(command('rerun', 'today')).rejects.toThrow('is still open');
});
