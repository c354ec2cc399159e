// Plays staffs on the weddings of a search: each at most once on each, and on no more than a question needs.
import { sum } from '../statistics.ts';
import type { Staff } from './staff.ts';

export interface Trials {
  /** How many weddings there are. A sample is the first so many. */
  count: number;
  marks(staff: Staff, sample?: number): number;
  /** The smallest sample that earns more than so many marks, or else all the weddings. */
  sampleWith(staff: Staff, marks: number): number;
  isWithin(staff: Staff, limit: number): boolean;
  /** A yes holds for all the weddings. A no may rest on a sample. */
  beats(rival: Staff, staff: Staff): boolean;
}

/** A rival is given up once it is behind by so many standard errors, after at least so many weddings. */
const CLEARLY = { errors: 2.5, weddings: 4 };

/** Whether the mean of `count` differences is clearly above zero, going by the first few. */
function isClearlyPositive(differences: readonly number[], count: number): boolean {
  const { length } = differences;
  if (length < CLEARLY.weddings) return false;
  const mean = sum(differences) / length;
  const variance = sum(differences.map((difference) => (difference - mean) ** 2)) / (length - 1);
  return mean > CLEARLY.errors * Math.sqrt((variance / length) * (1 - length / count));
}

export function trialsOn<Wedding>(
  weddings: readonly Wedding[],
  play: (staff: Staff, wedding: Wedding) => number,
): Trials {
  const count = weddings.length;
  const played = new Map<string, Map<Wedding, number>>();

  function marksOn(staff: Staff, wedding: Wedding): number {
    const known = played.get(staff.join()) ?? new Map<Wedding, number>();
    played.set(staff.join(), known);
    if (!known.has(wedding)) known.set(wedding, play(staff, wedding));
    return known.get(wedding)!;
  }

  const marks = (staff: Staff, sample = count): number =>
    sum(weddings.slice(0, sample).map((wedding) => marksOn(staff, wedding)));

  function sampleWith(staff: Staff, wanted: number): number {
    let sample = 0;
    for (let earned = 0; earned <= wanted && sample < count; sample++) earned += marksOn(staff, weddings[sample]!);
    return sample;
  }

  function beats(rival: Staff, staff: Staff): boolean {
    let marksLeft = marks(staff);
    const differences: number[] = [];
    for (const wedding of weddings) {
      marksLeft -= marksOn(rival, wedding);
      differences.push(marksOn(rival, wedding) - marksOn(staff, wedding));
      if (marksLeft <= 0 || isClearlyPositive(differences, count)) return false;
    }
    return true;
  }

  return {
    count,
    marks,
    sampleWith,
    beats,
    isWithin: (staff, limit) => marks(staff, sampleWith(staff, limit)) <= limit,
  };
}
