import { listSessions, locate } from '../../adapters/store/workspace.js';
import { reviewWork } from '../../app/review/index.js';
import { isOpen } from '../../domain/beads/state.js';
import { oneOf } from '../../domain/errors.js';
import { reviewMarkdown } from '../../domain/review/markdown.js';
import type { Review } from '../../domain/review/review.js';
import type { Handler, Terminal } from '../command.js';
import { commandFor, type Naming, naming, reviewText } from '../review-text.js';

const FORMATS = ['text', 'markdown'] as const;

export const namingIn = (terminal: Terminal) => naming(listSessions(locate(terminal)).length);

function nextAfter({ sessions, attention, beads, since }: Review, name: Naming): string | undefined {
  if (attention[0]) return commandFor(attention[0], name);
  if (beads.length === 0)
    return since === undefined && sessions.length === 0 ? 'intent interview --light' : undefined;
  const open = beads.find(({ status }) => isOpen(status));
  return open ? `intent status ${open.session}` : 'intent verify --all --dry-run --require-complete';
}

export const review: Handler = async (args, terminal) => {
  const format = oneOf('format', args.text('format') ?? 'text', FORMATS);
  const result = await reviewWork(terminal, { session: args.text('session'), since: args.text('since') });
  const { warnings } = result;
  if (format === 'markdown') {
    const markdown = reviewMarkdown(result);
    return { data: { ...result, markdown }, text: () => markdown, raw: true, warnings };
  }
  const name = namingIn(terminal);
  return { data: result, text: () => reviewText(result, name), next: nextAfter(result, name), warnings };
};
