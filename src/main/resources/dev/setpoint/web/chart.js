// Δ over time, against the three bands.
import { byId, empty, fill, h } from './dom.js';
import uPlot from './uPlot.esm.js';
import { clock, say } from './words.js';

const BANDS = [['green', 0, 0.2], ['yellow', 0.2, 0.6], ['red', 0.6, 1]];
const MARGIN = 0.05;
const MOST_DOTS = 300;
const place = byId('deviation');
let points = [];
let chart;
let colours;

/** A canvas knows no variables, so the page resolves them. */
function palette() {
  const probe = place.appendChild(h('span'));
  const resolved = ['muted', 'surface', 'edge', 'yellow-dot', ...BANDS.flatMap(([band]) => [band, `${band}-wash`])].map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(resolved);
}

function drawBands({ ctx, bbox, valToPos }) {
  for (const [band, from, to] of BANDS) {
    const [top, bottom] = [to === 1 ? 1 + MARGIN : to, from === 0 ? -MARGIN : from].map((value) => valToPos(value, 'y', true));
    ctx.fillStyle = colours[`${band}-wash`];
    ctx.fillRect(bbox.left, top, bbox.width, bottom - top);
  }
}

/** A dot has its signal's band, which a failing check makes worse than Δ alone would. */
function drawDots({ ctx, valToPos }) {
  ctx.save();
  for (const { at, delta, band } of points.slice(-MOST_DOTS)) {
    ctx.beginPath();
    ctx.arc(valToPos(at / 1000, 'x', true), valToPos(delta, 'y', true), (points.length > 60 ? 2.5 : 4.5) * uPlot.pxRatio, 0, 2 * Math.PI);
    Object.assign(ctx, { fillStyle: colours[`${band}-dot`] ?? colours[band], strokeStyle: colours.surface, lineWidth: 1.5 * uPlot.pxRatio });
    ctx.stroke();
    ctx.fill();
  }
  ctx.restore();
}

function describe(index) {
  const { at, step, delta, band } = points[index ?? points.length - 1];
  fill(byId('point'), h(`span.state.${band}`, `Δ ${delta.toFixed(2)} · ${say(`mark.${band}`)}`), h('small', `${step} · ${clock(at)}`));
}

/** The arrow keys walk along the signals. */
function walk(event) {
  const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!stride) return;
  event.preventDefault();
  const { at, delta } = points[Math.max(0, Math.min(points.length - 1, (chart.cursor.idx ?? points.length - 1) + stride))];
  chart.setCursor({ left: chart.valToPos(at / 1000, 'x'), top: chart.valToPos(delta, 'y') });
}

function create() {
  const plot = h('.plot', { tabindex: 0, role: 'group', 'aria-label': say('deviation.help'), 'aria-describedby': 'point', onkeydown: walk });
  fill(place, plot, h('p.point', { id: 'point' }));
  const axis = { stroke: () => colours.muted, font: `11px ${getComputedStyle(place).fontFamily}`, grid: { show: false }, ticks: { show: false } };
  const around = (first, last) => Math.max(1, (last - first) * 0.04);
  chart = new uPlot({
    width: plot.clientWidth,
    height: plot.clientHeight,
    padding: [4, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, setScale: false } },
    scales: {
      x: { time: false, range: () => [points[0].at / 1000, points.at(-1).at / 1000].map((end, index, both) => end + (index ? 1 : -1) * around(...both)) },
      y: { range: [-MARGIN, 1 + MARGIN] },
    },
    axes: [
      { ...axis, size: 24, space: 90, incrs: [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400, 604800, 31536000], values: (self, ticks) => ticks.map((tick) => clock(1000 * tick)) },
      { ...axis, size: 30, splits: () => [0, 0.2, 0.6, 1], values: (self, ticks) => ticks.map((tick) => tick.toFixed(1)) },
    ],
    series: [{}, { stroke: () => colours.edge, width: 1.5, points: { show: false } }],
    hooks: { drawClear: [drawBands], draw: [drawDots], setCursor: [(self) => describe(self.cursor.idx)] },
  }, [[], []], plot);
  new ResizeObserver(() => plot.clientWidth > 0 && chart.setSize({ width: plot.clientWidth, height: plot.clientHeight })).observe(plot);
}

export function showDeviation(signals) {
  if (signals.length === 0) return chart || fill(place, empty('deviation.none'));
  points = signals.toSorted((one, other) => one.at - other.at);
  colours = palette();
  if (!chart) create();
  chart.setData([points.map(({ at }) => at / 1000), points.map(({ delta }) => delta)]);
  describe();
}

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => showDeviation(points));
