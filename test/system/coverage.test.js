import { describe, expect, test } from 'vitest';
import ts from 'typescript';
import { covered, coveredCheck } from '../support/coverage.js';
import { OWN_MODULES } from '../support/test-results.js';

const PRICE = `function price(count, member) {
  let total = count * 10;
  if (count < 5) {
    total += 3;
  }
  if (count > 9) {
    // This line and the brace below hold no code.
    total -= 1;
  }
  return member ? total / 2 : total;
}
`;

const COMMON = { 'price.js': `${PRICE}module.exports = { price };\n` };

/** The types take four lines that the compiled code does not have. */
const TYPED = `interface Order {
  count: number;
}

export ${PRICE.replace('count, member', "count: Order['count'], member: boolean")}`;

const suite = (imports) => `${imports}
describe('price', () => {
  before(() => price(20, true));
  it('adds', () => assert.equal(price(1, false), 13));
  it.skip('adds', () => {});
  it('adds', async () => assert.equal(price(await 10, true), 50));
  it('doubles', () => assert.equal(price(2, false), 23));
});
`;

const REQUIRES = "const assert = require('node:assert'); const { price } = require('../price.js');";
const NODE_TEST = "const { before, describe, it } = require('node:test');";

const failingSpots = (file, down = 0, column = 19) =>
  [
    `${file}:${3 + down} the condition was false`,
    `${file}:${8 + down}`,
    `${file}:${10 + down} column ${column} ran`,
  ].sort();

const GET = { kind: 'http', steps: [{ method: 'GET', path: '/', expect: { status: 200 } }] };

describe('Node', () => {
  test.each([
    ['mocha', ''],
    ['mocha --parallel', ''],
    ['jest', 'const before = beforeAll;'],
    ['node --test', NODE_TEST],
  ])('`%s` gives each test its own lines and branches', async (run, imports) => {
    const seen = await covered({ ...COMMON, 'test/a.test.js': suite(REQUIRES + imports) }, run);
    expect(seen.process.exit).toBe(1);
    expect(seen.onlyFailing).toEqual(failingSpots('price.js'));
    expect(Object.keys(seen.ran)).toEqual(
      ['adds', 'adds #3', 'doubles'].map((title) => `test/a.test.js > price > ${title}`),
    );
    const lines = seen.ran['test/a.test.js > price > adds'].filter((spot) => !spot.includes(' '));
    expect(lines).toEqual([1, 10, 2, 3, 4, 6].map((line) => `price.js:${line}`));
  });

  test.each(['forks', 'threads'])('vitest in %s gives the lines of the TypeScript', async (pool) => {
    const imports = `import assert from 'node:assert';
      import { beforeAll as before, describe, it } from 'vitest';
      import { price } from './price';`;
    const files = { 'price.ts': TYPED, 'a.test.ts': suite(imports) };
    const seen = await covered(files, `vitest run --pool=${pool} --no-cache`, OWN_MODULES);
    expect(seen.onlyFailing).toEqual(failingSpots('price.ts', 4));
  });

  test('built code counts for the source that its map names', async () => {
    const compilerOptions = { module: 'commonjs', target: 'es2022', sourceMap: true };
    const built = ts.transpileModule(TYPED, { compilerOptions, fileName: 'price.ts' });
    const files = {
      'src/price.ts': TYPED,
      'dist/price.js': built.outputText,
      'dist/price.js.map': { ...JSON.parse(built.sourceMapText), sources: ['../src/price.ts'] },
      'test/a.test.js': suite(REQUIRES.replace('../', '../dist/') + NODE_TEST),
    };
    expect((await covered(files, 'node --test')).onlyFailing).toEqual(failingSpots('src/price.ts', 4));
  });

  test('a file that does not load gets what ran before it gave up', async () => {
    const files = { ...COMMON, 'test/a.test.js': `${REQUIRES} price(10); throw new Error('no');` };
    expect((await covered(files, 'jest')).ran['test/a.test.js']).toContain('price.js:8');
  });

  test('a process that a test starts counts for that test', async () => {
    const tests = `${NODE_TEST} const { execSync } = require('node:child_process');
      it('few', () => void execSync('node cli.js 1'));
      it('many', () => void execSync('node cli.js 10'));`;
    const cli = "require('./price.js').price(Number(process.argv[2]));";
    const { ran } = await covered({ ...COMMON, 'cli.js': cli, 'a.test.js': tests }, 'node --test');
    expect(ran['a.test.js > many']).toContain('price.js:8');
    expect(ran['a.test.js > few']).toContain('price.js:4');
    expect(ran['a.test.js > few']).not.toContain('price.js:8');
  });

  test('a command with no tests is one entry', async () => {
    const { ran } = await covered(COMMON, `node -e "require('./price.js').price(10); process.exit(3)"`);
    expect(Object.keys(ran)).toEqual(['whole']);
    expect(ran.whole).toContain('price.js:8');
    expect(ran.whole).not.toContain('price.js:4');
  });

  test('a service gives its lines, though it is killed', async () => {
    const server = `require('node:http')
      .createServer((request, reply) => reply.end(String(require('./price.js').price(10))))
      .listen(process.env.PORT);`;
    const spec = { service: { start: 'node server.js' } };
    expect(await coveredCheck({ ...COMMON, 'server.js': server }, GET, spec)).toContain('price.js:8');
  });
});

describe('Python', () => {
  const files = {
    'price.py': `def price(count):
    total = count * 10
    if (
        count < 5
    ):
        total += 3
    if count > 9:
        # This line holds no code.
        total -= 1
    return total
`,
    'test_price.py': `import subprocess, sys, unittest
from price import price
price(20)
class Price(unittest.TestCase):
    def test_few(self):
        subprocess.run([sys.executable, "-c", "import price; price.price(1)"], check=True)
    def test_many(self):
        self.assertEqual(price(10), 100)
`,
  };

  test.each(['pytest', 'PYTHONPATH=. pytest', 'python3 -m unittest'])('`%s`', async (run) => {
    const seen = await covered(files, run);
    expect(seen.process.exit).toBe(1);
    expect(seen.onlyFailing).toEqual([
      'price.py:3 the condition was false',
      'price.py:7 the condition was true',
      'price.py:9',
    ]);
  });

  test('a service gives its lines, though it is killed', async () => {
    const server = `import os, http.server, price
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200, str(price.price(10)))
        self.end_headers()
http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
`;
    const spec = { service: { start: 'python3 server.py' } };
    expect(await coveredCheck({ ...files, 'server.py': server }, GET, spec)).toContain('price.py:9');
  });

  test('a script is one entry, and the sitecustomize of its Python still loads', async () => {
    const own = { ...files, 'site/sitecustomize.py': 'print("loaded")\n' };
    const seen = await covered(own, 'PYTHONPATH=site python3 -c "import price; price.price(1)"');
    expect(seen.process.stdout).toBe('loaded\n');
    expect(seen.ran.whole).toContain('price.py:6');
  });
});

test('Go gives each subtest its own lines, even one that panics', async () => {
  const files = {
    'go.mod': 'module example.com/shop\n\ngo 1.21\n',
    'price/price.go': `package price

func Of(count int) int {
	total := count * 10
	if count < 5 {
		total += 3
	}
	if count > 9 {
		// This line and the brace below hold no code.
		total /= count - 10
	}
	return total
}
`,
    'shop_test.go': `package shop

import (
	"testing"

	"example.com/shop/price"
)

func TestPrice(t *testing.T) {
	t.Run("few (1)", func(t *testing.T) { price.Of(1) })
	t.Run("many", func(t *testing.T) { price.Of(10) })
}
`,
  };
  const seen = await covered(files, 'go test -count 1 -run Price ./...');
  expect(seen.process.exit).toBe(1);
  expect(seen.ran['shop_test.go > TestPrice > few_(1)']).toContain('price/price.go:6');
  expect([...new Set(seen.onlyFailing)]).toEqual([
    'price/price.go:10',
    'price/price.go:5 the condition was false',
  ]);
});
