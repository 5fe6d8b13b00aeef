import { project } from './project.js';

/** Its discount is a fifth where it should be a tenth. */
export const SHOP = `function lineTotal({ price, count }) {
  if (count >= 10) {
    return price * count * 0.8;
  }
  return price * count;
}

function total(lines) {
  let sum = 0;
  for (const line of lines) sum += lineTotal(line);
  return sum;
}

function shipping(sum) {
  return sum >= 100 ? 0 : 5;
}

function checkout(lines) {
  return total(lines) + shipping(total(lines));
}

module.exports = { total, shipping, checkout };
`;

/** A test file for the shop, from each test's title and body. */
export function nodeTests(bodies) {
  const tests = Object.entries(bodies).map(([title, body]) => `test('${title}', () => {\n  ${body}\n});\n`);
  return `const { test } = require('node:test');
const assert = require('node:assert/strict');
const { total, shipping } = require('../shop.js');
${tests.join('')}`;
}

/** A committed project with one claimed bead. `prepare` sees the project before any check has run. */
export async function claimed(files, behavior, spec = {}, prepare = () => {}) {
  const at = project(files);
  at.commit();
  prepare(at);
  const [{ id }] = await at.plan({ ...spec, behaviors: [{ name: 'Price an order', ...behavior }] });
  await at.ok(['bead-status', id, '--status', 'in_progress']);
  const report = (bead = id) => at.json(['bead-status', bead, '--status', 'success']);
  async function regenerate(...options) {
    const { regenerated, created } = await at.ok(['beads-regenerate', 'demo', ...options]);
    const { brief } = await at.ok(['bead', 'show', id]);
    return { entry: regenerated[0], created, brief };
  }
  /** Claims success, which must be refused, and regenerates. */
  async function fail(...options) {
    const { exit, error } = await report();
    if (exit !== 1) throw new Error(`The report exited ${exit}: ${JSON.stringify(error)}`);
    return regenerate(...options);
  }
  return { at, id, report, regenerate, fail };
}
