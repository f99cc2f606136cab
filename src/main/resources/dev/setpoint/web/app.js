// Starts the page, and hands each panel's data to what draws it.
import { showDeviation } from './chart.js';
import { showControls } from './controls.js';
import { byId, fill, h } from './dom.js';
import { activity, criteria, reviews, screenshots, tests } from './evidence.js';
import { units } from './graph.js';
import { gauges, head, meters, phases, runs, standing } from './overview.js';
import { ask, listen, page, run } from './server.js';
import { turns } from './turns.js';
import { language, say } from './words.js';

const data = {};

/** Each panel's element, what draws it, and the data from which it does. */
const PANELS = [
  ['runs', runs, 'runs'],
  ['head', head, 'head'],
  ['phases', phases, 'phases', 'head'],
  ['standing', standing, 'head', 'steps'],
  ['meters', meters, 'meters'],
  ['gauges', gauges, 'gauges'],
  ['units', units, 'units'],
  ['tests', tests, 'tests'],
  ['criteria', criteria, 'criteria'],
  ['turns', turns, 'turns', 'head'],
  ['reviews', reviews, 'reviews'],
  ['screenshots', screenshots, 'screenshots'],
  ['activity', activity, 'activity'],
];

function notice(tone, ...content) {
  byId('notice').className = `notice ${tone}`;
  fill(byId('notice'), content);
}

function show(panels) {
  // A stream starts with everything, whatever the page has already.
  const news = Object.fromEntries(Object.entries(panels).filter(([name, panel]) => JSON.stringify(panel) !== JSON.stringify(data[name])));
  Object.assign(data, news);
  if (!run && data.runs.length > 0) return location.replace(page({ run: data.runs[0].id }));
  if (!run) notice('none', say('runs.none'), ' ', h('code', 'setpoint demo'));
  else notice('red', data.trouble);
  byId('page').hidden = !data.head || Boolean(data.trouble);
  for (const [id, draw, ...sources] of PANELS) {
    if (sources.some((source) => source in news)) fill(byId(id), draw(...sources.map((source) => data[source])));
  }
  if (news.head) {
    document.title = `${say(`state.${news.head.state}`)} · ${news.head.goal.slice(0, 80)}`;
    showControls(news.head);
  }
  if (news.deviation) showDeviation(news.deviation);
}

function switchTheme() {
  const dark = (document.documentElement.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark';
  localStorage.theme = document.documentElement.dataset.theme = dark ? 'light' : 'dark';
  if (data.deviation) showDeviation(data.deviation);
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
document.querySelectorAll('[data-say]').forEach((element) => element.append(say(element.dataset.say)));
document.querySelectorAll('[data-label]').forEach((element) => element.setAttribute('aria-label', say(element.dataset.label)));
Object.assign(byId('language'), language === 'zh'
  ? { textContent: 'EN', lang: 'en', href: page({ lang: 'en' }) }
  : { textContent: '中文', lang: 'zh-CN', href: page({ lang: 'zh' }) });
byId('theme').addEventListener('click', switchTheme);
byId('menu').addEventListener('click', ({ target }) => { target.ariaExpanded = target.ariaExpanded !== 'true'; });
ask('panels').then((panels) => {
  show(panels);
  listen(show, () => notice('yellow', say('closed')));
}, () => notice('red', say('closed'), ' ', h('a', { href: location.href }, say('retry'))));
