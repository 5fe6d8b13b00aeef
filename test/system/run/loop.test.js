import { describe } from 'vitest';
import { testLoop } from '../../run/loop-tests.js';

describe('a run in worktrees', () => testLoop(['--parallel', '2']));
