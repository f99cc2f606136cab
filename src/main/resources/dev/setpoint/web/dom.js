// Building elements. Text only ever becomes a text node, and the page's policy refuses every way of parsing markup.
import { say } from './words.js';

const SVG = 'http://www.w3.org/2000/svg';
/** Control characters, and those that reorder text, with which a changed test could read as the old one. */
const UNSEEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const MARKS = { passed: '✓', failed: '✗', flaky: '~', skipped: '–', 'not-run': '–', none: '·', green: '✓', yellow: '!', red: '✗' };

export const byId = (id) => document.getElementById(id);

/** `h('li.turn', { title }, child, 'text')`. What is null or false is left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  const element = ['svg', 'path'].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag || 'div');
  element.classList.add(...classes.filter(Boolean));
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.entries(value).forEach(([property, to]) => element.style.setProperty(property, to));
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...present(content));
  return element;
}

const present = (content) => content.flat(Infinity).filter((child) => child != null && child !== false && child !== '')
  .map((child) => (typeof child === 'string' ? child.replace(UNSEEN, '\ufffd') : child));

/** Replaces an element's content. What has a `data-key` keeps its focus, its scroll position and whether it is open. */
export function fill(parent, ...content) {
  const keyed = () => [...parent.querySelectorAll('[data-key]')];
  const before = new Map(keyed().map((old) => [old.dataset.key,
    { focused: old === document.activeElement || old.firstChild === document.activeElement, open: old.open, top: old.scrollTop, left: old.scrollLeft }]));
  parent.replaceChildren(...present(content));
  for (const element of keyed().filter((one) => before.has(one.dataset.key))) {
    const { focused, open, top, left } = before.get(element.dataset.key);
    if (open !== undefined) element.open = open;
    if (top || left) element.scrollTo(left, top);
    if (focused) (open === undefined ? element : element.firstChild).focus({ preventScroll: true });
  }
}

/** What stands in backticks is set as code. */
export const prose = (text) => text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h('code', part) : part));

/** A result or a band, told by its sign as well as its colour. */
export function mark(status) {
  const name = (status ?? 'none').replace('_', '-');
  return h(`span.mark.${name}`, { role: 'img', 'aria-label': say(`mark.${name}`), title: say(`mark.${name}`) }, MARKS[name]);
}

export const empty = (key) => h('p.empty', say(key));

/** A box that scrolls by itself, also from the keyboard. */
export const scroller = (key, ...content) => h('.scroller', { tabindex: 0, role: 'group', 'aria-label': say(`${key}.title`), 'data-key': key }, content);

export const rows = (list) => h('dl.rows', list.map(({ label, text }) => [h('dt', label), h('dd', prose(text))]));
