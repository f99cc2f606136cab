// Times clicks on a page that can no longer reach its server.
({ all, visible, selector, kind, oneOfEach, centre }) => {
  const entries = [];
  const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
  let controls = [];
  let stored = {};
  let aimed = 0;

  return {
    /** Closes the ways out that intercepting requests leaves open, and counts the controls. */
    seal(most) {
      WebSocket.prototype.send = () => {};
      Worker.prototype.postMessage = () => {};
      navigator.sendBeacon = () => false;
      window.open = () => null;
      window.navigation?.addEventListener('navigate', (event) => event.preventDefault());
      addEventListener('submit', (event) => event.preventDefault(), true);
      addEventListener('click', (event) => event.target.closest?.('a') && event.preventDefault(), true);
      stored = { ...localStorage };
      observer.observe({ type: 'event', durationThreshold: 16 });
      observer.observe({ type: 'longtask' });
      const usable = all('button, [role=button], [role=tab], [role=switch], summary, input[type=checkbox], input[type=submit], input[type=button]')
        .filter((element) => visible(element) && !element.matches(':disabled'));
      controls = oneOfEach(usable, (element) => kind(element) + element.id + element.innerText).slice(0, most)
        .map((element) => ({ element, selector: selector(element) }));
      return controls.length;
    },

    aim(index) {
      const { element } = controls[index];
      const point = centre(element);
      aimed = performance.now();
      return element.contains(document.elementFromPoint(point.x, point.y)) ? point : {};
    },

    /** An event is reported only once its frame is on the screen, which can take long. A long task is reported at once. */
    async timing(index) {
      await window.__setpoint.frame();
      await window.__setpoint.frame();
      const since = [...entries, ...observer.takeRecords()].filter((entry) => entry.startTime >= aimed - 1);
      const events = since.filter((entry) => entry.interactionId);
      const task = Math.max(0, ...since.filter((entry) => entry.entryType === 'longtask').map((entry) => entry.duration));
      return {
        selector: controls[index].selector,
        millis: Math.round(Math.max(task, ...events.map((event) => event.duration))),
        script: Math.round(Math.max(task, events.reduce((sum, event) => sum + event.processingEnd - event.processingStart, 0))),
      };
    },

    /** A click may have logged out, and the next page needs the login. */
    restore() {
      localStorage.clear();
      Object.assign(localStorage, stored);
    },
  };
}
