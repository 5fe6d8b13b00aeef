// A web worker, so that laying out a large graph never freezes the page.
import { graphlib, layout, type Point } from '@dagrejs/dagre';
import { type Drawing, type GraphShape, NODE } from './geometry.js';
import { bandsOf, partsOf } from './partition.js';

const GAP = 24;
const LEVEL_GAP = 48;
const ROW_WIDTH = 1300;
const MOST_FOR_BEST_RANKS = 150;

/** The centre of each bead by its key, and the points that each link passes by the key `FROM TO`. */
type Places = Map<string, Point[]>;

function layOut({ keys, links }: GraphShape): { width: number; height: number; places: Places } {
  const ranker = keys.length > MOST_FOR_BEST_RANKS ? 'tight-tree' : 'network-simplex';
  const graph = new graphlib.Graph().setGraph({
    rankdir: 'LR',
    nodesep: 14,
    ranksep: LEVEL_GAP,
    edgesep: 8,
    ranker,
  });
  for (const key of keys) graph.setNode(key, { ...NODE });
  for (const [from, to] of links) graph.setEdge(from, to, {});
  layout(graph);
  const places: Places = new Map(keys.map((key) => [key, [graph.node(key)]]));
  // dagre's bends alternate between lying in a column of beads and lying between two columns. Only the former
  // are kept.
  for (const [from, to] of links)
    places.set(
      `${from} ${to}`,
      (graph.edge(from, to).points as Point[]).slice(1, -1).filter((_, at) => at % 2 === 1),
    );
  const { width, height } = graph.graph();
  return { width, height, places };
}

/**
 * The SVG path of a link. It runs horizontally through each column, which keeps it clear of that column's
 * beads.
 */
function curve(centres: Point[]): string {
  const points = centres
    .flatMap(({ x, y }) => [-1, 1].map((side) => ({ x: x + (side * NODE.width) / 2, y })))
    .slice(1, -1);
  return points
    .map(({ x, y }, at) => {
      const last = points[at - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join('');
}

function draw(shape: GraphShape): Drawing {
  const all: Places = new Map();
  let left = GAP;
  let top = GAP;
  let width = 0;
  let height = 0;
  for (const part of partsOf(shape)) {
    const bands = bandsOf(part).map(layOut);
    const wide = bands.reduce((sum, band) => sum + band.width + LEVEL_GAP, 0);
    const tall = Math.max(...bands.map((band) => band.height));
    if (left > GAP && left + wide > Math.max(ROW_WIDTH, width)) {
      left = GAP;
      top = height;
    }
    for (const band of bands) {
      const down = top + (tall - band.height) / 2;
      for (const [name, points] of band.places)
        all.set(
          name,
          points.map(({ x, y }) => ({ x: x + left, y: y + down })),
        );
      left += band.width + LEVEL_GAP;
    }
    width = Math.max(width, left - LEVEL_GAP + GAP);
    height = Math.max(height, top + tall + GAP);
  }
  const at = (name: string) => all.get(name) ?? [];
  const nodes = shape.keys.flatMap((key) =>
    at(key).map(({ x, y }) => ({ key, x: x - NODE.width / 2, y: y - NODE.height / 2 })),
  );
  const edges = shape.links.map(([from, to]) => ({
    from,
    to,
    path: curve([from, `${from} ${to}`, to].flatMap(at)),
  }));
  // Tab moves through the beads in this order.
  return { width, height, edges, nodes: nodes.sort((a, b) => a.x - b.x || a.y - b.y) };
}

onmessage = ({ data }: MessageEvent<string>) => postMessage(draw(JSON.parse(data) as GraphShape));
