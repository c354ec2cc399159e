// What someone who applies a plan might not expect.
import type { Rules } from '../../domain/spec/rules.ts';
import { type StaffPlan, allowedBy } from './plan.ts';
import { isGenerated } from './weddings.ts';

function* aboutEmptyTeams({ teams, eventTypes }: Rules): Generator<string> {
  const staffed = teams.filter(({ workers }) => workers > 0);
  for (const { name, handles } of teams.filter(({ workers }) => workers === 0)) {
    const others = staffed.filter((other) => other.handles.some((type) => handles.includes(type)));
    if (others.length === 0) continue;
    yield (
      `The plan has nobody in ${name}, and leaves that work to ${others.map((other) => other.name).join(', ')}. ` +
      `It counts only events: keep people for regular duties with --at-least ${name}=N.`
    );
  }
  const isHandled = (type: string): boolean => staffed.some(({ handles }) => handles.includes(type));
  const orphans = eventTypes.filter((type) => type.offered && type.teams.length > 0 && !isHandled(type.name));
  if (orphans.length > 0) yield `Nobody on this staff handles ${orphans.map(({ name }) => name).join(', ')}.`;
}

export function* cautions({ rules, goal, unseen, given }: StaffPlan): Generator<string> {
  yield* aboutEmptyTeams(rules);
  if ('maxStress' in goal && unseen.stress > allowedBy(goal.maxStress, unseen.events)) {
    const more = given.every(isGenerated) ? 'raise --weddings' : 'give more files';
    yield `The weddings not searched on exceed the limit on average. For a margin, lower --max-stress or ${more}.`;
  }
}
