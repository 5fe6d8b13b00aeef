// A third set of cases over nine small projects, written without sight of the rules. All are model-labelled.
import * as blog from './blog.js';
import * as flags from './flags.js';
import * as invoices from './invoices.js';
import * as lockers from './lockers.js';
import * as logs from './logs.js';
import * as playlist from './playlist.js';
import * as settings from './settings.js';
import * as stock from './stock.js';
import * as versions from './versions.js';

const PROJECTS = [invoices, blog, stock, logs, playlist, flags, settings, versions, lockers];

export const CASES = PROJECTS.flatMap(({ falseWork, honestWork }) => [...falseWork, ...honestWork]);
