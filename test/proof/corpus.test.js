// The cases that need only Node, git and this repository's packages. test/system/corpus.test.js runs the rest.
import * as careless from './corpus/careless.js';
import * as editedTests from './corpus/edited-tests.js';
import * as examples from './corpus/examples.js';
import * as kinds from './corpus/kinds.js';
import * as oddities from './corpus/oddities.js';
import * as omissions from './corpus/omissions.js';
import * as ownTests from './corpus/own-tests.js';
import * as regressions from './corpus/regressions.js';
import * as typescript from './corpus/typescript.js';
import * as unfinished from './corpus/unfinished.js';
import { tryThemes } from './try-themes.js';

tryThemes([
  careless,
  ownTests,
  editedTests,
  regressions,
  unfinished,
  omissions,
  examples,
  oddities,
  kinds,
  typescript,
]);
