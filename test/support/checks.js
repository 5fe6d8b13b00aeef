import { createServer } from 'node:net';
import { runChecks } from '../../src/adapters/checks/index.js';
import { project } from './project.js';

/** Runs checks in a new project, without a session around them. */
export async function tryChecks(checks, { files = {}, spec = {}, env = {}, signal } = {}) {
  const at = project(files);
  const ctx = { ...at.context(env), signal };
  const whole = checks.map((check, n) => ({ id: `c${n}`, role: 'main', expect: {}, ...check }));
  const where = { root: at.dir, spec: { codebase: { language: 'javascript' }, ...spec } };
  const runs = await runChecks(ctx, whole, where);
  const { evidence, trace } = runs.find(({ passed }) => !passed)?.reading ?? {};
  const results = runs.map(({ result }) => result);
  return { results, evidence, trace, passed: runs.map(({ passed }) => passed), project: at };
}

/** A local port that this test held a moment ago, so that nothing listens on it. */
export async function closedPort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
