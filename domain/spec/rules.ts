// A spec with every default filled in and every duration in milliseconds. Plain data: a run stores its own.
import { type SpecCue, resolveSpecCues } from '../cues/cue.ts';
import { type Watch, resolveWatch } from '../devices/schema.ts';
import { teamName, typeName } from '../names.ts';
import { parseDuration } from '../time.ts';
import type { Priority } from './fields.ts';
import type { Policy, Shifts, StepSpec, TeamSpec, WeddingSpec } from './schema.ts';
import { STANDARD_AVAILABLE, STANDARD_ROUTINES, STANDARD_TEAMS } from './standard.ts';

export interface Routine {
  name: string;
  working: number;
  idle: number;
}

export interface Team {
  name: string;
  routine: Routine;
  workers: number;
  handles: string[];
  external: boolean;
}

export interface EventType {
  name: string;
  label: string;
  aliases: string[];
  /** The teams that handle it, in the spec's order. */
  teams: string[];
  handlingTime: number;
  priority?: Priority;
  playbook?: StepSpec[];
  /** Whether generated guests report it and real ones can choose it. */
  offered: boolean;
}

export interface Rules {
  duration: number;
  guests: number;
  handlingTime: number;
  shifts: Shifts;
  policy: Policy;
  workersPerPod: number;
  timeframes: Record<Priority, number>;
  teams: Team[];
  eventTypes: EventType[];
  cues: SpecCue[];
  devices: Watch;
}

const ALWAYS_AVAILABLE: Routine = { name: 'always', working: 0, idle: parseDuration('1h') };
const OTHER_NAMES = new Set(STANDARD_TEAMS.flatMap((team) => team.alsoAccepts));

export const podsOf = (team: Team, rules: Rules): number =>
  team.external ? 0 : Math.ceil(team.workers / rules.workersPerPod);

export const headcount = ({ teams }: Rules): number => teams.reduce((sum, team) => sum + team.workers, 0);

/** The teams that people and programs can sign in to. */
export const externalTeams = ({ teams }: Rules): string[] =>
  teams.filter(({ external, workers }) => external && workers > 0).map(({ name }) => name);

function resolveRoutine(name: string | undefined, spec: WeddingSpec): Routine {
  if (name === undefined) return ALWAYS_AVAILABLE;
  const { working = '0s', idle = '1h' } = { ...STANDARD_ROUTINES[name], ...spec.routines?.[name] };
  return { name, working: parseDuration(working), idle: parseDuration(idle) };
}

function resolveTeams(spec: WeddingSpec): Team[] {
  const standard = new Map((spec.standardTeams === false ? [] : STANDARD_TEAMS).map((team) => [team.name, team]));
  const given = new Map(spec.teams?.map((team) => [teamName(team.name), team]));
  return [...new Set([...standard.keys(), ...given.keys()])].map((name) => {
    const base = standard.get(name);
    const team: TeamSpec = given.get(name) ?? { name };
    const external = team.staff === 'external';
    const routine = resolveRoutine(team.routine ?? (external ? undefined : base?.routine), spec);
    const available = team.available ?? STANDARD_AVAILABLE;
    return {
      name,
      routine,
      workers: team.workers ?? Math.ceil((available * (routine.working + routine.idle)) / routine.idle),
      handles: [...new Set(team.handles?.map(typeName) ?? (base ? [...base.handles, ...base.alsoAccepts] : []))],
      // A rehearsal has no people in it.
      external: external && spec.live !== undefined,
    };
  });
}

const byTypeName = <Value>(entries: Record<string, Value> = {}): Map<string, Value> =>
  new Map(Object.entries(entries).map(([name, value]) => [typeName(name), value]));

function resolveEventTypes(spec: WeddingSpec, teams: Team[], handlingTime: number): EventType[] {
  const details = byTypeName(spec.eventTypes);
  const playbooks = byTypeName(spec.playbooks);
  const names = [...new Set([...teams.flatMap((team) => team.handles), ...playbooks.keys()])];
  const listed = new Set(spec.teams?.flatMap(({ handles = [] }) => handles.map(typeName)));
  return names.map((name) => {
    const detail = details.get(name);
    return {
      name,
      label: detail?.label ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' '),
      aliases: detail?.aliases?.map(typeName) ?? [],
      teams: teams.filter((team) => team.handles.includes(name)).map((team) => team.name),
      handlingTime: detail?.handlingTime === undefined ? handlingTime : parseDuration(detail.handlingTime),
      priority: detail?.priority,
      playbook: playbooks.get(name),
      offered: !OTHER_NAMES.has(name) || listed.has(name),
    };
  });
}

export function resolveRules(spec: WeddingSpec): Rules {
  const { high = '5m', medium = '10m', low = '15m' } = spec.priorities ?? {};
  const handlingTime = parseDuration(spec.handlingTime ?? '3m');
  const teams = resolveTeams(spec);
  return {
    duration: parseDuration(spec.duration ?? '6h'),
    guests: spec.guests ?? 200,
    handlingTime,
    shifts: spec.shifts ?? 'staggered',
    policy: spec.policy ?? 'deadline',
    workersPerPod: spec.workersPerPod ?? 5,
    timeframes: { high: parseDuration(high), medium: parseDuration(medium), low: parseDuration(low) },
    teams,
    eventTypes: resolveEventTypes(spec, teams, handlingTime),
    cues: resolveSpecCues(spec.cues, spec.live),
    devices: resolveWatch(spec.devices),
  };
}

/** The same rules with simulated workers in the place of people. */
export const rehearsalOf = (rules: Rules): Rules => ({
  ...rules,
  teams: rules.teams.map((team) => ({ ...team, external: false })),
});
