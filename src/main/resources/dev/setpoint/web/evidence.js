// What was measured and judged.
import { empty, h, mark, prose, rows, scroller } from './dom.js';
import { bar } from './overview.js';
import { address } from './server.js';
import { clock, say } from './words.js';

const figure = (number) => String(+number.toFixed(2));

export function tests({ columns, rows: all, tests: total }) {
  if (all.length === 0) return empty('tests.none');
  const parts = columns.map(({ attempt, band }, index) => {
    const [, owner, number] = attempt.replace(/^unit:/, '').match(/^(.*?)(?:\/(\d+))?$/);
    return { attempt, band, index, number, owner: attempt === 'start' ? say('tests.start') : owner };
  });
  // Units that run side by side have their attempts side by side.
  const groups = [...Map.groupBy(parts, ({ owner }) => owner)];
  const ordered = groups.flatMap(([, some]) => some.map((part, place) => ({ ...part, edge: place === 0 ? 'first' : '' })));
  const name = (test) => test.split(/ › |::/).at(-1);
  const alike = Map.groupBy(all, ({ test }) => name(test));
  return [
    scroller('tests', h('table.grid',
      h('thead',
        h('tr', h('th.test', { scope: 'col', rowspan: 2 }, say('tests.test')),
          groups.map(([owner, some]) => h('th.first', { scope: 'colgroup', colspan: some.length, title: owner }, h('span', owner)))),
        h('tr', ordered.map(({ attempt, band, number, edge }) => h(`th.toned.${band ?? 'none'}.${edge}`, { scope: 'col', title: attempt }, number ?? '0')))),
      h('tbody', all.map(({ test, cells }) => h('tr',
        h('th.test', { scope: 'row', title: test }, prose(alike.get(name(test)).length > 1 ? test : name(test))),
        ordered.map(({ index, edge }) => h(`td.${edge}`, mark(cells[index])))))))),
    total > all.length && h('p.point', h('small', say('tests.some', { shown: all.length, total }))),
  ];
}

export const criteria = (all) => (all.length === 0 ? empty('criteria.none') : scroller('criteria', h('ul.list',
  all.map(({ criterion, basis, status, result }) => h('li.marked', mark(status), h('', h('p', prose(criterion)), h('small', prose(basis), ' · ', prose(result))))))));

function scorecard({ rubric, total, pass, scale, passes, each }) {
  return h('.scores',
    h('p', h('strong', rubric), ' ', h(`span.toned.${passes ? 'green' : 'red'}`, `${figure(total)} / ${figure(scale)}`), ' ', h('small', say('reviews.pass', { pass: figure(pass) }))),
    each.map(({ dimension, score, blocks, reason }) => [
      h('.score', { title: reason }, h('small', dimension), bar(score / scale, blocks ? 'red' : 'green'), h('small', figure(score))),
      blocks && reason && h('small', reason)]));
}

export const reviews = (all) => (all.length === 0 ? empty('reviews.none') : scroller('reviews', h('ul.list',
  all.toReversed().map(({ role, unit, attempt, approved, findings, scores }) => h('li.marked', mark(approved ? 'passed' : 'failed'), h('',
    h('p', h('strong', role), ' ', h('small', `${unit} · ${say('attempt', { n: attempt })} · ${say(approved ? 'reviews.approved' : 'reviews.rejected')}`)),
    findings.map((finding) => h('p', prose(finding))),
    scores.map(scorecard)))))));

export const screenshots = (all) => (all.length > 0 && h('ul.shots', all.map((name) => {
  const caption = name.replace(/^audits\/\w+\/|^browser\/|(-[\da-f]{6})?\.png$/g, '');
  return h('li', h('a', { href: address('screenshot', name), target: '_blank', 'data-key': name },
    h('img', { src: address('screenshot', name), alt: '', loading: 'lazy' }), h('small', caption)));
})));

export function activity(all) {
  const entry = ({ at, band, title, rows: details }) => {
    const line = [h('small.time', clock(at)), mark(band), h('span', prose(title))];
    return h('li', details.length === 0 ? h('.entry', line) : h('details', { 'data-key': at + title }, h('summary.entry', line, h('small.gist', prose(details[Math.min(1, details.length - 1)].text.replaceAll('\n', ' · ').replace(/ ·( +·)+/g, ' ·')))), rows(details)));
  };
  return all.length === 0 ? empty('activity.none') : scroller('activity', h('ul.log', all.toReversed().map(entry)));
}
