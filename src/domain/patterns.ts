// Builds a long regular expression from short, named ones. The flags of a part are ignored.

/**
 * A tag for a template whose text is a pattern, as in pattern`^${VERB} the\b`.
 * Each part is put in a group of its own, so its alternatives do not reach outside it.
 */
export function pattern(template: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const groups = parts.map(({ source }) => `(?:${source})`);
  return new RegExp(String.raw(template, ...groups));
}

/** The same tag, for a pattern that ignores letter case. */
export function caseless(template: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return withFlags('i', pattern(template, ...parts));
}

export function withFlags(flags: string, { source }: RegExp): RegExp {
  return new RegExp(source, flags);
}

/** Matches what any of the alternatives matches. Flags, if there are any, come first. */
export function anyOf(...items: [flags: string, ...alternatives: RegExp[]] | RegExp[]): RegExp {
  const flags = typeof items[0] === 'string' ? items[0] : '';
  const sources = items.flatMap((item) => (typeof item === 'string' ? [] : item.source));
  return new RegExp(sources.join('|'), flags);
}

/** The source of a pattern that matches exactly this text. */
export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}
