import { useState } from 'preact/hooks';
import type { BeadDiff, FileDiff, WorkDiff } from '../../../app/review/diff.js';
import type { ProofFinding } from '../../../domain/shapes/proof.js';
import type { StoryView } from '../../story-view.js';
import { useData } from '../data.js';
import { Alert, Commit, count, Tag } from '../parts.js';
import { Patch } from './patch.js';

/** Files start open until they add up to this many changed lines. The others are drawn when they are opened. */
const LINES_AT_FIRST = 1000;

interface FileProps {
  file: FileDiff;
  startsOpen: boolean;
  findings: ProofFinding[];
}

function File({ file, startsOpen, findings }: FileProps) {
  const { path, status, added, removed, patch, omitted } = file;
  const [open, setOpen] = useState(startsOpen);
  const flagged = findings.flatMap((finding) => (finding.file === path && finding.line) || []);
  return (
    <details class="file" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="path">{path}</span> <Tag>{status}</Tag>{' '}
        {added ? <span class="state completed">+{added}</span> : null}{' '}
        {removed ? <span class="state failed">−{removed}</span> : null}
      </summary>
      {omitted && <p class="soft">{omitted}</p>}
      {open && patch && <Patch patch={patch} flagged={flagged} />}
    </details>
  );
}

function openAtFirst(files: FileDiff[]): Set<FileDiff> {
  const open = new Set<FileDiff>();
  let room = LINES_AT_FIRST;
  for (const file of files) {
    const size = file.patch ? (file.added ?? 0) + (file.removed ?? 0) : 0;
    if (size > room) continue;
    room -= size;
    open.add(file);
  }
  return open;
}

function Piece({ diff, of, findings }: { diff: WorkDiff; of: string; findings: ProofFinding[] }) {
  const { bead_id, commit, refused, files, more_files, omitted } = diff;
  const open = openAtFirst(files);
  return (
    <>
      <p class="soft">
        {bead_id !== of && `${bead_id}: `}
        {refused && 'The latest attempt, which was refused'}
        {!refused && !commit && 'In no commit yet'}
        {commit && (
          <>
            Commit <Commit id={commit} />
          </>
        )}
        {files.length > 0 && ` · ${count(files.length + more_files, 'file')}`}
      </p>
      {omitted && <p class="notice">{omitted}</p>}
      {files.map((file) => (
        <File key={file.path} file={file} startsOpen={open.has(file)} findings={findings} />
      ))}
      {more_files > 0 && <p class="soft">And {count(more_files, 'more file')}, too many to list.</p>}
    </>
  );
}

/**
 * The diff of a bead's work. It is fetched again only when the work changes, and the old diff is never shown
 * in place of the new one.
 */
export function Changes({ story: { bead, work, feedback, events } }: { story: StoryView }) {
  const reverts = events.filter((event) => event.kind === 'rejection' && event.reverted).length;
  const query = new URLSearchParams({ session: bead.session, id: bead.id });
  const { data, problem } = useData<BeadDiff>(
    `diff?${query}&of=${work.report ?? ''}`,
    [feedback.length, reverts, work.commit].join(),
  );
  const findings = work.proof?.findings ?? [];
  if (data?.diffs.length === 0 && work.files.length === 0) return null;
  if (!data && feedback.length === 0) return null;
  return (
    <section aria-label="Changes">
      <h3>Changes</h3>
      <Alert problem={problem} />
      {!data && !problem && <p class="soft">Reading the diff…</p>}
      {data?.diffs.length === 0 && <p class="soft">No diff is on record for {work.files.join(', ')}.</p>}
      {data?.diffs.map((diff, at) => (
        // The findings' line numbers refer to the latest work, so only the last diff shows them.
        <Piece diff={diff} of={bead.id} findings={at === data.diffs.length - 1 ? findings : []} />
      ))}
    </section>
  );
}
