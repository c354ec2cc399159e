import type { Input } from '../../domain/run/inputs.ts';
import type { Coordinator } from './coordinator.ts';
import { granted } from './http/problem.ts';

/** Gives an input to a wedding's open run, which must be `expected` if that is given. Resolves once it is in the ledger. */
export async function tell(
  { weddings, ask }: Coordinator,
  name: string,
  input: Input,
  expected?: string,
): Promise<void> {
  const wedding = weddings.get(name);
  granted(await ask(wedding, 'tell', { run: weddings.openRun(wedding, expected).id, input }));
}
