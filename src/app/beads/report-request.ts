import type { ChangedTestsRequest } from '../proof/changed-tests.js';
import type { BeadRef } from '../store/session.js';

export interface ReportRequest extends BeadRef, ChangedTestsRequest {
  status: string;
  error_type?: string;
  error_message?: string;
  /** A test or build log. */
  output?: AsyncIterable<Uint8Array | string>;
  duration_ms?: number;
  blocked_by?: string;
  actor?: string;
}
