// The plan's units, each in a column after those that it needs.
import { empty, h, prose, scroller } from './dom.js';
import { say } from './words.js';

const [WIDTH, HEIGHT, ACROSS, DOWN] = [150, 68, 36, 8];
/** Where no unit needs another, they are spread over this many columns. */
const LOOSE_COLUMNS = 3;
/** A taller graph scrolls, so its columns start at the top. */
const CENTRED_ROWS = 4;
/** How far the graph shrinks or stretches across to fit its card. */
const [LEAST, MOST] = [0.9, 2.2];

function layOut(all) {
  const known = new Map(all.map((unit) => [unit.id, { ...unit }]));
  const needed = new Set(all.flatMap(({ needs }) => needs));
  const depth = (unit) => (unit.column ??= Math.max(-1, ...unit.needs.map((id) => depth(known.get(id)))) + 1);
  const heights = [];
  let loose = 0;
  for (const unit of known.values()) {
    if (needed.size === 0) unit.column = loose++ % LOOSE_COLUMNS;
    unit.row = heights[depth(unit)] ?? 0;
    heights[unit.column] = unit.row + 1;
  }
  const tallest = Math.max(...heights);
  for (const unit of known.values()) {
    const above = needed.size > 0 && tallest <= CENTRED_ROWS ? (tallest - heights[unit.column]) / 2 : 0;
    Object.assign(unit, { x: unit.column * (WIDTH + ACROSS), y: (above + unit.row) * (HEIGHT + DOWN) });
  }
  return { known, width: heights.length * (WIDTH + ACROSS) - ACROSS, height: tallest * (HEIGHT + DOWN) - DOWN };
}

function edge(from, to) {
  const [x1, y1, x2, y2] = [from.x + WIDTH, from.y + HEIGHT / 2, to.x, to.y + HEIGHT / 2];
  return h('path', { d: `M${x1} ${y1}C${x1 + ACROSS / 2} ${y1} ${x2 - ACROSS / 2} ${y2} ${x2 - 5} ${y2}H${x2}m-5 -4l5 4l-5 4` });
}

export function units(all, { state }) {
  if (all.length === 0) return empty('units.none');
  const { known, width, height } = layOut(all);
  const placed = [...known.values()];
  const across = (length) => `${100 * length / width}%`;
  const node = ({ id, goal, needs, status, attempts, reason, x, y }) => h(`li.unit.${status}`,
    { title: [goal, reason].filter(Boolean).join('\n'), style: { left: across(x), top: `${y}px`, width: across(WIDTH), height: `${HEIGHT}px` } },
    h('strong', id), h('small', goal),
    h('small.toned', say(status === 'working' && state !== 'running' ? 'units.begun' : `units.${status}`), attempts > 0 && ` · ${say('attempts', { n: attempts })}`),
    needs.length > 0 && h('span.unseen', say('units.needs', { units: needs.join(', ') })));
  return [
    scroller('units', h('.graph', { style: { 'min-width': `${LEAST * width}px`, 'max-width': `${MOST * width}px`, height: `${height}px` } },
      h('svg', { width: '100%', height, viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: 'none', 'aria-hidden': true }, placed.flatMap((unit) => unit.needs.map((id) => edge(known.get(id), unit)))),
      h('ul', placed.map(node)))),
    h('p.point', h('small', say('units.done', { done: all.filter(({ status }) => status === 'landed').length, all: all.length }))),
    all.filter(({ status }) => status === 'stopped').map(({ id, reason }) => h('p', h('strong', id), ' ', prose(reason))),
  ];
}
