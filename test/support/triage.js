import { readFileSync } from 'node:fs';
import { triage } from '../../src/domain/chat/triage/index.js';

const ALL_TOOLS = ['WebSearch', 'WebFetch', 'Read', 'Edit', 'Bash'];

/** Triages one row of a labelled set. */
export function decide({ message, threshold = 'medium', tools = ALL_TOOLS, name = 'bot', ...row }) {
  const reply = row.reply === 'bot' ? 'self' : row.reply;
  return triage({
    message: { author: 'kim', text: message, from: row.from, reply, image: row.attach === 'image' },
    history: (row.history ?? []).map((each) => (each.author === name ? { ...each, from: 'self' } : each)),
    channel: { name: 'general', threshold, tools },
    otherChannels: [],
    names: [name],
    personality: { interests: row.interest ? [row.interest] : [], humor: [] },
    mayExecute: row.allowed ?? true,
  });
}

/** The rows of a model-labelled set, each with what the rules `got`: an action, or for `act` its route. */
export function judged(set) {
  const lines = readFileSync(new URL(`../fixtures/triage/${set}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => {
    const row = JSON.parse(line);
    const { action, route } = decide(row);
    return { ...row, got: route ?? action };
  });
}
