import { describe } from 'vitest';
import { testLoop } from './loop-tests.js';

describe('a run in place', () => testLoop([]));
describe('a run in worktrees', () => testLoop(['--parallel', '2']));
