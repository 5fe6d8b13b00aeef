import type { FailureKind } from '../../shapes/evidence.js';
import type { FailureCase } from '../case.js';
import type { Advice } from './advice.js';
import { compileError, crash, timeout, wrongValue } from './code.js';
import { brokenCheck, connectionRefused, missingModule } from './environment.js';
import { conflict, regression } from './other-work.js';
import { tampered, unproven } from './refused.js';
import { unknown } from './unknown.js';

const BY_KIND: Record<FailureKind, (failure: FailureCase) => Advice> = {
  wrong_value: wrongValue,
  missing_module: missingModule,
  compile_error: compileError,
  connection_refused: connectionRefused,
  broken_check: brokenCheck,
  timeout,
  crash,
  regression,
  conflict,
  tampered,
  unproven,
  unknown,
};

export const advise = (failure: FailureCase): Advice => BY_KIND[failure.evidence.kind](failure);
