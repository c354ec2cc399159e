import { expect, test, vi } from 'vitest';
import { trialsOn } from './trials.ts';

/** The staff [n] earns the marks of the nth list, one for each wedding. */
function trialsOf(...marks) {
  const play = vi.fn(([staff], wedding) => marks[staff][wedding]);
  return {
    ...trialsOn([...marks[0].keys()], play),
    playsOf: (n) => play.mock.calls.filter(([[staff]]) => staff === n).length,
  };
}

test('a staff is played once on a wedding, and no further than it takes to exceed a limit', () => {
  const trials = trialsOf([5, 5, 5, 5]);
  expect([trials.isWithin([0], 9), trials.playsOf(0)]).toEqual([false, 2]);
  expect([trials.isWithin([0], 20), trials.isWithin([0], 19), trials.playsOf(0)]).toEqual([true, false, 4]);
});

test('a rival that is clearly behind is given up early', () => {
  const trials = trialsOf([9, 9, 9, 9, 9, 9, 9, 9], [12, 11, 12, 11, 12, 11, 12, 11]);
  expect([trials.beats([1], [0]), trials.playsOf(1)]).toEqual([false, 4]);
});

test('a rival wins only on all the weddings', () => {
  const trials = trialsOf([9, 9, 9, 9, 9, 9], [1, 1, 1, 1, 1, 48], [1, 1, 1, 1, 1, 49], [12, 7, 12, 7, 8, 7]);
  expect([1, 2, 3].map((rival) => trials.beats([rival], [0]))).toEqual([true, false, true]);
});
