// The page's language, and how it spells numbers. A run's own wording arrives already translated.
const asked = new URLSearchParams(location.search).get('lang') ?? navigator.language;

export const language = /^zh(-(CN|SG|Hans.*))?$/i.test(asked) ? 'zh' : 'en';
const locale = language === 'zh' ? 'zh-CN' : 'en';
const phrases = await (await fetch(`locales/${language}.json`)).json();
const plurals = new Intl.PluralRules(locale);
const compact = new Intl.NumberFormat(locale, { notation: 'compact', maximumFractionDigits: 1 });
const clockTime = new Intl.DateTimeFormat(locale, { timeStyle: 'medium', hourCycle: 'h23' });
const dateTime = new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });

document.documentElement.lang = locale;

/** A phrase with its `{slots}` filled. With an `n`, the phrase for that plural form is preferred. */
export function say(key, values = {}) {
  const phrase = phrases[`${key}.${plurals.select(values.n)}`] ?? phrases[key] ?? key;
  return phrase.replace(/\{(\w+)}/g, (slot, name) => values[name]);
}

export const count = (number) => compact.format(number);
export const dollars = (amount) => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
export const clock = (millis) => clockTime.format(millis);
export const date = (millis) => dateTime.format(millis);

export function duration(seconds) {
  const whole = Math.floor(seconds);
  const parts = [['hours', Math.floor(whole / 3600)], ['minutes', Math.floor(whole / 60) % 60], ['seconds', whole % 60]];
  const told = (whole < 3600 ? parts.slice(1) : parts.slice(0, 2)).filter(([, n]) => n > 0);
  return whole < 10 ? say('seconds', { n: +seconds.toFixed(1) }) : told.map(([unit, n]) => say(unit, { n })).join(' ');
}
