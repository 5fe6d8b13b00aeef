import { realpathSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type OwnFile, placesIn, showPlace } from '../../domain/failure/places.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { ownFiles, withoutRoot } from '../failure/own-files.js';
import type { RunnerReport, TestRecord } from './records.js';

const MOST_FRAMES = 10;

function pathFrom(root: string, path: string): string | undefined {
  const from = relative(root, path);
  const outside = from === '' || from.split(sep)[0] === '..' || isAbsolute(from);
  return outside ? undefined : from.replaceAll(sep, '/');
}

function failureOf(record: TestRecord, root: string, own: OwnFile): Partial<TestResult> {
  const failure: Partial<TestResult> = {};
  if (record.load_error) failure.load_error = true;
  for (const field of ['message', 'expected', 'actual', 'calls', 'printed'] as const) {
    const text = record[field];
    if (text !== undefined) failure[field] = withoutRoot(stripVTControlCharacters(text), root);
  }
  const lines = stripVTControlCharacters(record.stack ?? '').split('\n');
  const places = new Map(placesIn(lines, own).map((place) => [showPlace(place), place]));
  const frames = [...places.values()].slice(0, MOST_FRAMES);
  if (frames.length > 0) failure.frames = frames;
  return failure;
}

/** Gives a function that numbers each id from its second use on. */
function numbering(): (id: string) => string {
  const uses = new Map<string, number>();
  return function unique(id): string {
    const count = (uses.get(id) ?? 0) + 1;
    uses.set(id, count);
    return count === 1 ? id : unique(`${id} #${count}`);
  };
}

/** Turns the runners' records into results that name nothing outside the project. */
export function toResults(reports: readonly RunnerReport[], root: string): TestResult[] {
  const realRoot = realpathSync(root);
  const unique = numbering();
  const results: TestResult[] = [];
  for (const { cwd, records } of reports) {
    const own = ownFiles(realRoot, cwd);
    for (const record of records) {
      const path = record.file === undefined ? undefined : resolve(cwd, record.file);
      const inside = path && (pathFrom(realRoot, path) ?? pathFrom(root, path));
      // Leave out the path of a test that a library declares, since its location differs between checkouts.
      const file = inside?.split('/').includes('node_modules') ? undefined : inside;
      const where = file ?? (path && basename(path));
      const joined = record.titles.join(' > ');
      const title = joined.includes(basename(realRoot)) ? withoutRoot(joined, root) : joined;
      const scope = record.scope && `[${record.scope}]`;
      const id = unique([where, scope, title].filter(Boolean).join(' > ') || 'unnamed');
      const result: TestResult = { id, name: title || (where ?? id), outcome: record.outcome };
      if (file) result.file = file;
      if (record.outcome === 'failed') Object.assign(result, failureOf(record, root, own));
      results.push(result);
    }
  }
  return results;
}
