import type { ComponentChildren } from 'preact';
import type { Problem } from '../../domain/errors.js';
import type { Status, Strategy } from '../../domain/shapes/bead.js';

export const STATUS_NAMES: Record<Status, string> = {
  pending: 'Pending',
  in_progress: 'In progress',
  failed: 'Failed',
  blocked: 'Blocked',
  completed: 'Completed',
  skipped: 'Skipped',
  retired: 'Retired',
};

export const STRATEGY_NAMES: Record<Strategy, string> = {
  inversion_driven: 'Inversion',
  second_order_driven: 'Second-order',
  premortem_driven: 'Pre-mortem',
  hybrid: 'Hybrid',
};

export const count = (n: number, noun: string) => `${n.toLocaleString()} ${noun}${n === 1 ? '' : 's'}`;

/** One of intent's own sentences, with its commands set as code. */
export const Hint = ({ text }: { text: string }) => (
  <>{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part))}</>
);

export const Alert = ({ problem }: { problem?: Problem }) =>
  problem ? (
    <div class="notice failed" role="alert">
      <strong>{problem.message}</strong> <Hint text={problem.fix} />
    </div>
  ) : null;

export const Empty = ({
  title,
  hint,
  children,
}: {
  title: string;
  hint: string;
  children?: ComponentChildren;
}) => (
  <div class="empty">
    <h2>{title}</h2>
    <p>
      <Hint text={hint} />
    </p>
    {children}
  </div>
);

export const Tag = ({ tone = '', children }: { tone?: string; children: ComponentChildren }) => (
  <span class={`tag ${tone}`}>{children}</span>
);

export const Commit = ({ id }: { id: string }) => <code title={id}>{id.slice(0, 7)}</code>;

export const Time = ({ at }: { at: string }) => (
  <time dateTime={at}>{new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}</time>
);

/**
 * A bar that shows the parts of a whole. Screen readers skip it, since the text beside it always has the
 * numbers.
 */
export const Bar = ({ parts }: { parts: [tone: string, size: number][] }) => (
  <span class="bar" aria-hidden="true">
    {parts.map(([tone, size]) => size > 0 && <span class={tone} style={{ flexGrow: size }} />)}
  </span>
);

/** Named values, without those that are absent. */
export const Facts = ({ of }: { of: Record<string, ComponentChildren> }) => (
  <dl class="facts">
    {Object.entries(of).map(
      ([name, value]) =>
        value !== undefined && (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);
