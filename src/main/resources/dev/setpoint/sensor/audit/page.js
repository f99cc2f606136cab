// What every probe needs, and what is read once a page has settled.
() => {
  const LOOKS = ['color', 'backgroundColor', 'backgroundImage', 'backgroundPosition', 'backgroundSize', 'border', 'borderBottom',
    'borderLeft', 'borderTop', 'boxShadow', 'textShadow', 'textDecoration', 'fontWeight', 'opacity', 'filter', 'transform',
    'scale', 'translate', 'rotate', 'top', 'left', 'width', 'visibility', 'display', 'clipPath', 'fill', 'stroke'];
  const INDICATORS = '[aria-busy=true], [role=progressbar], progress, [class*=spin i], [class*=skeleton i], '
    + '[class*=load i], [class*=shimmer i], [class*=animate-pulse]';
  let marks;

  const all = (selector) => [...document.querySelectorAll(selector)];

  function visible(element) {
    const box = element.getBoundingClientRect();
    return box.width > 1 && box.height > 1 && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  }

  function selector(element) {
    if (!(element instanceof Element) || !element.isConnected) return 'html';
    const host = element.getRootNode().host;
    if (host) return selector(host);
    let path = '';
    for (let at = element; at; at = at.parentElement) {
      const classes = [...at.classList].filter((name) => /^[a-z][\w-]*$/i.test(name)).slice(0, 2);
      const id = at.getAttribute('id');
      let step = id ? `#${CSS.escape(id)}` : [CSS.escape(at.localName), ...classes].join('.');
      const siblings = [...(at.parentElement?.children ?? [])];
      if (siblings.filter((other) => other.matches(step)).length > 1) step += `:nth-child(${siblings.indexOf(at) + 1})`;
      path = path ? `${step} > ${path}` : step;
      if (all(path).length === 1) break;
    }
    return path;
  }

  /** Such as: the button "Save". */
  function name(element) {
    const words = (element.getAttribute('aria-label') || element.innerText || element.labels?.[0]?.innerText
      || element.getAttribute('placeholder') || '').trim().replace(/\s+/g, ' ').slice(0, 40);
    return `${element.localName === 'a' ? 'link' : element.localName}${words ? ` "${words}"` : ''}`;
  }

  /** Lets transitions and entrances arrive, so that styles are read as they end up. */
  function arrive() {
    for (const animation of document.getAnimations()) {
      if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    }
  }

  /** How an element and its surroundings are drawn. Two looks that are equal can't be told apart by eye. */
  function look(element) {
    arrive();
    const around = [element, element.parentElement, element.parentElement?.parentElement, element.nextElementSibling,
      ...(element.labels ?? []), ...[...element.querySelectorAll('*')].slice(0, 4)];
    return around.filter(Boolean).flatMap((part) => [null, '::before', '::after'].map((pseudo) => {
      const style = getComputedStyle(part, pseudo);
      if (pseudo && style.content === 'none') return '';
      const outlined = style.outlineStyle === 'auto'
        || (style.outlineStyle !== 'none' && parseFloat(style.outlineWidth) > 0 && !/, 0\)$/.test(style.outlineColor));
      return LOOKS.map((property) => style[property]).join() + (outlined ? style.outline : '');
    })).join('|');
  }

  /** Elements of one kind share their styles and their faults. */
  const kind = (element) => [element.localName, element.getAttribute('type'), element.getAttribute('class') || element.id
    || element.parentElement?.getAttribute('class')].join();

  const oneOfEach = (elements, key) => elements.filter(function (element) {
    return !this.has(key(element)) && this.add(key(element));
  }, new Set());

  function entries(type) {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type, buffered: true });
    const found = observer.takeRecords();
    observer.disconnect();
    return found;
  }

  /** Layout shift is that of the worst burst: shifts under a second apart, for at most five seconds. */
  function shift() {
    let worst = { score: 0, shifts: [] };
    let burst = worst;
    for (const entry of entries('layout-shift')) {
      const goesOn = burst.shifts.length > 0 && entry.startTime - burst.shifts.at(-1).startTime < 1000
        && entry.startTime - burst.shifts[0].startTime < 5000;
      burst = { score: (goesOn ? burst.score : 0) + entry.value, shifts: [...(goesOn ? burst.shifts : []), entry] };
      if (burst.score > worst.score) worst = burst;
    }
    const largest = worst.shifts.sort((a, b) => b.value - a.value)[0];
    return { score: worst.score, selector: selector(largest?.sources[0]?.node) };
  }

  return {
    all, visible, selector, name, arrive, look, kind, oneOfEach,

    sighting: (rule, element, message, lead) => ({ rule, message, selector: selector(element), lead }),

    /** The middle of an element, once it is in view. */
    centre(element) {
      element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
      const box = element.getBoundingClientRect();
      return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    },

    async vitals() {
      // A paint is reported only once it has reached the screen.
      for (let frames = 0; frames < 20 && entries('largest-contentful-paint').length === 0; frames++) await window.__setpoint.frame();
      const paint = entries('largest-contentful-paint').at(-1);
      return { paint: paint ? { millis: Math.round(paint.startTime), selector: selector(paint.element) } : {}, shift: shift() };
    },

    view: () => ({
      lines: (document.body?.innerText ?? '').split('\n').map((line) => line.trim()).filter(Boolean),
      indicators: all(INDICATORS).filter((element) => element.checkVisibility()).length
        + document.getAnimations().filter((animation) => animation.effect?.getTiming().iterations === Infinity).length,
      alerts: all('[role=alert]').filter((element) => visible(element) && element.innerText.trim()).length,
    }),

    mark(selectors) {
      marks = new CSSStyleSheet();
      const rules = selectors.filter((one) => one !== 'html' && one !== 'body')
        .map((one) => `${one} { outline: 3px solid #f0f !important; outline-offset: -1px !important }`);
      marks.replaceSync(rules.join('\n'));
      document.adoptedStyleSheets.push(marks);
      scrollTo({ top: 0, left: 0, behavior: 'instant' });
      arrive();
    },

    unmark() {
      marks.replaceSync('');
    },
  };
}
