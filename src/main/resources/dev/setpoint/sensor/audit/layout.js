// Whether a page fits its width, and whether its controls answer to the pointer and the keyboard.
({ all, visible, name, arrive, look, kind, oneOfEach, sighting, centre }) => {
  const BUTTONS = 'button, [role=button], input[type=submit], input[type=button], input[type=reset]';
  const CHOSEN = '[aria-pressed=true], [aria-selected=true], [aria-current]';
  const MOST_CONTROLS = 20;
  let controls = [];

  function clipped(element) {
    for (let at = element; at && at !== document.body; at = at.parentElement) {
      const style = getComputedStyle(at);
      if (style.position === 'fixed' || (at !== element && style.overflowX !== 'visible')) return true;
    }
    return false;
  }

  /** The browser draws the states of a button that nobody has restyled, and a link in text needs none. */
  function drawnByThePage(element) {
    const style = getComputedStyle(element);
    return element.matches(BUTTONS)
      ? !(style.appearance === 'auto' && style.borderTopStyle === 'outset' && style.backgroundColor === 'rgb(239, 239, 239)')
      : element.matches('a') && style.backgroundColor !== 'rgba(0, 0, 0, 0)';
  }

  return {
    overflow() {
      arrive();
      const width = document.documentElement.clientWidth;
      const excess = document.scrollingElement.scrollWidth - width;
      if (excess <= 1) return [];
      const shown = all('body, body *').filter((element) => element.checkVisibility());
      const beyond = (element) => {
        const box = element.getBoundingClientRect();
        return box.right + scrollX > width + 1 || (getComputedStyle(document.body).direction === 'rtl' && box.left + scrollX < -1);
      };
      const culprit = shown.find((element) => beyond(element) && !clipped(element))
        ?? shown.findLast((element) => element.scrollWidth > element.clientWidth + 1 && !clipped(element)) ?? document.body;
      return [sighting(`overflow-${innerWidth}`, culprit, `At ${innerWidth} px the page overflows sideways by ${excess} px.`,
        'This element sticks out. Use max-width for a fixed width, let it wrap, or let it scroll by itself.')];
    },

    /** Picks one control of each kind, and says whether the page draws any of them itself. */
    controls() {
      document.activeElement?.blur();
      const usable = all(`${BUTTONS}, a[href], input, select, textarea`).filter((element) => visible(element)
        && !element.matches(':disabled, [aria-disabled=true]') && !element.closest('[inert]'));
      controls = oneOfEach(usable, (element) => kind(element) + element.matches(CHOSEN)).slice(0, MOST_CONTROLS).map((element) => {
        const control = { element, drawn: drawnByThePage(element), rest: look(element) };
        element.focus({ focusVisible: true, preventScroll: true });
        control.focus = document.activeElement === element ? look(element) : undefined;
        element.blur();
        // What is already chosen has nothing to offer the pointer.
        control.drawn &&= !element.matches(CHOSEN);
        if (control.drawn) element.setAttribute('data-setpoint-control', '');
        return control;
      });
      return controls.some((control) => control.drawn);
    },

    observe(state) {
      for (const control of controls) control[state] = control.drawn ? look(control.element) : undefined;
    },

    unmoved: () => controls.flatMap((control, index) => (control.hover === control.rest ? [index] : [])),

    approach: (index) => centre(controls[index].element),

    async pointedAt(index) {
      await window.__setpoint.frame();
      controls[index].pointed = look(controls[index].element) !== controls[index].rest;
    },

    unresponsive: () => controls.flatMap(({ element, drawn, rest, focus, hover, active, pointed }) => {
      element.removeAttribute('data-setpoint-control');
      const lacks = { hover: hover === rest && !pointed, focus: focus === rest, active: drawn && active === hover };
      return Object.keys(lacks).filter((state) => lacks[state]).map((state) => sighting(`${state}-feedback`, element,
        `The ${name(element)} gives no ${state} feedback.`,
        `Change its colour, outline or shadow in :${state === 'focus' ? 'focus-visible' : state}.`));
    }),
  };
}
