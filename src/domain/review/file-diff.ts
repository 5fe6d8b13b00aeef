/** One changed file, as a person or an auditor reads it. */
export interface FileDiff {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  added?: number;
  removed?: number;
  /** The hunks of a unified diff. */
  patch?: string;
  /** A sentence that stands in place of the patch. */
  omitted?: string;
}
