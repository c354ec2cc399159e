import { expect, it } from 'vitest';
import { auditRun } from '../audit.ts';
import { describeDashboards } from './dashboards.ts';
import { kubectl } from './kubernetes.ts';
import { connectToMongo, usePlatform } from './platform.ts';
import { applyRecording, applyWedding, completed, eventually, objectsOf, reportOf, statusOf } from './weddings.ts';

usePlatform();

it('takes the standard teams from kubectl apply to one stress in the status, MongoDB and the API', async () => {
  // More guests than the staff can serve, so that the stress is never zero.
  const simulations = [{ name: 'rush', speed: 60, generate: { events: 200, seed: 1 } }];
  await applyWedding('garden', { duration: '30m', simulations });

  await eventually(() => statusOf('garden')).toMatchObject({ phase: 'Running' });
  expect(await objectsOf('garden', 'pods', 'team')).toHaveLength(7);
  expect(await objectsOf('garden', 'jobs')).toHaveLength(1);

  const { stress, runs } = await completed('garden');
  const [{ id, events, handled }] = runs;
  expect(stress).toBeGreaterThan(0);
  expect(handled).toBeGreaterThan(0);
  expect([events, handled + stress]).toEqual([200, 200]);
  expect(await kubectl('get', 'weddings', 'garden')).toMatch(new RegExp(`garden +Completed .* ${stress} `));

  const report = await reportOf('garden');
  expect(report).toMatchObject({ id, stress, state: 'completed' });
  expect(auditRun(report)).toEqual([]);

  const database = await connectToMongo();
  const marks = () => database.collection('events').countDocuments({ run: id, 'record.status': { $ne: 'handled' } });
  expect(await marks()).toBe(stress);
  expect(await database.collection('runs').findOne({ _id: id })).toMatchObject({ record: { totals: { stress } } });

  await eventually(() => objectsOf('garden', 'pods', 'team')).toEqual([]);
  await eventually(() => objectsOf('garden', 'pods', 'organizer')).toEqual([]);

  await kubectl('delete', 'wedding', 'garden');
  await eventually(() => objectsOf('garden', 'kafkatopics,deployments,services,jobs,pods')).toEqual([]);
  expect(await marks()).toBe(stress);
  expect(await reportOf('garden')).toEqual(report);
});

describeDashboards('garden');

it("shows in the Wedding's status why a Job could not read its guests", async () => {
  const spec = { standardTeams: false, teams: [{ name: 'valets', workers: 1, handles: ['blocked_car'] }] };
  await applyRecording('garbled', spec, 'no list of events');

  await eventually(() => statusOf('garbled')).toMatchObject({ phase: 'Failed' });
  const [{ message }] = (await statusOf('garbled')).runs;
  expect(message).toContain('no event_type column');
  expect(message).not.toMatch(/\n +at /);
  await kubectl('delete', 'wedding', 'garbled');
});
