// Finds what a bead asks to move, rename or remove, and the work left where it was.
import { proseOf } from '../../domain/proof/bead-words.js';
import {
  type ChangedFile,
  type FileVersion,
  functionsOf,
  identifiersIn,
  shortName,
} from '../../domain/proof/change.js';
import { kindOf } from '../../domain/proof/kind.js';
import { without } from '../../domain/proof/outline.js';
import { type Relocation, relocationsIn } from '../../domain/proof/relocations.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { oneLine } from '../../domain/text.js';
import type { Evaluation } from './evaluation.js';
import { type ProjectFile, sourcesHolding } from './project-text.js';

const defines = (version: FileVersion, name: string) =>
  functionsOf(version).some((outline) => shortName(outline) === name);

function uses({ text = '', outline }: ProjectFile, name: string): boolean {
  const code = outline ? without(text, [...outline.comments, ...outline.literals]) : '';
  return name.includes('.') ? code.includes(name) : identifiersIn(code).includes(name);
}

/** What is left of the old state, in words. Undefined if nothing is. */
async function leftoverOf(evaluation: Evaluation, { name, to, isTotal }: Relocation) {
  const holders = await sourcesHolding(evaluation, [name]);
  const definers = holders.filter((holder) => defines(holder, name));
  if (to !== undefined) {
    const isThere = definers.some(({ path }) => path === to || path.endsWith(`/${to}`));
    return definers[0] && !isThere ? `${name} is still defined in ${definers[0].path}` : undefined;
  }
  const user = isTotal ? holders.find((holder) => uses(holder, name)) : undefined;
  return user && `${user.path} still has ${name}`;
}

/** Finds a function that a refactor put in a new place, while a copy of it stays in another. */
async function remainingCopies(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  const named = new Set(identifiersIn(proseOf(evaluation.request.bead)));
  for (const file of code) {
    const arrived = functionsOf(file.after).filter(
      (outline) => named.has(shortName(outline)) && !defines(file.before, shortName(outline)),
    );
    for (const holder of await sourcesHolding(evaluation, arrived.map(shortName))) {
      const copy = functionsOf(holder).find((each) => arrived.some(({ code }) => code === each.code));
      if (!copy || holder.path === file.path) continue;
      const message = `${copy.name} is now in ${file.path}, but ${holder.path} still has its own copy.`;
      return [doubt('part_missing', message, { file: holder.path, line: copy.line })];
    }
  }
  return [];
}

export async function leftovers(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  for (const relocation of relocationsIn(evaluation.request.bead)) {
    const seen = await leftoverOf(evaluation, relocation);
    if (seen)
      return [doubt('part_missing', `The bead says "${oneLine(relocation.sentence, 200)}", but ${seen}.`)];
  }
  return kindOf(evaluation.request.bead) === 'refactor' ? remainingCopies(evaluation, code) : [];
}
