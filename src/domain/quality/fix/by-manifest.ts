// Proposals for dependencies: a manifest changes, and names the packages.
import { MANIFESTS } from '../../packages/test-kit.js';
import { escapePattern, pattern, withFlags } from '../../patterns.js';
import { baseName, isTooling } from '../../proof/file-roles.js';
import { unique } from '../../text.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, writing } from './proposal.js';
import { changingAny, MANIFEST_FILES } from './usual-files.js';
import { implied, isPlaced, proposalOf } from './written-files.js';

const MOST_NAMES = 20;
const BARE_NAME =
  /^(?:add|install) (@?[a-z][\w./-]*)(?:$| (?:as an? )?(?:\w+[ -])?(?:dependency|package)\b)/i;
const UPGRADES = /^(?:[Bb]ump|[Uu]pgrade) (?:the )?`?([a-z@][\w./-]*)`?(?: \w+)? to v?(\d+(?:\.\d+)*)/;
const INSTALLER = /(?:npm|pnpm|yarn|bun) (?:install|i|add)|(?:uv|poetry|cargo) add/;
/** A command counts only where it stands apart from prose, since otherwise its end cannot be told. */
const INSTALLS = withFlags('gm', pattern`(?:^[ \t$]*|\`|&& |: )${INSTALLER} ([^\`\n&;#]+)`);
/** After one of these options, a word may be the option's value, or the package may not enter a manifest. */
const UNSURE_OPTION = /^(?:-g|--global|--filter|-F|--group|--features|-w|--workspace)$/;

function packagesIn(title: string, { layout }: ProjectFacts): string[] {
  const quoted = [...title.matchAll(/`(@?\w[\w./-]*?)(?:(?<=\w)[@=>^~][^`]*)?`/g)].map(
    ([, name = '']) => name,
  );
  const bare = BARE_NAME.exec(title)?.[1];
  const names = quoted.length > 0 ? quoted : [bare ?? ''];
  const isName = (name: string) =>
    name === name.toLowerCase() && !/^(?:|the|an?|new|dev|all|required|dependencies|packages)\.?$/.test(name);
  return names.filter((name) => isName(name) && !isTooling(name) && !layout.exists(name));
}

/** The packages that the commands in a text install. They are only read for their names. */
function installedIn(text: string): string[] {
  const words = [...text.matchAll(INSTALLS)].flatMap(([, list = '']) => list.trim().split(/\s+/));
  if (words.some((word) => UNSURE_OPTION.test(word))) return [];
  return words
    .flatMap((word) => /^(@?[a-z\d][\w./-]*)(?:$|[@[=>~])/.exec(word)?.[1] ?? [])
    .slice(0, MOST_NAMES);
}

const ASKS_FOR_VERSION = /\w[@=>^~]+\d|\bv?\d+\b|latest/;

/** True if a manifest in JSON or TOML gives a version for each of the packages. */
function isListedAlready(names: readonly string[], { path }: NamedFile, project: ProjectFacts): boolean {
  if (names.length === 0 || !MANIFESTS.includes(baseName(path))) return false;
  const manifest = project.textOf(path);
  const entryOf = (name: string) => new RegExp(`[\\s"]${escapePattern(name)}"? ?[:=] ?"[\\^~]?\\d`);
  return names.every((name) => entryOf(name).test(manifest));
}

/** True if the task's description gives a command that installs packages into a manifest. */
export const installsPackages = ({ bead }: AnalysedBead) => installedIn(bead.what).length > 0;

export function forDependency(
  { bead, files, kit, isKitSure, isForeign }: AnalysedBead,
  project: ProjectFacts,
): Proposal {
  const named = files.find((file) => isPlaced(file) && isTooling(file.path) && !/lock/.test(file.path));
  const known = kit?.manifest ?? MANIFESTS.find((path) => project.layout.exists(path));
  const isThere = known !== undefined && project.layout.stateOf(known) !== 'new';
  const manifest = named ?? (isThere && isKitSure ? implied(known, project) : undefined);
  const [, ...upgrade] = UPGRADES.exec(bead.title) ?? [];
  const names = unique([...upgrade, ...packagesIn(bead.title, project), ...installedIn(bead.what)]);
  const reason = 'the manifest names the package';
  // pip installs a package without writing it down anywhere.
  if (/\bpip install\b/.test(bead.what) && !named) return { lacks: 'file' };
  const isAnyVersion = !ASKS_FOR_VERSION.test(bead.what);
  if (manifest && isAnyVersion && isListedAlready(names, manifest, project)) return { lacks: 'need' };
  const mayBeElsewhere = !named && project.isScaffolded;
  if (manifest && !mayBeElsewhere) return proposalOf([writing(manifest, names)], [manifest], reason);
  return isForeign ? { lacks: 'file' } : { edit: { checks: [changingAny(MANIFEST_FILES, names)] }, reason };
}
