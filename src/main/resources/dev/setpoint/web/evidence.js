// What was measured and judged.
import { empty, h, mark, prose, rows, scroller } from './dom.js';
import { bar } from './overview.js';
import { address } from './server.js';
import { clock, say } from './words.js';

const figure = (number) => String(+number.toFixed(2));

export function tests({ columns, rows: all, tests: total }) {
  if (all.length === 0) return empty('tests.none');
  const heading = ({ attempt, band }) => {
    const [, owner, number] = attempt.replace(/^unit:/, '').match(/^(.*?)(?:\/(\d+))?$/);
    return h(`th.${band ?? 'none'}`, { scope: 'col', title: attempt }, h('span', attempt === 'start' ? say('tests.start') : owner), h('span.toned', number > 0 ? `#${number}` : '\u00a0'));
  };
  return [
    scroller('tests', h('table.grid',
      h('thead', h('tr', h('th', { scope: 'col' }, say('tests.test')), columns.map(heading))),
      h('tbody', all.map(({ test, cells }) => h('tr', h('th', { scope: 'row' }, prose(test)), cells.map((cell) => h('td', mark(cell)))))))),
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

export const screenshots = (all) => (all.length === 0 ? empty('screenshots.none') : h('ul.shots', all.map((name) => {
  const caption = name.replace(/^audits\/\w+\/|^browser\/|(-[\da-f]{6})?\.png$/g, '');
  return h('li', h('a', { href: address('screenshot', name), target: '_blank', 'data-key': name },
    h('img', { src: address('screenshot', name), alt: '', loading: 'lazy' }), h('small', caption)));
})));

export function activity(all) {
  const entry = ({ at, band, title, rows: details }) => {
    const line = [h('small.time', clock(at)), mark(band), h('span', prose(title))];
    return h('li', details.length === 0 ? h('.entry', line) : h('details', { 'data-key': at + title }, h('summary.entry', line, h('small.gist', details[Math.min(1, details.length - 1)].text)), rows(details)));
  };
  return all.length === 0 ? empty('activity.none') : scroller('activity', h('ul.log', all.toReversed().map(entry)));
}
