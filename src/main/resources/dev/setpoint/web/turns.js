// The list of turns, and the sheet that shows one of them, or the run's whole diff.
import { byId, empty, fill, h, mark, prose, rows, scroller } from './dom.js';
import { ask } from './server.js';
import { count, duration, say } from './words.js';

const MOST_TURNS = 100;
const MOST_LINES = 5000;
const REFRESH_MILLIS = 1000;
const sheet = byId('sheet');
let everyTurn = false;
let visit = 0;

const facts = ({ millis, calls, tokens, open }) => [
  !open && millis > 0 && duration(millis / 1000), !open && calls > 0 && say('calls', { n: calls }), tokens > 0 && say('tokens', { n: count(tokens) }),
].filter(Boolean).join(' · ');

export function turns(all, head) {
  if (all.length === 0) return empty('turns.none');
  const item = (turn) => h('li', h('button.turn', { type: 'button', 'data-key': turn.key, onclick: () => openTurn(turn.key) },
    turn.open && head.state === 'running' ? h('span.mark.running', h('span.dot.running')) : mark(turn.band),
    h('span', h('strong', turn.role), ' ', h('small', `${turn.unit} · ${say('attempt', { n: turn.attempt })}`), ' ',
      !turn.open && turn.ending !== 'done' && h('span.state.yellow', say(`ending.${turn.ending}`))),
    h('small', facts(turn))));
  const showAll = () => {
    everyTurn = true;
    fill(byId('turns'), turns(all, head));
    byId('turns').querySelectorAll('.turn')[MOST_TURNS].focus();
  };
  const shown = everyTurn ? all : all.slice(-MOST_TURNS);
  return scroller('turns', h('ul', shown.toReversed().map(item)),
    shown.length < all.length && h('button.button.quiet', { type: 'button', onclick: showAll, 'data-key': 'all' }, say('all', { n: all.length })));
}

function diff(patch) {
  if (!patch) return empty('diff.none');
  const lines = patch.trimEnd().split('\n');
  const files = [];
  for (const line of lines.slice(0, MOST_LINES)) {
    if (line.startsWith('diff --git ')) files.push({ name: line.replace(/^.* "?b\/|"$/g, ''), lines: [], inHunks: false });
    else if ((files.at(-1).inHunks ||= line.startsWith('@@')) || !/^(index|---|\+\+\+) /.test(line)) files.at(-1).lines.push(line);
  }
  const kind = (line) => ({ '+': 'mark.line.new', '-': 'mark.line.old', ' ': 'span.line' }[line[0]] ?? 'span.line.hunk');
  return [
    files.map((file) => h('figure.patch', h('figcaption', file.name), h('pre', file.lines.map((line) => h(kind(line), line))))),
    (lines.length > MOST_LINES || patch.endsWith('…')) && empty('diff.cut'),
  ];
}

const part = (key, open, ...content) => h('details.part', { open, 'data-key': key }, h('summary', say(`turn.${key}`)), content);

function reading({ label, summary, failing, millis, failures, output }, index) {
  return h('li.marked', mark(failing ? 'failed' : 'passed'), h('',
    h('p', prose(label)), h('small', `${summary} · ${duration(millis / 1000)}`),
    failures.map(({ id, message }) => h('.failure', h('strong', id), h('pre', message))),
    output && h('details', { 'data-key': `output-${index}` }, h('summary', say('turn.output')), h('pre.block', output))));
}

async function turn(key) {
  const [{ turn: own, brief, answer, calls, readings, signal }, patch] = await Promise.all([
    ask('turn', key), ask('diff', key).then((found) => diff(found.diff), (failure) => h('p.notice.red', failure.message))]);
  return {
    title: `${own.role} · ${own.unit} · ${say('attempt', { n: own.attempt })}`,
    again: !signal,
    content: [
      h('p', h('small', [own.by, facts(own)].filter(Boolean).join(' · '))),
      signal && h(`.banner.${signal.band}`, h('p.marked', mark(signal.band), h('strong', signal.title)), rows(signal.rows)),
      part('brief', false, h('pre.block', brief)),
      part('calls', true, own.calls > calls.length && h('p.empty', say('turn.calls.some', { shown: calls.length, total: own.calls })),
        calls.length === 0 ? empty('turn.calls.none') : h('ol.list', calls.map(({ call, observed, band }) => h('li.marked', mark(band), h('', h('code', call), ' ', h('small', observed)))))),
      answer && part('answer', true, h('pre.block', answer)),
      part('diff', true, patch),
      part('readings', true, readings.length === 0 ? empty('turn.readings.none') : h('ul.list', readings.map(reading))),
    ],
    version: JSON.stringify([own, readings.length]),
  };
}

/** Shows what `load` gives, and loads it again while it may still change. */
async function open(load) {
  const mine = ++visit;
  byId('sheet-title').textContent = say('loading');
  fill(byId('sheet-body'));
  sheet.showModal();
  for (let shown, again = true; again && sheet.open && mine === visit;) {
    const view = await load().catch((failure) => ({ title: say('state.error'), content: h('p.notice.red', { role: 'alert' }, failure.message) }));
    if (mine === visit && (!view.version || view.version !== shown)) {
      byId('sheet-title').textContent = view.title;
      fill(byId('sheet-body'), view.content);
    }
    shown = view.version;
    again = view.again && byId('state').classList.contains('running');
    await new Promise((wake) => { setTimeout(wake, again ? REFRESH_MILLIS : 0); });
  }
}

export const openTurn = (key) => open(() => turn(key));

export const openDiff = () => open(async () => ({ title: say('diff.title'), content: diff((await ask('diff')).diff) }));

sheet.addEventListener('click', ({ target }) => target === sheet && sheet.close());
