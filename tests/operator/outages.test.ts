// One Wedding lives through the absence of everything that the operator stands on, the operator included.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installStrimziCrds } from '../lab/crds.ts';
import { freePort } from '../lab/daemon.ts';
import type { ServiceProcess } from '../platform/processes.ts';
import { type Cluster, type Json, SMALL, because, metric, startCluster } from './cluster.ts';
import { type StandIns, startStandIns } from './stand-ins.ts';

let cluster: Cluster;
let world: StandIns;
let wedding: Json;
let replicas: ServiceProcess[];

beforeAll(async () => {
  cluster = await startCluster({ strimzi: false });
  world = startStandIns(cluster);
  wedding = await cluster.create('garden', SMALL);
});

afterAll(async () => {
  await world.stop();
  await cluster.stop();
});

const leads = (operator: ServiceProcess) => metric(operator, 'marryme_operator_leader');
const finalizersOf = async (name: string) => (await cluster.get('Wedding', name)).metadata.finalizers;

test('without Strimzi and without Kafka, the status says which is missing', async () => {
  const operator = await cluster.startOperator({ KAFKA_BROKERS: `127.0.0.1:${await freePort()}` });
  expect((await cluster.status('garden', because('StrimziAbsent'))).phase).toBe('Pending');
  await installStrimziCrds(cluster.plane.kubeconfig);
  expect((await cluster.status('garden', because('KafkaUnavailable'))).runs).toEqual([]);
  await operator.stop();
});

test('of two replicas one leads, and the other takes over when it is killed', async () => {
  replicas = await Promise.all(
    ['one', 'two'].map((POD_NAME) => cluster.startOperator({ POD_NAME, LEASE_SECONDS: '6' })),
  );
  await world.begin(wedding);
  const leading = await Promise.all(replicas.map(leads));
  expect(leading.toSorted((one, other) => one - other)).toEqual([0, 1]);
  const [leader, standby] = leading[0] ? replicas : replicas.toReversed();
  expect(await metric(standby!, 'marryme_reconciles_total{result="success"}')).toBe(0);

  await leader!.kill();
  await world.begin(wedding, 1, 1);
  expect(await leads(standby!)).toBe(1);
  await leader!.start();
  replicas = [standby!, leader!];
});

test('a leader that shuts down hands on', async () => {
  await replicas[0]!.stop();
  await world.begin(wedding, 1, 2);
  expect(await leads(replicas[1]!)).toBe(1);
});

test('the leader steps down while the API server is away, and goes on when it is back', async () => {
  await cluster.plane.apiServer.kill();
  await expect.poll(() => leads(replicas[1]!)).toBe(0);
  await cluster.plane.apiServer.start();
  expect((await world.finish(wedding, 1, 3)).runs).toMatchObject([{ stress: 3 }]);
});

test('a Wedding that is deleted between two operators keeps its pods until the second has ended its run', async () => {
  const live = await cluster.create('handover', { ...SMALL, live: {} });
  await world.begin(live);
  await replicas[1]!.stop();
  await cluster.remove('Wedding', 'handover');
  expect(await finalizersOf('handover')).toEqual(['marryme.dev/end-run']);

  const release = world.hold('organizer', 'handover');
  await replicas[1]!.start();
  await expect.poll(() => world.registration(live)).toMatchObject({ stop: true, run: { number: 1 } });
  expect(await cluster.list('Pod', live)).toHaveLength(2);
  release();
  await expect.poll(() => cluster.list('Pod', live)).toEqual([]);
});

test('an uninstall lifts the finalizers, even if no replica leads just then', async () => {
  await world.begin(await cluster.create('left', { ...SMALL, live: {} }));
  await replicas[0]!.start();
  await cluster.remove('Deployment', 'marry-me-operator');
  await replicas[1]!.kill();
  expect(await finalizersOf('left')).toHaveLength(1);
  await replicas[0]!.stop();
  expect(await finalizersOf('left')).toBeUndefined();
});
