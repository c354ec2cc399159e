import { expect, test } from 'vitest';
import { MINUTE } from '../time.ts';
import { podsOf, rehearsalOf, resolveRules } from './rules.ts';

const teamIn = (spec, name) => resolveRules(spec).teams.find((team) => team.name === name);
const typeIn = (spec, name) => resolveRules(spec).eventTypes.find((type) => type.name === name);

test('the standard wedding is sized by routine, and offers thirteen types', () => {
  const rules = resolveRules({});
  expect(rules.teams.map(({ workers }) => workers)).toEqual([10, 4, 4, 4, 10]);
  expect(rules.teams.map((team) => podsOf(team, rules))).toEqual([2, 1, 1, 1, 2]);
  expect(rules.eventTypes.filter(({ offered }) => offered)).toHaveLength(13);
  expect(typeIn({}, 'broken_itens')).toMatchObject({ offered: false, teams: ['clean-up', 'waiters'] });
});

test('a team is merged field by field, and its list of types is replaced', () => {
  expect(teamIn({ teams: [{ name: 'Clean_up', handles: ['Wet Floor'] }] }, 'clean-up')).toMatchObject({
    workers: 4,
    routine: { name: 'intermittent' },
    handles: ['wet_floor'],
  });
  expect(teamIn({ teams: [{ name: 'security', workers: 0 }] }, 'security').workers).toBe(0);
});

test('a type that the spec lists is offered, even if the standard teams only accept its name', () => {
  const spec = { teams: [{ name: 'band', handles: ['Music', 'encore'] }] };
  expect(typeIn(spec, 'music').offered).toBe(true);
  expect(typeIn(spec, 'accident').offered).toBe(false);
});

test('a changed routine resizes its teams, rounding up', () => {
  expect(teamIn({ routines: { standard: { idle: '7m' } } }, 'waiters')).toMatchObject({
    workers: 8,
    routine: { working: 20 * MINUTE, idle: 7 * MINUTE },
  });
});

test('a new team with no routine is always available', () => {
  const { teams } = resolveRules({ standardTeams: false, teams: [{ name: 'valets', handles: ['blocked_car'] }] });
  expect(teams).toMatchObject([{ name: 'valets', workers: 2, routine: { working: 0 } }]);
});

test("a type's details override the wedding's", () => {
  const spec = { handlingTime: '1m', eventTypes: { Brawl: { handlingTime: '6m', aliases: ['Fist fight'] } } };
  expect(typeIn(spec, 'brawl')).toMatchObject({ handlingTime: 6 * MINUTE, aliases: ['fist_fight'], label: 'Brawl' });
  expect(typeIn(spec, 'bad_food').handlingTime).toBe(MINUTE);
});

test('staff is external only on the day itself', () => {
  const teams = [{ name: 'security', staff: 'external' }];
  expect(teamIn({ teams }, 'security').external).toBe(false);
  expect(teamIn({ teams, live: {} }, 'security').external).toBe(true);
  expect(rehearsalOf(resolveRules({ teams, live: {} })).teams[0].external).toBe(false);
});
