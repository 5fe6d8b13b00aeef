// Finds the programming languages that a plan mentions. A test in any other language would be the wrong
// check, even if the project is written in that language at present.
import { type Family, familyOfLanguage } from '../../packages/families.js';
import { anyOf, pattern, withFlags } from '../../patterns.js';

const JAVASCRIPT_WORDS = anyOf(
  /TypeScript|JavaScript|Node\.js|Bun|Deno|npm|pnpm|[Vv]itest|[Jj]est/,
  /React|Vue|Svelte|Next\.js|Nuxt|Express/,
);
/**
 * The words that identify each language. The entry with no family covers all languages whose tests intent
 * cannot name and run.
 */
const WORDS: Record<string, RegExp> = {
  swift: /\b(?:Swift(?:UI|Data)?|Xcode|xcodeproj|AppKit|UIKit|CMake|Unity|Godot)\b|\bC\+\+/g,
  typescript: withFlags('g', pattern`\b${JAVASCRIPT_WORDS}\b`),
  python: /\b(?:Python|FastAPI|Django|Flask|pytest|Pydantic)\b/g,
  rust: /\b(?:Rust|[Cc]argo|crates?|tokio)\b/g,
  go: /\b(?:Golang|goroutines?)\b|\bgo (?:test|build|vet)\b/g,
  java: /\b(?:Java|Kotlin|Gradle|Maven|Spring Boot)\b/g,
  csharp: /\bC#|\.NET\b|\b(?:dotnet|xUnit)\b/g,
  dart: /\b(?:Dart|Flutter)\b/g,
};

/** How often a text speaks of each family. Languages that have none count under `undefined`. */
export type Mentions = Map<Family | undefined, number>;

export function languagesIn(text: string): Mentions {
  const mentions: Mentions = new Map();
  for (const [language, pattern] of Object.entries(WORDS)) {
    const count = text.match(pattern)?.length ?? 0;
    if (count > 0) mentions.set(familyOfLanguage(language), count);
  }
  return mentions;
}

/** True where another language is spoken of at least `fewest` times, and more than this one. */
export function pointsAway(mentions: Mentions, family: Family | undefined, fewest: number): boolean {
  const own = mentions.get(family) ?? 0;
  return [...mentions].some(([other, count]) => other !== family && count >= fewest && count > own);
}

/** True where a language with no family is spoken of at least `fewest` times, and more than any other. */
export function isMostlyForeign(mentions: Mentions, fewest: number): boolean {
  return (mentions.get(undefined) ?? 0) >= fewest && !pointsAway(mentions, undefined, 1);
}
