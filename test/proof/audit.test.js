import fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterAudit, readAuditAnswer } from '../../src/domain/proof/audit-answer.js';
import { auditedProject, FAULT, finds, handIn } from '../support/audit.js';
import { ID, SHOUT, TRIM } from '../support/proof.js';

test('a fault that the auditor finds is a doubt, and the corrected work is verified', async () => {
  const { p, auditor } = await auditedProject([finds(FAULT), finds()]);
  const doubted = await handIn(p);
  expect([doubted.exit, doubted.level, doubted.bead.verified]).toEqual([0, 'doubted', false]);
  expect(doubted.findings).toEqual([
    {
      code: 'audit_fault',
      message: `The auditor reader says of src/text.js:2: ${FAULT.problem}`,
      file: 'src/text.js',
      line: 2,
    },
  ]);
  expect((await p.ok(['bead', 'show', ID])).brief).toContain('Another agent then reads your change');

  p.write({ 'src/text.js': TRIM + SHOUT.replace('value.', 'String(value).') });
  const corrected = await p.report();
  expect([corrected.level, corrected.codes, corrected.bead.verified]).toEqual(['proven', ['audited'], true]);
  // The second audit sees the whole change since the claim, and not only the correction.
  expect(auditor.calls()[1].brief).toContain("+test('shouts'");
  expect(auditor.calls()[1].brief).toContain(FAULT.problem);
});

test('no list of faults can refuse work or pass it, wherever the answer puts it', () => {
  const fault = fc.record({
    problem: fc.string({ minLength: 1 }).filter((text) => text.trim() !== ''),
    file: fc.jsonValue(),
    line: fc.jsonValue(),
  });
  const wrap = fc.constantFrom(
    (json) => json,
    (json) => `\uFEFFI looked at it.\r\n\r\n${json}\r\n`,
    (json) =>
      `The code says:\n\`\`\`js\nif (a) { b(); }\n\`\`\`\nSo:\n\`\`\`json\n${json}\n\`\`\`\nThat is all.`,
    (json) => `It returns \`{ total: 0 }\` for an empty cart.\n\n${json}`,
    (json) => `With no fault I would say {"faults": []}, but I found one.\n${json}`,
    (json) => `\`\`\`json\n${json}\n\`\`\`\nOnce that is corrected, the answer is {"faults": []}`,
    (json) => `The settings are:\n\`\`\`json\n{"limit": 3}\n\`\`\`\n${json}`,
  );
  fc.assert(
    fc.property(fc.array(fault, { minLength: 1 }), wrap, fc.constantFrom(0, 2), (faults, wrapped, indent) => {
      const answer = readAuditAnswer(wrapped(JSON.stringify({ faults }, null, indent)));
      const levels = afterAudit([], 'reader', answer).map(({ allows }) => allows);
      expect(levels).toEqual(faults.slice(0, 5).map(() => 'doubted'));
    }),
  );
});

test.each([
  '',
  'It looks good.',
  '{}',
  '{"faults": "none"}',
  '{"faults": [{"file": "a.js"}]}',
  '{"faults": [',
])('the answer %j is not taken for an audit that found nothing', (text) =>
  expect(readAuditAnswer(text)).toBeUndefined(),
);
