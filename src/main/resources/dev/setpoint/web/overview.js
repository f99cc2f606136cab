// What is seen at a glance: the runs, and where this one stands.
import { cancelButton } from './controls.js';
import { h, prose } from './dom.js';
import { address, page, run } from './server.js';
import { openDiff, openTurn } from './turns.js';
import { count, date, dollars, duration, say } from './words.js';

const MOST_RUNS = 30;
const SPELLINGS = { turns: String, time: duration, tokens: count, cost: dollars };
const wholeLists = new Set();

export function runs(all) {
  if (all.length === 0) return h('h2', say('runs.empty'));
  return [...Map.groupBy(all, ({ place }) => place)].map(([place, some]) => {
    const item = ({ id, goal, state, opened }) => h('li', h('a.run', { href: page({ run: id }), 'aria-current': id === run && 'page', 'data-key': id },
      h(`span.dot.${state}`), h('span.goal', goal), h('small', `${say(`state.${state}`)} · ${date(opened)}`)));
    const shown = wholeLists.has(place) ? some : some.slice(0, MOST_RUNS);
    const list = h('ul', shown.map(item));
    const more = ({ target }) => {
      wholeLists.add(place);
      list.append(...some.slice(MOST_RUNS).map(item));
      list.children[MOST_RUNS].firstChild.focus();
      target.remove();
    };
    return [h('h2', { title: place }, some[0].repository), list,
      shown.length < some.length && h('button.button.quiet', { type: 'button', onclick: more, 'data-key': place }, say('all', { n: some.length }))];
  });
}

export function head({ id, goal, repository, agents, opened, state }) {
  const [title, ...rest] = goal.trim().split('\n');
  const long = rest.length > 0 || title.length > 160;
  return [
    h('.title',
      h('p.crumbs', h(`span.state.${state}`, { id: 'state' }, say(`state.${state}`)), h('span', repository), h('span', id), h('span', date(opened)),
        agents.length > 0 && h('span', say('agent', { names: agents.join(', ') }))),
      h('h1', title.length > 160 ? `${title.slice(0, 160)}…` : title),
      long && h('details', { 'data-key': 'goal' }, h('summary', say('goal')), h('p.whole', goal))),
    h('.buttons',
      h('button.button', { type: 'button', 'data-key': 'diff', onclick: openDiff }, say('diff')),
      h('a.button', { href: address('report'), download: `${id}.html`, 'data-key': 'report' }, say('report')),
      ['running', 'waiting', 'interrupted'].includes(state) && cancelButton()),
  ];
}

export const phases = (all, { state }) => all.map(({ name, reached, current }) => {
  const active = current && state !== 'converged';
  return h(`li.${active ? state : reached ? 'passed' : 'pending'}`, { 'aria-current': active && 'step' }, name === 'qa' ? 'QA' : name);
});

export function standing({ state, reason, resumable, message, branch, successor, findings, approval, question, expectations, id }, steps) {
  const others = [question, approval].filter((asked) => asked && asked.message !== message);
  if (state === 'running') return h('.banner.running', h('ul.steps', steps.length > 0 ? steps.map(step) : h('li', h('span.dot.running'), say('between'))));
  return h(`.banner.${state}`,
    h('p.message', prose(message || say('interrupted')), ' ', !['checks-pass', 'cancelled', ''].includes(reason) && h('code', reason)),
    others.map((asked) => h('p.message', prose(asked.message))),
    successor && h('p', h('a', { href: page({ run: successor }) }, say('successor'))),
    findings.length > 0 && h('ul.findings', findings.map((finding) => h('li', prose(finding)))),
    expectations.map(comparison),
    state !== 'converged' && !(resumable || approval || question || successor) && h('p.next', say('next'), ' ', h('code', `setpoint status ${id}`)),
    state === 'converged' && branch && h('p.next', say('take'), ' ', h('code', `setpoint apply ${id}`)));
}

function step({ key, label, since, turn, calls, doing, worker }) {
  return h('li', h('span.dot.running'),
    turn ? h('button.link', { type: 'button', 'data-key': key, onclick: () => openTurn(key) }, label) : h('span', prose(label)),
    worker && h('span.state.running', worker),
    h('small.doing', calls > 0 && `${say('calls', { n: calls })} · ${doing}`),
    h('small', { 'data-since': since }, elapsed(since)));
}

const elapsed = (since) => duration(Math.max(0, Math.floor((Date.now() - since) / 1000)));
setInterval(() => document.querySelectorAll('[data-since]').forEach((timer) => { timer.textContent = elapsed(timer.dataset.since); }), 1000);

/** Old beside new, with the lines that only one of them has picked out. */
function comparison({ subject, change, file, line, before, after }) {
  const side = (kind, own, other) => h(`figure.${kind}`, h('figcaption', say(kind)),
    h('pre', own ? own.split('\n').map((text) => h(other.split('\n').includes(text) ? 'span.line' : 'mark.line', text || ' ')) : say('nothing')));
  return h('.expectation',
    h('p', h('strong', subject), ` ${change} `, file && h('small', line > 0 ? `${file}:${line}` : file)),
    (before || after) && h('.pair', side('old', before, after), side('new', after, before)));
}

export const meters = (all) => all.map(({ name, spent, most }) => {
  const share = spent != null && most ? Math.min(1, spent / most) : 0;
  return h('.tile', h('h2', say(`meters.${name}`)),
    h('p', h('strong', spent == null ? '—' : SPELLINGS[name](spent)), ' ',
      h('small', spent == null ? say('unknown') : most == null ? say('uncapped') : say('of', { most: SPELLINGS[name](most) }))),
    bar(share, share >= 1 ? 'red' : share >= 0.8 ? 'yellow' : 'running'));
});

export const bar = (share, tone) => h(`.bar.${tone}`, h('span', { style: { width: `${100 * share}%` } }));

export const gauges = (all) => all.map(({ name, value, status, detail }) => h(`.tile.${status.replace('_', '-')}`, { title: detail || null },
  h('h2', say(`gauges.${name}`)),
  h('p', h('strong.toned', value || '—'), ' ', !value && !detail && h('small', say('unmeasured')), status === 'failed' && h('small', say('mark.failed'))),
  detail && h('small.detail', detail.replace(/^`[^`]*` /, ''))));
