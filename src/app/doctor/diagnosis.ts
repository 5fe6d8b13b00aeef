export interface Diagnosis {
  subject: string;
  /** A `problem` stops some command from working. A `warning` does not. */
  status: 'ok' | 'fixed' | 'warning' | 'problem';
  message: string;
  fix?: string;
  /** The copy of a log from before its repair. */
  backup?: string;
}
