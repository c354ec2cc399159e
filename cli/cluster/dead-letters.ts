// What failed or could not be read, and sending it again.
import { Command } from 'commander';
import type { DeadLetter } from '../../services/shared/dead-letters.ts';
import { layOut } from '../../simulation/report/table.ts';
import { print } from '../print.ts';
import { allItems, callApi, pathOf } from './api.ts';
import { connect } from './connect.ts';
import { type ClusterOptions, withClusterOptions } from './kubectl.ts';
import { type ListFormat, listFormatOption, printList } from './list.ts';

const CAUSE_SHOWN = 120;

function subjectOf({ event, cue, source, run }: DeadLetter): string {
  if (event) return `event ${event.id} (${event.event_type})`;
  if (cue) return `cue ${cue.name} (${cue.broker})`;
  return source ? `${source.topic}/${source.partition} at ${source.offset}` : `run ${run}`;
}

const lettersTable = (letters: DeadLetter[]): string =>
  layOut({
    columns: ['id', 'time', 'kind', 'what', 'cause'],
    words: [0, 1, 2, 3, 4],
    rows: letters.map((letter) => [
      letter.id,
      `${new Date(letter.at).toISOString().slice(0, 19)}Z`,
      letter.kind,
      subjectOf(letter),
      letter.cause.length > CAUSE_SHOWN ? `${letter.cause.slice(0, CAUSE_SHOWN)}…` : letter.cause,
    ]),
  });

async function list(
  wedding: string | undefined,
  options: ClusterOptions & { kind?: string; output: ListFormat },
): Promise<void> {
  const { kind, output } = options;
  const letters = await allItems<DeadLetter>(
    await connect(options),
    pathOf('dead-letters', wedding),
    kind ? { kind } : {},
  );
  await printList(letters, output, lettersTable, `no ${kind ? `${kind} ` : ''}dead letter is stored`);
}

async function resend(wedding: string, letters: string[], options: ClusterOptions): Promise<void> {
  const connection = await connect(options);
  for (const letter of letters) {
    const path = `${pathOf('dead-letters', wedding)}/${encodeURIComponent(letter)}/resend`;
    const { id } = await callApi<{ id: string }>(connection, path, 'POST');
    await print([`${letter} is now the event ${id}\n`]);
  }
}

export const deadLettersCommand = (): Command =>
  withClusterOptions(new Command('dead-letters'))
    .description('list the events that failed and the messages that could not be used, with their causes')
    .argument('[wedding]', 'its name, also if it was deleted (default: all)')
    .option('--kind <kind>', 'only failed, unreadable, unstorable or undelivered ones')
    .addOption(listFormatOption())
    .action(list);

export const resendCommand = (): Command =>
  withClusterOptions(new Command('resend'))
    .description("send dead letters' events to the open run, as new events that name their letters")
    .argument('<wedding>', 'its name')
    .argument('<letters...>', 'ids from dead-letters; sending one twice to a run adds nothing')
    .action(resend);
