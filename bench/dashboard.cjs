// The browser's part of dashboard.py. The address comes on standard input, where no other process can see it.
const fs = require('node:fs');

const [playwright, executablePath, journal] = process.argv.slice(2);
const EVENTS = 20;

(async () => {
  const browser = await require(playwright).chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  /** Resolves with the time of the first frame that shows the text in that place. */
  const shown = (selector, text) => page.evaluate(([where, what]) => new Promise((resolve) => {
    const look = () => (document.querySelector(where)?.textContent.includes(what) ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  }), [selector, text]);

  const began = Date.now();
  await page.goto(fs.readFileSync(0, 'utf8'));
  const opened = (await shown('#point', 'Δ') - began) / 1000;

  const delays = [];
  for (let number = 0; number < EVENTS; number++) {
    const step = `bench/${number}`;
    const seen = shown('#point', step);
    await page.waitForTimeout(100 + 7 * number);
    const signal = { step, phase: 'execution', expected: 'a', observed: 'b', deviation: { delta: 0.5, category: 'functional', band: 'yellow' }, correction: 'none', learned: '' };
    const written = Date.now();
    fs.appendFileSync(journal, `${JSON.stringify({ type: 'noted', at: written + 1e8, key: `${step}/signal`, kind: 'control', value: { signal, measured: true } })}\n`);
    delays.push((await seen - written) / 1000);
  }
  console.log(JSON.stringify({ opened, delays }));
  await browser.close();
})();
