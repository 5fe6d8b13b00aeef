// Builds dist/, which needs no package at run time. With --types it also writes the library's declarations,
// which takes several seconds.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildBundles } from './build/bundles.js';
import { notices } from './build/notices.js';
import { writeTypes } from './build/types.js';
import { shipWebAssembly } from './build/webassembly.js';

process.chdir(join(import.meta.dirname, '..'));
rmSync('dist', { recursive: true, force: true });

const shippedFiles = await Promise.all([buildBundles(), shipWebAssembly()]);
cpSync('src/adapters/test-reports/hooks', 'dist/hooks', { recursive: true });
cpSync('src/adapters/coverage/collectors', 'dist/collectors', { recursive: true });
writeFileSync('dist/THIRD-PARTY.txt', notices(shippedFiles.flat()));

if (process.argv.includes('--types')) writeTypes();
