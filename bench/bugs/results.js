// Prints and saves the results of the cases.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, median, table } from '../measure.js';

const share = (holds) => (results) => `${results.filter(holds).length} of ${results.length}`;

const spread = (field, format) => (results) => {
  const values = results.map((result) => result[field]);
  return `${format(median(values))} (${format(Math.max(...values))})`;
};

const COSTS = {
  'Bytes in the brief: median (most)': spread('bytes', count),
  'Seconds to regenerate: median (most)': spread('seconds', (seconds) => seconds.toFixed(1)),
};

const ROWS = {
  real: {
    'The brief names a file of the fix': share((result) => result.file_in_brief),
    'The raw log names one': share((result) => result.file_in_log),
    'The fix changes a place that a suspect could name': share(({ places }) => places.length > 0),
    'A changed function is among the suspects': share(({ rank }) => rank !== null),
    'It is the first suspect': share(({ rank }) => rank === 1),
    'The brief orders a change in a wrong place': share((result) => result.wrong_orders.length > 0),
    'The brief names the first failing test': share((result) => result.title_in_brief),
    'The real fix is accepted': share((result) => result.accepted),
    ...COSTS,
  },
  planted: {
    'The planted hunk is the first suspect': share(({ rank }) => rank === 1),
    'It is among the suspects': share(({ rank }) => rank !== null),
    ...COSTS,
  },
};

const yesOrNo = (value) => (value ? 'yes' : 'no');

function realParts(result) {
  return [
    `file ${yesOrNo(result.file_in_brief)} (log ${yesOrNo(result.file_in_log)})`,
    `wrong orders ${result.wrong_orders.length}`,
    `title ${yesOrNo(result.title_in_brief)}`,
    result.accepted ? 'fix accepted' : 'FIX REFUSED',
  ];
}

export function lineFor(result) {
  const start = `${result.project} ${result.sha.slice(0, 8)} ${result.half}`;
  if (result.error) return `${start}: error, ${result.error}`;
  if (result.skipped) return `${start}: skipped, ${result.skipped}`;
  const parts = [
    `rank ${result.rank ?? '-'} of ${result.suspects.length}`,
    ...(result.mode === 'real' ? realParts(result) : [result.planted.kind]),
    `${result.bytes} B`,
    `${result.seconds.toFixed(1)} s`,
  ];
  return `${start}: ${parts.join(', ')}`;
}

export function printSummary(mode, results) {
  const measured = results.filter(({ error, skipped }) => !error && !skipped);
  const halves = ['tune', 'report'].map((half) => [half, measured.filter((one) => one.half === half)]);
  const columns = [...halves, ['all', measured]].filter(([, members]) => members.length > 0);
  const head = ['Measure', ...columns.map(([name]) => name)];
  const rows = Object.entries(ROWS[mode]).map(([name, cell]) => [
    name,
    ...columns.map(([, members]) => cell(members)),
  ]);
  table(`Cases (${mode}): ${measured.length} measured of ${results.length}`, head, rows);
}

/** Each half has its own folder, so that one can be read without seeing the other. */
export function save(out, result, texts) {
  const folder = join(out, result.half);
  const stem = `${result.project}-${result.sha.slice(0, 8)}.${result.mode}`;
  mkdirSync(folder, { recursive: true });
  for (const [ending, text] of Object.entries(texts)) writeFileSync(join(folder, `${stem}.${ending}`), text);
  appendFileSync(join(folder, `${result.mode}.jsonl`), `${JSON.stringify(result)}\n`);
}
