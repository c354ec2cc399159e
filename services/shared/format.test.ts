import { expect, test } from 'vitest';
import { summarizeRun } from '../../domain/history/report.ts';
import { loadRun } from '../../domain/history/run-record.ts';
import { admit, replay, startPosition } from '../../domain/run/ledger.ts';
import { restore } from '../../domain/run/snapshot.ts';
import { isPassword } from '../coordinator/access/passwords.ts';
import { snapshotMessage } from '../organizer/snapshots.ts';
import { deadLetterMessage } from './dead-letters.ts';
import { decode } from './format.ts';
import { inboxMessage, ledgerMessage, ordersMessage, reportsMessage } from './messages.ts';
import { passSchema } from './pass.ts';
import { progressMessage, registrationMessage } from './registry.ts';
import { SAMPLE_TOTALS, sampleDocuments, sampleMessages } from './samples.fixture.ts';
import { deadLetterOf, unpackPayloads } from './store/documents.ts';

const schemas = {
  registry: registrationMessage,
  progress: progressMessage,
  passes: passSchema,
  inbox: inboxMessage,
  orders: ordersMessage,
  reports: reportsMessage,
  ledger: ledgerMessage,
  snapshots: snapshotMessage,
  deadLetters: deadLetterMessage,
};

const opened = (topic) =>
  sampleMessages(topic).map((json) => decode(schemas[topic], Buffer.from(JSON.stringify(json))));

function recover(position, state) {
  for (const [offset, record] of opened('ledger').entries()) {
    if (admit(position, record, offset)) state = replay(state, record);
  }
  return summarizeRun(state.record);
}

test.for(Object.keys(schemas))('opens the stored %s messages, losing nothing', (topic) => {
  expect(opened(topic)).not.toEqual([]);
  expect(opened(topic)).toMatchObject(sampleMessages(topic).map(({ v: _version, ...content }) => content));
});

test('recovers the stored run from its ledger, with and without its snapshot', () => {
  const [{ position, run }] = opened('snapshots');
  expect(recover(startPosition())).toMatchObject({ state: 'completed', totals: SAMPLE_TOTALS });
  expect(recover(position, restore(run))).toEqual(recover(startPosition()));
});

test('opens the stored documents', () => {
  expect(summarizeRun(loadRun(sampleDocuments('runs')[0].record))).toEqual(recover(startPosition()));
  const wine = { id: 'wine', input: { table: 4 } };
  expect(unpackPayloads(sampleDocuments('events')[0].record)).toMatchObject({ ...wine, status: 'failed' });
  expect(sampleDocuments('deadLetters').map(deadLetterOf)).toMatchObject([{ event: wine }, { kind: 'unreadable' }]);
});

test("knows the stored account's password", async () => {
  const [{ password }] = sampleDocuments('accounts');
  expect(await isPassword('something borrowed', password)).toBe(true);
  expect(await isPassword('something blue', password)).toBe(false);
});

test('refuses a version that it does not know', () => {
  const later = Buffer.from(JSON.stringify({ ...sampleMessages('inbox')[0], v: 2 }));
  expect(decode(inboxMessage, later)).toBe('not in format version 1');
});
