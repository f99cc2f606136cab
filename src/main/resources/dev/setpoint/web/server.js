// Talking to the server. Every address is relative, which is how the token goes with it.
import { language, say } from './words.js';

export const run = new URLSearchParams(location.search).get('run') ?? '';

export const address = (route, key) => `${route}?${new URLSearchParams({ run, lang: language, ...(key && { key }) })}`;

/** This page, with other values in its query. */
export const page = (values) => `?${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...values })}`;

/** The answer's JSON. Throws, in words for the reader, if there is none. */
export async function ask(route, key, body) {
  const response = await fetch(address(route, key), body && { method: 'POST', body: JSON.stringify(body) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) throw new Error(answer?.message ?? say('closed'));
  return answer;
}

/** A browser gives a server six connections, so a tab that is hidden lets go of its own. */
export function listen(onPanels, onLost) {
  let stream;
  const follow = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(address('events'));
    stream.onmessage = (event) => onPanels(JSON.parse(event.data));
    stream.onerror = onLost;
  };
  document.addEventListener('visibilitychange', follow);
  follow();
}
