export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return value !== null && typeof value === 'object' && !Array.isArray(value);
}

/** Undefined if the text is not JSON, or is JSON of another type. */
export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Writes JSON that strict readers accept, and that is safe to show in a terminal. It escapes control
 * characters and U+FEFF, and replaces lone surrogates. JSON allows all of these, but some readers, such as
 * `cue`, reject them.
 */
export function toStrictJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent)
    .replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (escape) => (escape.length === 2 ? escape : '\uFFFD'))
    .replace(
      /[\u007F-\u009F\u2028\u2029\uFEFF]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}
