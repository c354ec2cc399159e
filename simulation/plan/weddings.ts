// The weddings that the planner searches on, and the others on which it checks what it found.
import { chance } from '../../domain/chance.ts';
import type { Rules } from '../../domain/spec/rules.ts';
import type { Simulation } from '../../domain/spec/simulations.ts';
import { MINUTE } from '../../domain/time.ts';
import { type Guests, guestsOf } from '../guests/guests.ts';

export interface Wedding {
  simulation: Simulation;
  guests: Guests;
}

/** Unless told otherwise, the planner takes as many weddings as hold about so many events, within these bounds. */
const SEARCHED = { events: 24_000, fewest: 2, most: 100 };
const UNSEEN = { events: 60_000, fewest: 5, most: 100 };

/** Above any seed that a spec can name, so that no unseen wedding was searched on. */
const UNSEEN_SEEDS = 2 ** 32;
const MOST_SHIFT_MINUTES = 10;
const SHUFFLE_SPAN = 30 * MINUTE;

export const isGenerated = ({ simulation }: Wedding): boolean => 'generate' in simulation.guests;

export const eventsIn = (weddings: readonly Wedding[]): number =>
  weddings.reduce((sum, { guests }) => sum + guests.events.length, 0);

/** How many weddings to make of each given one. */
function copiesOf(given: readonly Wedding[], { events, fewest, most }: typeof SEARCHED): number {
  const wanted = (events * given.length) / Math.max(1, eventsIn(given));
  return Math.ceil(Math.min(most, Math.max(fewest, wanted)) / given.length);
}

/** The same day with other luck: the arrivals move by a few minutes, and nearby events trade places. */
function reshuffle({ events }: Guests, seed: number, { duration }: Rules): Guests {
  const shift = Math.round((2 * chance(`${seed}/shift`) - 1) * MOST_SHIFT_MINUTES) * MINUTE;
  const order = events
    .map((event) => ({ event, key: event.at + chance(`${seed}/${event.id}`) * SHUFFLE_SPAN }))
    .sort((a, b) => a.key - b.key);
  const withinTheDay = (at: number): number =>
    at >= 0 && at <= duration ? at : ((at % duration) + duration) % duration;
  const moved = order.map(({ event }, index) => ({ ...event, at: withinTheDay(events[index]!.at + shift) }));
  return { input: 'reshuffled', events: moved.sort((a, b) => a.at - b.at), rejected: [] };
}

function withSeed({ simulation: given, guests }: Wedding, seed: number, rules: Rules): Wedding {
  if (!('generate' in given.guests)) return { simulation: { ...given, seed }, guests: reshuffle(guests, seed, rules) };
  const simulation = { ...given, seed, guests: { generate: { ...given.guests.generate, seed } } };
  return { simulation, guests: guestsOf(simulation, rules) };
}

/** Recorded weddings as they are, and generated ones under `seeds` seeds each, from their own on. */
export function weddingsToSearch(given: readonly Wedding[], rules: Rules, seeds?: number): Wedding[] {
  if (!given.some(isGenerated)) return [...given];
  const length = seeds ?? copiesOf(given, SEARCHED);
  // A file beside generated weddings is repeated, so that each simulation weighs the same.
  const copyOf = (wedding: Wedding, copy: number): Wedding =>
    copy > 0 && isGenerated(wedding) ? withSeed(wedding, wedding.simulation.seed + copy, rules) : wedding;
  // The simulations take turns, so that the first few weddings are a fair sample.
  return Array.from({ length }, (_, copy) => given.map((wedding) => copyOf(wedding, copy))).flat();
}

export function* unseenWeddings(given: readonly Wedding[], rules: Rules): Generator<Wedding> {
  const copies = copiesOf(given, UNSEEN);
  for (const [index, wedding] of given.entries()) {
    for (let copy = 0; copy < copies; copy++) yield withSeed(wedding, UNSEEN_SEEDS + index * copies + copy, rules);
  }
}
