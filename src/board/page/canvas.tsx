import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { CardView } from '../card-view.js';
import { type Drawing, type GraphShape, NODE } from './geometry.js';
import { withBlocker } from './links.js';
import { count, Empty, STATUS_NAMES } from './parts.js';
import { addressOf, keyOf } from './route.js';
import { Name, SessionName } from './sessions.js';

const LEAST_ZOOM = 0.05;
const READABLE_ZOOM = 0.7;
const MOST_ZOOM = 2;
const ZOOM_STEP = 1.3;

/** Lays the cards out again only when their links change, so that a new status moves nothing. */
function useDrawing(cards: CardView[]): Drawing | 'working' | 'failed' {
  const shape = useMemo(() => {
    const keys = new Set(cards.map(keyOf));
    const links = cards.flatMap((card) =>
      withBlocker(card.requires, card).map((id): [string, string] => [keyOf({ ...card, id }), keyOf(card)]),
    );
    return JSON.stringify({
      keys: [...keys],
      links: links.filter(([from]) => keys.has(from)),
    } satisfies GraphShape);
  }, [cards]);
  const [drawing, setDrawing] = useState<Drawing | 'working' | 'failed'>('working');
  useEffect(() => {
    const worker = new Worker('layout.js');
    worker.onmessage = ({ data }) => setDrawing(data);
    worker.onerror = () => setDrawing('failed');
    worker.postMessage(shape);
    return () => worker.terminate();
  }, [shape]);
  return drawing;
}

function lookOf({ status, doubted }: CardView, held: boolean) {
  if (held) return { tone: 'held', state: 'Held up' };
  return doubted ? { tone: 'blocked', state: 'Doubted' } : { tone: status, state: STATUS_NAMES[status] };
}

function Picture({ drawing, cards, stalled }: { drawing: Drawing; cards: CardView[]; stalled: Set<string> }) {
  const byKey = new Map(cards.map((card) => [keyOf(card), card]));
  return (
    <>
      <svg width={drawing.width} height={drawing.height} aria-hidden="true">
        {drawing.edges.map(({ from, to, path }) => (
          <path d={path} class={stalled.has(from) && stalled.has(to) ? 'held' : ''} />
        ))}
      </svg>
      {drawing.nodes.map(({ key, x, y }) => {
        const card = byKey.get(key);
        if (!card) return null;
        const held = stalled.has(key) && card.status === 'pending';
        const { tone, state } = lookOf(card, held);
        return (
          <a
            key={key}
            class={`card node ${tone}`}
            style={{ left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` }}
            href={addressOf({ bead: key })}
            title={card.title}
          >
            <span class="spread">
              <Name text={card.id} />
              <span class="state">{state}</span>
            </span>
            <SessionName of={card.session} />
            <span class="title">{card.title}</span>
          </a>
        );
      })}
    </>
  );
}

export function Canvas({ cards, stalled }: { cards: CardView[]; stalled: Set<string> }) {
  const drawing = useDrawing(cards);
  const [zoom, setZoom] = useState<number>();
  const frame = useRef<HTMLDivElement>(null);
  // A large graph opens on its first unfinished work, which may be far from its corner.
  useEffect(() => {
    const view = frame.current;
    const node =
      view?.querySelector('.node.failed, .node.blocked') ??
      view?.querySelector('.node:not(.completed, .skipped)');
    if (!view || !node) return;
    const inner = node.getBoundingClientRect();
    const outer = view.getBoundingClientRect();
    view.scrollBy(inner.x - outer.x - outer.width / 3, inner.y - outer.y - outer.height / 2);
  }, [drawing === 'working']);
  if (drawing === 'failed')
    return (
      <Empty
        title="This graph is too large to draw"
        hint="Choose one session or one failure, or run `intent export SESSION --format mermaid`."
      />
    );
  const { clientWidth = Infinity, clientHeight = Infinity } = frame.current ?? {};
  const fit =
    drawing === 'working'
      ? 1
      : Math.min(1, (clientWidth - 2) / drawing.width, (clientHeight - 2) / drawing.height);
  const scale = zoom ?? Math.max(fit, READABLE_ZOOM);
  /** Zooms around the middle of the frame. */
  const zoomTo = (wanted: number) => {
    const next = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, wanted));
    const kept = (scrolled = 0, size: number) => ((scrolled + size / 2) * next) / scale - size / 2;
    const x = kept(frame.current?.scrollLeft, clientWidth);
    const y = kept(frame.current?.scrollTop, clientHeight);
    setZoom(next);
    requestAnimationFrame(() => frame.current?.scrollTo(x, y));
  };
  const drag = (event: PointerEvent) => {
    if (event.pointerType === 'mouse' && event.buttons === 1)
      frame.current?.scrollBy(-event.movementX, -event.movementY);
  };
  return (
    <div class="graph">
      <div class="row zoom">
        <button aria-label="Zoom out" onClick={() => zoomTo(scale / ZOOM_STEP)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomTo(scale * ZOOM_STEP)}>
          +
        </button>
        <button onClick={() => zoomTo(fit)}>Fit</button>
      </div>
      <div
        class="frame"
        ref={frame}
        onPointerMove={drag}
        role="group"
        aria-label="Dependency graph"
        tabIndex={0}
      >
        {drawing === 'working' ? (
          <p class="empty">Laying out {count(cards.length, 'bead')}…</p>
        ) : (
          <div
            class="sheet"
            style={{ width: `${drawing.width * scale}px`, height: `${drawing.height * scale}px` }}
          >
            <div style={{ transform: `scale(${scale})`, transformOrigin: '0 0', position: 'absolute' }}>
              <Picture drawing={drawing} cards={cards} stalled={stalled} />
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
