import type { Diagnosis } from '../../app/doctor/diagnosis.js';
import { diagnose } from '../../app/doctor/index.js';
import { EXIT } from '../../domain/errors.js';
import type { Handler } from '../command.js';

const MARKS: Record<Diagnosis['status'], string> = { ok: '✓', fixed: '✓', warning: '!', problem: '✗' };

function line({ subject, status, message, fix }: Diagnosis): string {
  const label = status === 'fixed' ? 'repaired: ' : '';
  const finding = `${MARKS[status]} ${subject}: ${label}${message}`;
  return fix ? `${finding}\n    ${fix}` : finding;
}

export const doctor: Handler = async (args, terminal) => {
  const findings = await diagnose(terminal, { fix: args.flag('fix') });
  const problem = findings.find(({ status }) => status === 'problem');
  return {
    data: { findings },
    text: () => findings.map(line).join('\n'),
    failure: problem && {
      code: 'unhealthy',
      message: problem.message,
      fix: problem.fix ?? '',
      exit: EXIT.usage,
    },
  };
};
