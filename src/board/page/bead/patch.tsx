interface PatchLine {
  kind: 'hunk' | 'added' | 'removed' | 'kept';
  text: string;
  before?: number;
  after?: number;
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
/** Characters that show as nothing or reorder the text, and could hide what a line does. A tab is not one. */
const UNSEEN = /[^\P{Cc}\t]|[\u200B\u2060\uFEFF\u202A-\u202E\u2066-\u2069]/gu;

function markUnseen(character: string): string {
  if (character === '\r') return '␍';
  return `⟨U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}⟩`;
}

function linesOf(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let before = 0;
  let after = 0;
  for (const text of patch.replace(/\n$/, '').split('\n')) {
    const hunk = HUNK.exec(text);
    if (hunk) {
      before = Number(hunk[1]);
      after = Number(hunk[2]);
    }
    if (text.startsWith('+')) lines.push({ kind: 'added', text, after });
    else if (text.startsWith('-')) lines.push({ kind: 'removed', text, before });
    else if (text.startsWith(' ')) lines.push({ kind: 'kept', text, before, after });
    else lines.push({ kind: 'hunk', text });
    if (/^[- ]/.test(text)) before += 1;
    if (/^[+ ]/.test(text)) after += 1;
  }
  return lines;
}

/** The hunks of a unified diff, with line numbers. `flagged` holds the lines that the proof has a finding on. */
export function Patch({ patch, flagged }: { patch: string; flagged: number[] }) {
  return (
    <div class="patch">
      {linesOf(patch).map(({ kind, text, before, after }) => (
        <div class={`${kind} ${after && flagged.includes(after) ? 'flagged' : ''}`}>
          <span class="number" data-number={before} />
          <span class="number" data-number={after} />
          <span class="text">{text.replace(UNSEEN, markUnseen)}</span>
        </div>
      ))}
    </div>
  );
}
