const VERBS = new Set(
  `accept add adjust archive attach calculate call collect count develop download edit fetch filter finish format
   guard limit mark notify open prepare provide redirect report reset resolve restore retry search serve upload
   allow apply block build cache change check clean compute configure connect convert create define delete
   deploy disable display document drop emit enable enforce ensure expand export expose extend extract fix generate
   handle hide honor honour hook implement import improve include initialise initialize install integrate introduce keep let list
   load log make merge migrate modify move parse pass persist port preserve prevent print publish read record refactor register reject
   remove rename render replace return rewrite run save scaffold send set show simplify sort split stop store strip support switch
   teach test track trim update upgrade use validate verify wire wrap write`.split(/\s+/),
);

/** True for English text that starts with an imperative verb, such as "Add". */
export function startsWithVerb(text: string): boolean {
  const [, word = ''] = /^[\s*_]*([a-z]+)[*_]* [^\s\u3040-\uD7AF]/i.exec(text) ?? [];
  return VERBS.has(word.toLowerCase());
}
