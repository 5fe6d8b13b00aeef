import { expect, test } from 'vitest';
import { maskSecrets } from '../../src/domain/secrets.js';

// Built here, so that no scanner takes this file for a leak.
const body = 'Ab1'.repeat(12);
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  ...['ghp_', 'github_pat_', 'xoxb-', 'sk-ant-', 'sk_live_', 'npm_', 'glpat-', 'AIza'].map(
    (prefix) => `using ${prefix}${body} now`,
  ),
  `eyJ${body}.${body}.${body}`,
  `Authorization: Basic ${body}`,
  `curl -H "x: Bearer ${body}"`,
  `postgres://app:${body}@db/app`,
  `{"access_token":"${body}"}`,
  `{\\"password\\":\\"${body}\\"}`,
  `apiKey: '${body}'`,
  `AWS_SECRET_ACCESS_KEY=${body}`,
  `Set-Cookie: sid=${body}; HttpOnly`,
  `DB_PASS=${body} STRIPE_KEY=${body}`,
  `User Id=sa;Pwd=${body};`,
  `curl -s -u admin:${body} localhost`,
  `mysql -uroot -p${body}`,
  `assert 'sk-ant-api03...${body}' == None`,
  `login --password ${body}`,
  `${pem('BEGIN')}\n${body}\n${body}\n${pem('END')}`,
])('masks %s', (text) => {
  expect(maskSecrets(text)).not.toContain('Ab1');
  expect(maskSecrets(maskSecrets(text))).toBe(maskSecrets(text));
});

test.each([
  "SyntaxError: Unexpected token '}'",
  'const token = readToken(user);',
  'OLD_PWD=$HOME; PWD=/home/dev/app mkdir -p build',
  'password: string',
  'FAILED tests/test_token.py::test_password - assert 1 == 2',
  '{"password":"${env.PASSWORD}"}',
  'http://localhost:3000/users/a@b',
])('leaves %s', (text) => expect(maskSecrets(text)).toBe(text));

test('masks the values of secret-looking variables only', () => {
  const env = { DB_PASSWORD: 'open sesame', HOME: '/home/dev', USE_TOKEN: 'true' };
  expect(maskSecrets('true /home/dev open sesame open%20sesame', env)).toBe(
    'true /home/dev [masked] [masked]',
  );
});

test('masks what is left of a secret that a runner has shortened', () => {
  const env = { API_TOKEN: 'k3Jd9sLq0Zx8Vb2Nm5Rt7Yw1Ue4Io6Pa' };
  expect(maskSecrets("assert 'k3Jd9sLq0Zx...t7Yw1Ue4Io6Pa' == 'k3J…'", env)).toBe(
    "assert '[masked]...[masked]' == 'k3J…'",
  );
});
