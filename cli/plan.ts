import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../domain/problems.ts';
import { MAX_WORKERS_PER_TEAM } from '../domain/spec/fields.ts';
import { specWarnings } from '../domain/spec/warnings.ts';
import { guestsOf } from '../simulation/guests/guests.ts';
import { cautions } from '../simulation/plan/cautions.ts';
import { type Goal, type StressLimit, planStaff } from '../simulation/plan/plan.ts';
import { headline, outlook, renderPlan } from '../simulation/plan/table.ts';
import { meanShare } from '../simulation/plan/words.ts';
import { counted } from '../simulation/report/words.ts';
import { sum } from '../simulation/statistics.ts';
import { loadWedding } from './load-wedding.ts';
import { print, tell } from './print.ts';
import { type WeddingOptions, wholeNumber, withWeddingOptions } from './wedding-options.ts';

const FORMATS = ['table', 'json', 'yaml'] as const;
const MOST_WEDDINGS = 1000;

interface PlanOptions extends WeddingOptions {
  maxStress?: StressLimit;
  workers?: number;
  atLeast?: Record<string, number>;
  weddings?: number;
  output: (typeof FORMATS)[number];
}

function parseStressLimit(text: string): StressLimit {
  const [, digits, percent] = /^\s*(\d+(?:\.\d+)?|\.\d+)\s*(%?)\s*$/.exec(text) ?? [];
  const amount = Number(digits);
  if (percent && amount <= 100) return { share: amount / 100 };
  // 0.01 could mean a share or a mean count.
  if (!percent && (amount === 0 || amount >= 1)) return { marks: amount };
  throw new InvalidArgumentError('Write a share of the events with its sign, such as 1%, or a count, such as 10.');
}

function addLeast(text: string, earlier: PlanOptions['atLeast']): PlanOptions['atLeast'] {
  const [, team, workers] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (!team || !workers) throw new InvalidArgumentError('Write TEAM=N, such as waiters=6.');
  return { ...earlier, [team]: wholeNumber(0, MAX_WORKERS_PER_TEAM)(workers) };
}

function goalOf({ maxStress, workers }: PlanOptions): Goal {
  if (maxStress) return { maxStress };
  if (workers !== undefined) return { workers };
  throw new InputError('say what to plan for: a limit such as --max-stress 1%, or a staff such as --workers 30');
}

async function plan(options: PlanOptions): Promise<void> {
  const goal = goalOf(options);
  const { manifest, rules, rehearsals } = await loadWedding(options);
  for (const warning of specWarnings(rules)) tell('warning', warning);
  const given = rehearsals.map(({ simulation, file }) => ({ simulation, guests: guestsOf(simulation, rules, file) }));
  for (const { simulation, guests } of given.filter((wedding) => wedding.guests.rejected.length > 0)) {
    tell('warning', `${simulation.name}: ${counted(guests.rejected.length, 'event')} rejected; simulate says why`);
  }

  console.error(`Trying staffs for ${rules.teams.map(({ name }) => name).join(', ')}`);
  const found = planStaff({
    rules,
    given,
    goal,
    atLeast: options.atLeast,
    seeds: options.weddings,
    onProgress: (staff, score) => console.error(`  ${staff.join(' + ')} = ${sum(staff)}: stress ${meanShare(score)}`),
  });
  if (options.output === 'table') {
    await print([renderPlan(found)]);
  } else {
    console.error(`${headline(found)}\n${outlook(found)}`);
    const { renderManifest, staffedManifest } = await import('../simulation/plan/manifest.ts');
    await print([renderManifest(staffedManifest(manifest, found.rules), options.output)]);
  }
  for (const caution of cautions(found)) tell('warning', caution);
}

export const planCommand = (): Command =>
  withWeddingOptions(new Command('plan'))
    .description('find the smallest staff that keeps stress within a limit, or the best split of a given staff')
    .option('--max-stress <limit>', 'the mean stress to stay within: a share such as 1%, or a count', parseStressLimit)
    .addOption(
      new Option('--workers <n>', 'split this many people instead').argParser(wholeNumber(0)).conflicts('maxStress'),
    )
    .option('--at-least <team=n>', 'keep so many people in a team for its regular duties, such as waiters=6', addLeast)
    .addOption(
      new Option('--weddings <n>', 'how many weddings to generate for each simulation (default: 24,000 events in all)')
        .argParser(wholeNumber(1, MOST_WEDDINGS))
        .conflicts('events'),
    )
    .addOption(
      new Option('-o, --output <format>', 'a table, or the manifest to apply').choices(FORMATS).default('table'),
    )
    .action(plan);
