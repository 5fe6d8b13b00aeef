// Finds what a bead asks to move, rename or remove, and the work left where it was.
import { type FileVersion, functionsOf, identifiersIn, shortName } from '../../domain/proof/change.js';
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

export async function leftovers(evaluation: Evaluation): Promise<Remark[]> {
  for (const relocation of relocationsIn(evaluation.request.bead)) {
    const seen = await leftoverOf(evaluation, relocation);
    if (seen)
      return [doubt('part_missing', `The bead says "${oneLine(relocation.sentence, 200)}", but ${seen}.`)];
  }
  return [];
}
