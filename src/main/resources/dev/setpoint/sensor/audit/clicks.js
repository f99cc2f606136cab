// Times clicks on a page that can no longer reach its server.
({ all, visible, selector, kind, oneOfEach, centre }) => {
  const events = [];
  const observer = new PerformanceObserver((list) => events.push(...list.getEntries()));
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

    async timing(index) {
      const handled = performance.now();
      const own = () => {
        events.push(...observer.takeRecords());
        return events.filter((event) => event.interactionId && event.startTime >= aimed - 1);
      };
      // An event is reported after the next paint, and only if it took 16 ms or more.
      for (let frames = handled - aimed > 100 ? 20 : 2; frames > 0 && !own().some((event) => event.name === 'click'); frames--) {
        await window.__setpoint.frame();
      }
      const timed = own();
      return {
        selector: controls[index].selector,
        millis: Math.max(0, ...timed.map((event) => event.duration)),
        script: Math.round(timed.reduce((sum, event) => sum + event.processingEnd - event.processingStart, 0)),
      };
    },

    /** A click may have logged out, and the next page needs the login. */
    restore() {
      localStorage.clear();
      Object.assign(localStorage, stored);
    },
  };
}
