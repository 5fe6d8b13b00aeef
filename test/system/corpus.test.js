// The cases that need other runners and languages. test/proof/corpus.test.js runs the rest.
import * as go from '../proof/corpus/go.js';
import * as java from '../proof/corpus/java.js';
import * as make from '../proof/corpus/make.js';
import * as otherRunners from '../proof/corpus/other-runners.js';
import * as python from '../proof/corpus/python.js';
import * as rust from '../proof/corpus/rust.js';
import { tryThemes } from '../proof/try-themes.js';

tryThemes([otherRunners, make, python, go, rust, java]);
