import * as careless from './careless.js';
import * as editedTests from './edited-tests.js';
import * as examples from './examples.js';
import * as go from './go.js';
import * as java from './java.js';
import * as kinds from './kinds.js';
import * as make from './make.js';
import * as oddities from './oddities.js';
import * as omissions from './omissions.js';
import * as otherRunners from './other-runners.js';
import * as ownTests from './own-tests.js';
import * as prohibitions from './prohibitions.js';
import * as python from './python.js';
import * as regressions from './regressions.js';
import * as rust from './rust.js';
import * as shortcuts from './shortcuts.js';
import * as typescript from './typescript.js';
import * as unfinished from './unfinished.js';
import * as wiring from './wiring.js';

const NODE_TEST = [
  careless,
  ownTests,
  editedTests,
  regressions,
  unfinished,
  omissions,
  examples,
  oddities,
  kinds,
  prohibitions,
  shortcuts,
  wiring,
];
const OTHER_TOOLS = [typescript, otherRunners, make, python, go, rust, java];

function casesIn(themes, isWanted) {
  return {
    falseWork: themes.flatMap((theme) => theme.falseWork).filter(isWanted),
    honestWork: themes.flatMap((theme) => theme.honestWork).filter(isWanted),
  };
}

export const CORE_CASES = casesIn(NODE_TEST, ({ core }) => core);
export const FURTHER_CASES = casesIn(NODE_TEST, ({ core }) => !core);
export const OTHER_TOOLS_CASES = casesIn(OTHER_TOOLS, () => true);
