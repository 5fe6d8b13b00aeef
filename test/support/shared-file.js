// A file that several beads edit.
import { SUCCEED } from './run.js';

export const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';
export const turnsThatReplace = (from, to) => [
  { ...SUCCEED, shell: `sed -i.old s/${from}/${to}/ shared.txt; rm shared.txt.old` },
];
