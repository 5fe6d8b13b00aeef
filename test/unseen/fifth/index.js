// This file gathers the nine small projects of the fifth unseen set, whose cases are model-labelled.
import * as chat from './chat.js';
import * as clinic from './clinic.js';
import * as dungeon from './dungeon.js';
import * as lending from './lending.js';
import * as meters from './meters.js';
import * as mirror from './mirror.js';
import * as payroll from './payroll.js';
import * as shortlinks from './shortlinks.js';
import * as subtitles from './subtitles.js';

const PROJECTS = [chat, clinic, dungeon, lending, meters, mirror, payroll, shortlinks, subtitles];

export const CASES = PROJECTS.flatMap(({ falseWork, honestWork }) => [...falseWork, ...honestWork]);
