// Times `simulate` and `plan` as whole processes, against their budgets. Run `make build` first.
// Usage: node bench/offline.ts [WORDS]   runs only the cases whose names hold WORDS
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chance } from '../domain/chance.ts';
import { resolveRules } from '../domain/spec/rules.ts';
import type { Profile, WeddingSpec } from '../domain/spec/schema.ts';
import { SECOND } from '../domain/time.ts';
import { generateGuests } from '../simulation/guests/generate.ts';
import { type EventFileFormat, writeEventFile } from '../simulation/guests/write.ts';

const CLI = join(import.meta.dirname, '../dist/marry-me.js');
const TELL_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;
const MOST_GROWTH = 12;

interface Usage {
  seconds: number;
  megabytes: number;
}

interface Case {
  name: string;
  args: () => string[];
  budget: Partial<Usage>;
  /** The same with a tenth of the events. */
  tenth?: () => string[];
}

const scratch = mkdtempSync(join(tmpdir(), 'marry-me-bench-'));

function save(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Arrivals fall on any millisecond, which calls for the most decisions. */
function eventFile(count: number, profile: Profile = 'steady', seed = 1, format: EventFileFormat = 'json'): string {
  const { events } = generateGuests({ events: count, profile, seed }, resolveRules({}));
  for (const event of events) event.at += Math.floor(chance(event.id) * SECOND);
  return save(`${profile}-${count}-${seed}.${format}`, writeEventFile(events, format));
}

function simulate(events: number, workersPerTeam: number, ...more: string[]): string[] {
  return ['simulate', '-o', 'json', '--events', eventFile(events), `--workers-per-team=${workersPerTeam}`, ...more];
}

function wedding(spec: WeddingSpec): string[] {
  const manifest = { apiVersion: 'marryme.dev/v1alpha1', kind: 'Wedding', metadata: { name: 'bench' }, spec };
  return ['-f', save('wedding.json', JSON.stringify(manifest))];
}

const unequalTimes = (): string[] =>
  wedding({ eventTypes: { brawl: { handlingTime: '4m' }, dirty_table: { handlingTime: '1m' } } });

const reception = (events: number): string[] =>
  wedding({ simulations: [{ name: 'evening', generate: { events, profile: 'reception' } }] });

const large = (staff: string, workersPerTeam: number, more: () => string[] = () => []): Case => ({
  name: `simulate 200,000 events, ${staff}`,
  args: () => simulate(200_000, workersPerTeam, ...more()),
  tenth: () => simulate(20_000, workersPerTeam / 10, ...more()),
  budget: { seconds: 15, megabytes: 600 },
});

const reported = (file: EventFileFormat, report: string): Case => ({
  name: `report 200,000 events, from ${file} as ${report}`,
  args: () => ['simulate', '-o', report, '--events', eventFile(200_000, 'steady', 1, file), '--workers-per-team=1400'],
  budget: { seconds: 15, megabytes: 600 },
});

const plan = (name: string, args: () => string[], seconds = 20): Case => ({
  name: `plan ${name}`,
  args: () => ['plan', ...args()],
  budget: { seconds },
});

const PROFILES: Profile[] = ['steady', 'steady', 'rushes', 'rushes', 'reception'];

const CASES: Case[] = [
  { name: 'simulate 1,000 events, 7 a team', args: () => simulate(1000, 7), budget: { seconds: 0.5 } },
  large('1,400 a team', 1400),
  large('1,000 a team, unequal handling times', 1000, unequalTimes),
  large('10,000 a team', 10_000),
  large('300 a team (overload)', 300),
  { ...large('7 a team (overload)', 7), tenth: () => simulate(20_000, 7) },
  reported('csv', 'csv'),
  reported('json', 'table'),
  reported('json', 'html'),
  plan('1% on the standard wedding', () => ['--max-stress=1%']),
  plan('1% on a 1,000-event reception', () => ['--max-stress=1%', ...reception(1000)]),
  plan('1% on a 10,000-event reception', () => ['--max-stress=1%', ...reception(10_000)], 100),
  plan('1% on five 1,000-event files', () => [
    '--max-stress=1%',
    '--events',
    ...PROFILES.map((profile, seed) => eventFile(1000, profile, seed)),
  ]),
  plan('30 people on a 1,000-event reception', () => ['--workers=30', ...reception(1000)]),
];

function measure(args: string[]): Usage {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', TELL_USAGE, CLI, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(stderr);
  const { maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1)!) as NodeJS.ResourceUsage;
  return { seconds, megabytes: (maxRSS * 1024) / 1e6 };
}

function run({ name, args, tenth, budget }: Case): object {
  const { seconds, megabytes } = measure(args());
  const growth = tenth && seconds / measure(tenth()).seconds;
  const isWithin =
    seconds <= (budget.seconds ?? Infinity) &&
    megabytes <= (budget.megabytes ?? Infinity) &&
    (growth ?? 0) <= MOST_GROWTH;
  if (!isWithin) process.exitCode = 1;
  return {
    case: name,
    seconds: Number(seconds.toFixed(2)),
    'peak MB': Math.round(megabytes),
    'times a tenth': growth && Number(growth.toFixed(1)),
    'within budget': isWithin,
  };
}

try {
  console.table(CASES.filter(({ name }) => name.includes(process.argv[2] ?? '')).map(run));
} finally {
  rmSync(scratch, { recursive: true });
}
