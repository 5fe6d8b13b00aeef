// Reads a list of projects, and keeps the commits that the command line asks for.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

export function fail(message) {
  console.error(message);
  process.exit(2);
}

export function chosenProjects(list, { project: names, commit: prefixes, half }) {
  const isChosen = ({ sha }) => !prefixes || prefixes.some((prefix) => sha.startsWith(prefix));
  const isInHalf = (commit) => !half || commit.half === half;
  const projects = JSON.parse(readFileSync(list, 'utf8')).map((project) => ({
    ...project,
    dir: resolve(dirname(list), project.dir),
    commits: project.commits.filter(isChosen).filter(isInHalf),
  }));
  return projects.filter(({ name, commits }) => commits.length > 0 && (!names || names.includes(name)));
}
