// Runs before each page's own scripts, and tells when the page has come to rest.
(() => {
  const QUIET = 100;
  const LONGEST_TIMER = 1500;
  const DEEPEST_TIMER = 3;
  const later = window.setTimeout.bind(window);
  const cancel = window.clearTimeout.bind(window);
  const timers = new Set();
  const clickable = new WeakSet();
  let changed = performance.now();
  let depth = 0;
  let painted = false;

  new MutationObserver(() => (changed = performance.now()))
    .observe(document, { childList: true, characterData: true, subtree: true });

  new PerformanceObserver(() => {
    painted = true;
    changed = performance.now();
  }).observe({ type: 'paint', buffered: true });

  // A short timer is often the rest of the page. One that sets itself again and again is a clock.
  window.setTimeout = (action, delay, ...rest) => {
    if (typeof action !== 'function') return later(action, delay, ...rest);
    const level = depth + 1;
    const id = later(() => {
      if (timers.delete(id)) changed = performance.now();
      depth = level;
      try {
        action.apply(window, rest);
      } finally {
        // After the promises that it resolved.
        later(() => (depth = 0));
      }
    }, delay);
    if (!(delay > LONGEST_TIMER) && level <= DEEPEST_TIMER && performance.now() < 5000) timers.add(id);
    return id;
  };
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    cancel(id);
  };

  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === 'click' && this instanceof Element) clickable.add(this);
    return listen.call(this ?? window, type, ...rest);
  };

  const frame = () => new Promise((done) => {
    requestAnimationFrame(() => later(done));
    later(done, 500);
  });

  Object.defineProperty(window, '__setpoint', {
    value: {
      frame,
      listensForClicks: (element) => clickable.has(element) || !!element.onclick,
      async busy() {
        // A framework renders, and runs its effects, in the frames after it is asked to.
        await frame();
        await frame();
        if (document.readyState !== 'complete') return 'it had not finished loading';
        if (!painted && performance.now() < 3000 && document.body?.innerText.trim()) return 'it had not been painted';
        if (performance.now() - changed < QUIET) return 'its content was still changing';
        if (timers.size > 0) return 'its timers were still running';
        return '';
      },
    },
  });
})();
