import type * as v from 'valibot';

/** For each label that can start a line, the shape of its records. */
export type RecordKinds = Record<string, v.GenericSchema<unknown, { v: number; seq: number }>>;

/** A record as read from a log. `offset` is where its line starts, in bytes. */
export type LogEntry<K extends RecordKinds> = {
  [Kind in keyof K]: { kind: Kind; key: string; offset: number; record: v.InferOutput<K[Kind]> };
}[keyof K];

/** A record to append. The store adds its key, version and place in the order. */
export type RecordDraft<K extends RecordKinds> = {
  [Kind in keyof K]: { kind: Kind; record: Omit<v.InferOutput<K[Kind]>, 'v' | 'seq'> };
}[keyof K];

/** How a log becomes state. The state is plain JSON, so that it can be cached. */
export interface Fold<K extends RecordKinds, S> {
  /**
   * The shapes of the records. They declare only the fields that `apply` reads, so that the rest is not kept
   * in memory.
   */
  kinds: K;
  empty(): S;
  apply(state: S, entry: LogEntry<K>): void;
}
