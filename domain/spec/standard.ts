// The standard wedding, which every spec is merged over.

export const STANDARD_ROUTINES: Record<string, { working: string; idle: string }> = {
  standard: { working: '20m', idle: '5m' },
  intermittent: { working: '5m', idle: '5m' },
  concentrated: { working: '60m', idle: '60m' },
};

const BROKEN_ITEMS = ['broken_itens', 'broken_items', 'broken_item'];

/** `alsoAccepts` has other names that event files use, typos included. Guests are offered one only if a spec lists it. */
export const STANDARD_TEAMS = [
  {
    name: 'security',
    routine: 'standard',
    handles: ['brawl', 'not_on_list', 'person_fell', 'injured_kid'],
    alsoAccepts: ['accident'],
  },
  {
    name: 'clean-up',
    routine: 'intermittent',
    handles: ['dirty_table', 'broken_glass'],
    alsoAccepts: ['dirty_floor', ...BROKEN_ITEMS],
  },
  {
    name: 'catering',
    routine: 'concentrated',
    handles: ['bad_food', 'music_too_loud', 'music_too_low', 'feeling_ill'],
    alsoAccepts: ['music'],
  },
  {
    name: 'officiant',
    routine: 'concentrated',
    handles: ['missing_rings', 'missing_bride', 'missing_groom'],
    alsoAccepts: ['bride', 'groom'],
  },
  {
    name: 'waiters',
    routine: 'standard',
    handles: ['broken_glass', 'person_fell', 'injured_kid', 'feeling_ill'],
    alsoAccepts: ['accident', ...BROKEN_ITEMS],
  },
];

export const STANDARD_AVAILABLE = 2;
