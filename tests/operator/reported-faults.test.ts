// Faults that users of other operators have reported, each with the behaviour that is right.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { ServiceProcess } from '../platform/processes.ts';
import { until } from '../platform/until.ts';
import { type Cluster, type Json, NAMESPACE, SMALL, because, condition, metric, startCluster } from './cluster.ts';
import { type StandIns, startStandIns } from './stand-ins.ts';

let cluster: Cluster;
let world: StandIns;
let operator: ServiceProcess;

beforeAll(async () => {
  cluster = await startCluster();
  world = startStandIns(cluster);
  operator = await cluster.startOperator({ STOP_TIMEOUT_SECONDS: '3' });
});

afterAll(async () => {
  await world.stop();
  await cluster.stop();
});

const jobOf = (wedding: Json) => until('the Job', async () => (await cluster.list('Job', wedding))[0]);
const guestsOf = (wedding: Json, run = 1) =>
  until("the guests' pod", async () =>
    (await cluster.list('Pod', wedding)).find(
      ({ metadata, status }) => metadata.labels['marryme.dev/run'] === String(run) && status.phase === 'Running',
    ),
  );
const crash = (pod: Json, exitCode: number, message?: string) =>
  world.setStatus('Pod', pod, {
    phase: 'Failed',
    conditions: [],
    containerStatuses: [{ name: 'guests', state: { terminated: { exitCode, reason: 'Error', message } } }],
  });
const reconciled = () => metric(operator, 'marryme_reconciles_total{result="success"}');

describe.concurrent('side by side', () => {
  test('a lost pod or Job is replaced, and the same run goes on', async ({ expect }) => {
    const wedding = await cluster.create('lost', SMALL);
    await world.begin(wedding);
    const job = await jobOf(wedding);
    await cluster.remove('Job', job.metadata.name);
    await expect.poll(async () => (await jobOf(wedding)).metadata.uid).not.toBe(job.metadata.uid);
    const { uid } = (await jobOf(wedding)).metadata;
    const pod = await until('its pod', async () => {
      const found = await guestsOf(wedding);
      return found.metadata.ownerReferences[0].uid === uid && found;
    });
    await crash(pod, 137);
    expect((await guestsOf(wedding)).metadata.uid).not.toBe(pod.metadata.uid);
    expect((await world.finish(wedding)).runs).toHaveLength(1);
  });

  test('a failed Job fails its run with the reason, and the next simulation still runs', async ({ expect }) => {
    const wedding = await cluster.create('failing', { ...SMALL, simulations: [{ name: 'broken' }, { name: 'sound' }] });
    await crash(await guestsOf(wedding), 2, 'events.json is not valid JSON');
    const status = await world.finish(wedding, 2);
    expect(status).toMatchObject({ phase: 'Failed', runs: [{ state: 'Failed' }, { state: 'Completed' }] });
    expect(condition(status, 'Completed')).toMatchObject({
      status: 'False',
      reason: 'RunFailed',
      message: expect.stringContaining('events.json is not valid JSON'),
    });
  });

  test.for([`${'a'.repeat(62)}.${'b'.repeat(190)}`, `${'a'.repeat(62)}.c`, '2027.june'])(
    'any valid name works: %#',
    async (name, { expect }) => {
      const teams = [{ name: `The ${'x'.repeat(26)}`, workers: 1, handles: ['x'] }];
      const wedding = await cluster.create(name, {
        standardTeams: false,
        teams,
        simulations: [{ name: 's_'.repeat(19) + 'ss' }],
      });
      await guestsOf(wedding);
      expect((await world.finish(wedding)).phase).toBe('Completed');
    },
  );

  test('a rerun does not collide with the old pod, nor a recreated Wedding with the old one', async ({ expect }) => {
    const old = await cluster.create('again', SMALL);
    const oldPod = await guestsOf(old);
    await world.finish(old, 1, 4);
    await cluster.kubectl('annotate', 'wedding', 'again', 'marryme.dev/rerun=1');
    expect((await guestsOf(old, 2)).metadata.name).not.toBe(oldPod.metadata.name);
    await world.finish(old, 2, 4);

    // Orphaning leaves every old object in the way.
    await cluster.kubectl('delete', 'wedding', 'again', '--cascade=orphan');
    const recreated = await cluster.create('again', SMALL);
    expect((await world.begin(recreated)).runs).toMatchObject([{ number: 1, stress: 0 }]);
    expect(await cluster.list('KafkaTopic', recreated)).toHaveLength(4);
    await expect.poll(() => world.registration(old)).toBeUndefined();
  });

  test('a silent organizer holds a deletion only for the time limit', async ({ expect }) => {
    const wedding = await cluster.create('silent', SMALL);
    await world.begin(wedding);
    world.hold('organizer', 'silent');
    await cluster.remove('Wedding', 'silent');
    await expect.poll(() => cluster.get('Wedding', 'silent').catch((error) => error.status)).toBe(404);
  });

  test('one stuck Wedding blocks no other', async ({ expect }) => {
    const match = {
      resourceRules: [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['deployments'] }],
    };
    const head = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: 'stuck' } };
    const validations = [
      { expression: "!object.metadata.name.startsWith('stuck')", message: 'not on the list', reason: 'Forbidden' },
    ];
    const items = [
      { ...head, kind: 'ValidatingAdmissionPolicy', spec: { matchConstraints: match, validations } },
      { ...head, kind: 'ValidatingAdmissionPolicyBinding', spec: { policyName: 'stuck', validationActions: ['Deny'] } },
    ];
    await cluster.applyText(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    await expect
      .poll(() => cluster.kubectl('create', 'deployment', 'stuck', '--image=none', '--dry-run=server').catch(String))
      .toContain('not on the list');

    // More of them than the operator has turns at a time.
    const names = Array.from({ length: 10 }, (_, index) => `stuck-${index}`);
    for (const name of names) await cluster.create(name, SMALL);
    expect(condition(await cluster.status('stuck-9', because('CreateRefused'))).message).toContain('not on the list');
    await world.finish(await cluster.create('free', SMALL));
    for (const name of names) await cluster.remove('Wedding', name);
  });
});

test('after a crash it adopts the Job that exists, and repeats no run whose Job is gone', async () => {
  const [open, done] = [await cluster.create('open', SMALL), await cluster.create('done', SMALL)];
  const [job, doneJob] = [await jobOf(open), await jobOf(done)];
  await world.finish(done);
  await operator.kill();
  await cluster.remove('Job', doneJob.metadata.name);
  // The operator stores the status before it makes the Job. Even with that write undone, the Job is the run's.
  await cluster.api.send('PATCH', 'Wedding', { at: '/open/status', body: { status: { runs: [], activeRun: null } } });
  await cluster.edit('done', { suspend: false });
  await operator.start();

  await cluster.status('open', ({ runs }) => runs.length === 1);
  await world.finish(open);
  expect((await cluster.list('Job', open)).map(({ metadata }) => metadata.uid)).toEqual([job.metadata.uid]);
  expect(await cluster.status('done', () => true)).toMatchObject({ phase: 'Completed', runs: { length: 1 } });
  expect(await cluster.list('Job', done)).toEqual([]);
});

test('a settled operator writes nothing, not even after a restart', async () => {
  const weddings = await cluster.list('Wedding');
  const hasItsPods = (status: Json) => status.teams.every((team: Json) => team.pods === team.readyPods);
  for (const { metadata } of weddings) await cluster.status(metadata.name, hasItsPods);
  await operator.kill();
  const before = await cluster.writes();
  expect(before.length).toBeGreaterThan(100);
  await operator.start();
  await expect.poll(reconciled).toBeGreaterThanOrEqual(weddings.length);
  // Any change to a ConfigMap gives every Wedding a turn.
  for (const name of ['one', 'two']) {
    const turns = await reconciled();
    await cluster.api.send('POST', 'ConfigMap', { body: { metadata: { name } } });
    await expect.poll(reconciled).toBeGreaterThanOrEqual(turns + weddings.length);
  }
  expect(await cluster.writes()).toEqual(before);
});

test('a namespace can be deleted in the middle of a run', async () => {
  const last = await cluster.create('last', { ...SMALL, live: {} });
  await world.begin(last);
  expect((await cluster.get('Wedding', 'last')).metadata.finalizers).toEqual(['marryme.dev/end-run']);
  // Kubernetes removes the rest, the operator's Role included, once the pods have gone. This one stands for the operator's.
  const [{ metadata }] = await cluster.list('Pod', last);
  const holdPod = (finalizers: string[]) =>
    cluster.api.send('PATCH', 'Pod', { at: `/${metadata.name}`, body: { metadata: { finalizers } } });
  await holdPod(['marryme.dev/test']);
  await cluster.kubectl('delete', 'namespace', NAMESPACE, '--wait=false');
  await operator.stop();
  await holdPod([]);
  await cluster.kubectl('wait', '--for=delete', `namespace/${NAMESPACE}`, '--timeout=3m');
  expect(await cluster.list('Wedding')).toEqual([]);
});
