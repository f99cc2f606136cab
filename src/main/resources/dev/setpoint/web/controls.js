// What a person can tell the run. The text box is never redrawn, so no event takes away what is being typed.
import { byId, fill, h } from './dom.js';
import { ask, page, run } from './server.js';
import { say } from './words.js';

const NEED_WORDS = ['answer', 'steer'];
const box = byId('words');
let onEnter = () => {};
let busy = false;

function tell(tone, text) {
  byId('receipt').className = `receipt ${tone}`;
  byId('receipt').textContent = text;
}

/** `step` is the question on the page at this moment. */
async function act(verb, step = '') {
  const worded = NEED_WORDS.includes(verb) || verb === 'reject';
  if (busy) return;
  if (NEED_WORDS.includes(verb) && !box.value.trim()) return box.focus();
  busy = true;
  tell('none', say('sending'));
  try {
    const receipt = await ask('action', '', { verb, step, text: worded ? box.value : '' });
    if (worded) box.value = '';
    tell('none', receipt.message);
    if (receipt.run !== run) location.assign(page({ run: receipt.run }));
  } catch (refusal) {
    tell('red', refusal.message);
  } finally {
    busy = false;
  }
}

export const cancelButton = () => h('button.button.danger',
  { type: 'button', 'data-key': 'cancel', onclick: () => confirm(say('cancel.sure')) && act('cancel') }, say('verb.cancel'));

export function showControls({ state, approval, question, resumable, successor }) {
  const button = (verb, step, primary) => h(`button.button.${primary ? 'primary' : ''}`,
    { type: 'button', 'data-key': verb, onclick: () => act(verb, step) }, say(`verb.${verb}`));
  const purpose = question ? 'answer' : approval ? 'reject' : state === 'converged' ? 'more' : 'steer';
  box.placeholder = box.ariaLabel = say(`hint.${purpose}`);
  // Enter never approves or rejects.
  onEnter = () => (question ? act('answer', question.step) : approval || act('steer'));
  byId('say').hidden = Boolean(successor);
  fill(byId('verbs'),
    question && button('answer', question.step, true),
    approval && [button('approve', approval.step, !question), button('reject', approval.step)],
    !question && button('steer', '', false),
    resumable && button('resume', '', !question && !approval));
}

byId('say').addEventListener('submit', (event) => {
  event.preventDefault();
  onEnter();
});

document.addEventListener('keydown', (event) => {
  if (event.key === '/' && event.target !== box && !byId('sheet').open) {
    event.preventDefault();
    box.focus();
  }
});
