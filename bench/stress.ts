// Compares the two policies on generated weddings, and fails where the default one earns more stress.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { EventRecord } from '../domain/history/event-record.ts';
import { parseManifest } from '../domain/spec/manifest.ts';
import { resolveRules } from '../domain/spec/rules.ts';
import type { Policy, SimulationSpec, WeddingSpec } from '../domain/spec/schema.ts';
import { resolveSimulation } from '../domain/spec/simulations.ts';
import { guestsOf } from '../simulation/guests/guests.ts';
import { runVirtually } from '../simulation/virtual-run.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

const UNEQUAL: WeddingSpec = { eventTypes: { brawl: { handlingTime: '4m' }, dirty_table: { handlingTime: '1m' } } };
const PLAYBOOK: WeddingSpec = {
  handlingTime: '2m',
  playbooks: {
    brawl: [
      { name: 'part', team: 'security' },
      { name: 'sweep', event_type: 'broken_glass', needs: ['part'] },
      { name: 'soothe', team: 'waiters', needs: ['part'] },
    ],
  },
};
const VENUE = parseManifest(parse(readFileSync(join(import.meta.dirname, '../k8s/venue.yaml'), 'utf8'))).spec;

const CASES: [name: string, WeddingSpec, SimulationSpec['generate']][] = [
  ['steady', {}, {}],
  ['rushes', {}, { profile: 'rushes' }],
  ['reception', {}, { profile: 'reception' }],
  ['unequal handling times', UNEQUAL, {}],
  ['a playbook', PLAYBOOK, { events: 1400 }],
  ['k8s/venue.yaml', VENUE, {}],
];

function missed(spec: WeddingSpec, generate: SimulationSpec['generate'], policy: Policy): EventRecord[] {
  const rules = resolveRules({ ...spec, policy });
  return SEEDS.flatMap((seed) => {
    const simulation = resolveSimulation({ name: 'bench', generate: { ...generate, seed } });
    const run = runVirtually({ wedding: 'bench', number: 1, simulation, rules, guests: guestsOf(simulation, rules) });
    return run.events.filter(({ cause }) => cause !== undefined);
  });
}

const high = (events: EventRecord[]): number => events.filter(({ priority }) => priority === 'high').length;

console.table(
  CASES.map(([name, spec, generate]) => {
    const [usual, deadline] = [missed(spec, generate, 'priority'), missed(spec, generate, 'deadline')];
    if (deadline.length > usual.length) process.exitCode = 1;
    return {
      case: name,
      'usual rule': usual.length,
      'of them High': high(usual),
      deadline: deadline.length,
      'of those High': high(deadline),
    };
  }),
);
