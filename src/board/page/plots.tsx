import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from '../../app/beads/progress.js';
import type { StrategyOutcome, TimelinePoint } from '../../domain/beads/progress.js';
import { useData } from './data.js';
import { Alert, Bar, Empty, STRATEGY_NAMES } from './parts.js';

const HEIGHT = 320;
const LEFT = 44;
const TOP = 12;
const BOTTOM = 28;
const SERIES = [
  ['total', 'Beads', 'pending'],
  ['failures', 'Failed attempts', 'failed'],
  ['completed', 'Completed', 'completed'],
] as const;

/** The ticks of an axis: round whole numbers, up to the first that reaches the highest value. */
function ticksTo(highest: number): number[] {
  const size = 10 ** Math.max(0, Math.floor(Math.log10(highest / 5)));
  const step = size * ([1, 2, 5].find((times) => highest / (size * times) <= 5) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, at) => at * step);
}

function timeFormat(span: number): Intl.DateTimeFormatOptions {
  if (span < 600_000) return { timeStyle: 'medium' };
  return span < 86_400_000 ? { timeStyle: 'short' } : { month: 'short', day: 'numeric', hour: 'numeric' };
}

function Timeline({
  points,
  first,
  last,
}: {
  points: TimelinePoint[];
  first: TimelinePoint;
  last: TimelinePoint;
}) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(600);
  const [pointed, setPointed] = useState<TimelinePoint>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 600));
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);
  const ticks = ticksTo(Math.max(1, last.failures, ...points.map(({ total }) => total)));
  const span = last.at - first.at;
  const x = (at: number) => LEFT + ((at - first.at) / span) * (width - LEFT - 16);
  const y = (value: number) => TOP + (1 - value / (ticks.at(-1) ?? 1)) * (HEIGHT - TOP - BOTTOM);
  const steps = (name: keyof TimelinePoint) =>
    `M${LEFT} ${y(first[name])}${points.map((point) => `H${x(point.at)}V${y(point[name])}`).join('')}H${width}`;
  const time = (at: number) => new Date(at).toLocaleString([], timeFormat(span));
  const shown = pointed ?? last;
  return (
    <div ref={box}>
      <p class="row legend">
        {SERIES.map(([name, label, tone]) => (
          <span class={`dot ${tone}`}>
            {label} <strong>{shown[name].toLocaleString()}</strong>
          </span>
        ))}
        <span class="soft end">at {time(shown.at)}</span>
      </p>
      <svg
        class="plot"
        height={HEIGHT}
        role="img"
        aria-label={`From ${time(first.at)} to ${time(last.at)}, ${last.completed} of ${last.total} beads were completed.`}
        onPointerMove={({ offsetX }) => setPointed(points.findLast(({ at }) => x(at) <= offsetX))}
        onPointerLeave={() => setPointed(undefined)}
      >
        {ticks.map((tick) => (
          <>
            <line x1={LEFT} x2={width} y1={y(tick)} y2={y(tick)} />
            <text x={LEFT - 8} y={y(tick) + 4} text-anchor="end">
              {tick}
            </text>
          </>
        ))}
        {(['start', 'middle', 'end'] as const).map((anchor, at) => (
          <text x={x(first.at + (span * at) / 2)} y={HEIGHT - 6} text-anchor={anchor}>
            {time(first.at + (span * at) / 2)}
          </text>
        ))}
        <path class="area completed" d={`${steps('completed')}V${y(0)}H${LEFT}Z`} />
        {SERIES.map(([name, , tone]) => (
          <path class={tone} d={steps(name)} />
        ))}
        {SERIES.map(([name, , tone]) => (
          <circle class={tone} cx={x(shown.at)} cy={y(shown[name])} r="4" />
        ))}
      </svg>
    </div>
  );
}

const ENDINGS = [
  ['passed', 'completed'],
  ['failed', 'failed'],
  ['blocked', 'blocked'],
  ['untried', 'pending'],
] as const;

const usesOf = (outcome: StrategyOutcome) => ENDINGS.reduce((sum, [ending]) => sum + outcome[ending], 0);

function describe(outcome: StrategyOutcome): string {
  const seen = ENDINGS.filter(([ending]) => outcome[ending] > 0);
  return seen.map(([ending]) => `${outcome[ending]} ${ending}`).join(', ') || 'not used';
}

function Strategies({ strategies }: Pick<Progress, 'strategies'>) {
  const most = Math.max(...strategies.map(usesOf));
  if (most === 0)
    return (
      <Empty
        title="Nothing was regenerated yet"
        hint="After a failure, run `intent beads-regenerate SESSION`."
      />
    );
  return (
    <ul class="strategies">
      {strategies.map((outcome) => (
        <li>
          <span class="spread">
            <strong>{STRATEGY_NAMES[outcome.strategy]}</strong>
            <span class="soft">{describe(outcome)}</span>
          </span>
          <Bar
            parts={[
              ...ENDINGS.map(([ending, tone]): [string, number] => [tone, outcome[ending]]),
              ['rest', most - usesOf(outcome)],
            ]}
          />
        </li>
      ))}
    </ul>
  );
}

export function Plots({ session = '', version }: { session?: string; version: unknown }) {
  const { data, problem } = useData<Progress>(`progress?session=${encodeURIComponent(session)}`, version);
  if (!data) return <Alert problem={problem} />;
  const first = data.timeline[0];
  const last = data.timeline.at(-1);
  return (
    <div class="plots">
      <section class="panel">
        <h2>Progress over time</h2>
        {first && last && first !== last ? (
          <Timeline points={data.timeline} first={first} last={last} />
        ) : (
          <Empty
            title="No report yet"
            hint="The plot starts when an agent reports with `intent bead-status`."
          />
        )}
      </section>
      <section class="panel">
        <h2>Which strategies led to a pass</h2>
        <p class="soft">The first attempt after each regeneration.</p>
        <Strategies strategies={data.strategies} />
      </section>
    </div>
  );
}
