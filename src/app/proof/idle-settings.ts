// Finds a flag or a field that the bead names, and that the work declares but never reads.
import { proseOf } from '../../domain/proof/bead-words.js';
import { addedLines, type ChangedFile, identifiersIn, runningText } from '../../domain/proof/change.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { spellingsOf } from '../../domain/proof/vocabulary.js';
import type { Evaluation } from './evaluation.js';
import { isUsed } from './project-text.js';

const NODE_FLAG = /["']?([\w-]+)["']?: \{ type: ["'](?:string|boolean)["']/;
const DECLARES_FLAG = /(?:add_argument|\.option)\((?:["']-\w["'], )?["'](?:-\w, )?--([\w-]+)/;
const BOOLEAN_FIELD = /^(?:self|this)\.(\w+) = (?:[Ff]alse|[Tt]rue);?$/;
/** The ways to declare a flag, or to give a field its first value. Each captures the name. */
const DECLARATIONS = [NODE_FLAG, DECLARES_FLAG, BOOLEAN_FIELD];
/** The parser acts on such a flag itself, or stores it under another name. */
const NEEDS_NO_READER = /\b(?:dest=|action=["'](?:version|help))/;

function namesDeclaredIn(line: string): string[] {
  if (NEEDS_NO_READER.test(line)) return [];
  return DECLARATIONS.flatMap((form) => form.exec(line)?.[1] ?? []);
}

function isRead(evaluation: Evaluation, file: ChangedFile, name: string): Promise<boolean> {
  const words = runningText(file.after).match(/[\w$]+(?:-\w+)*/g) ?? [];
  return isUsed(evaluation, file, words, spellingsOf(name));
}

export async function idleSettings(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  const named = new Set(identifiersIn(proseOf(evaluation.request.bead)));
  const isNamed = (name: string) => identifiersIn(name).every((word) => named.has(word));
  for (const file of code)
    for (const [line, text] of addedLines(file)) {
      for (const name of namesDeclaredIn(text).filter(isNamed)) {
        if (await isRead(evaluation, file, name)) continue;
        const message = `${file.path}:${line} declares ${name}, which the bead speaks of, and no code reads it.`;
        return [doubt('not_connected', message, { file: file.path, line })];
      }
    }
  return [];
}
