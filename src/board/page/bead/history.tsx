import { diffArrays } from 'diff';
import type { ComponentChildren } from 'preact';
import type { StoryView } from '../../story-view.js';
import { STRATEGY_NAMES, Time } from '../parts.js';
import { Attempt } from './attempt.js';

interface HistoryItem {
  at: string;
  actor: string;
  tone: string;
  title: string;
  body?: ComponentChildren;
}

const ORIGINS = {
  spec: 'from the spec',
  add: 'added by hand',
  edit: 'edited',
  fix: 'quality fix',
  regenerate: 'regenerated',
};

function Diff({ before, after }: { before: string[]; after: string[] }) {
  return (
    <div class="diff">
      {diffArrays(before, after).flatMap(({ added, removed, value }) =>
        value.map((line) =>
          added ? <ins class="completed">+ {line}</ins> : removed && <del class="failed">− {line}</del>,
        ),
      )}
    </div>
  );
}

function momentsOf({ revisions, feedback, events, decisions }: StoryView): HistoryItem[] {
  const revised = revisions.map(({ revision, origin, score, lines, ...by }, at): HistoryItem => {
    const before = revisions[at - 1];
    const how = ORIGINS[origin.kind] + (origin.strategy ? ` (${STRATEGY_NAMES[origin.strategy]})` : '');
    const scored = before && before.score !== score ? `${before.score} → ${score}` : score;
    const body = (
      <>
        {origin.reason && origin.kind !== 'regenerate' && <p>{origin.reason}</p>}
        {before && <Diff before={before.lines} after={lines} />}
      </>
    );
    return { ...by, tone: 'in_progress', title: `Revision ${revision}, ${how}, score ${scored}`, body };
  });
  const attempts = feedback.map((report, at): HistoryItem => {
    const { result, verified, proof, executed_at, actor } = report;
    const outcome =
      result === 'success' ? `passed, ${verified ? 'verified' : (proof?.level ?? 'unverified')}` : result;
    return {
      at: executed_at,
      actor,
      tone: result === 'success' ? 'completed' : result,
      title: `Attempt ${at + 1}: ${outcome}`,
      body: <Attempt report={report} />,
    };
  });
  const others = events.flatMap((event): HistoryItem | [] => {
    if (event.kind === 'baseline') return [];
    const title = {
      claim: 'Claimed',
      release: 'Released',
      waiver: 'Waived',
      approval: 'Approved',
      rejection: 'reverted' in event && event.reverted ? 'Reverted' : 'Rejected',
      route: 'Routed',
    }[event.kind];
    const reason = event.kind === 'route' ? event.decision.reason : 'reason' in event && event.reason;
    return {
      at: event.at,
      actor: event.actor,
      tone: 'pending',
      title,
      body: reason && <p class="typed">{reason}</p>,
    };
  });
  const asked = decisions.flatMap(({ id, at, actor, prompt, answer }): HistoryItem[] => [
    { at, actor, tone: 'blocked', title: `Asked ${id}`, body: <p>{prompt}</p> },
    ...(answer
      ? [
          {
            ...answer,
            tone: 'blocked',
            title: `Answered ${id}: ${answer.choice}`,
            body: <p>{answer.note}</p>,
          },
        ]
      : []),
  ]);
  return [...revised, ...others, ...attempts, ...asked].sort((a, b) => a.at.localeCompare(b.at));
}

/** Everything that happened to a bead, the latest first. */
export function History({ story }: { story: StoryView }) {
  const moments = momentsOf(story).map(({ at, actor, tone, title, body }) => (
    <li key={at + title} class={tone}>
      <p class="spread">
        <strong>{title}</strong>
        <span class="soft">
          {actor} · <Time at={at} />
        </span>
      </p>
      {body}
    </li>
  ));
  return <ol class="history">{moments.reverse()}</ol>;
}
