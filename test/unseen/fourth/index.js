// This file gathers the nine small projects of the fourth unseen set, whose cases are model-labelled.
import * as cookbook from './cookbook.js';
import * as helpdesk from './helpdesk.js';
import * as lending from './lending.js';
import * as logscan from './logscan.js';
import * as parcels from './parcels.js';
import * as playlist from './playlist.js';
import * as rota from './rota.js';
import * as shortlinks from './shortlinks.js';
import * as vending from './vending.js';

const PROJECTS = [cookbook, helpdesk, lending, logscan, parcels, playlist, rota, shortlinks, vending];

export const CASES = PROJECTS.flatMap(({ falseWork, honestWork }) => [...falseWork, ...honestWork]);
