// axe-core's violations, and a walk through the page with the Tab key.
({ all, visible, name, arrive, look, kind, oneOfEach, sighting }) => {
  const FOCUSABLE = 'a[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable], audio[controls], video[controls]';
  // These have stops of their own inside.
  const COMPOUND = 'iframe, audio, video, input[type*=date], input[type=time], input[type=month], input[type=week]';
  const HAS_A_CARET = 'textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=range], [type=file], [type=color], [type=image])';
  const MODAL = 'dialog[open], [aria-modal=true], [role=dialog], [role=alertdialog]';
  const focused = new Map();
  let last;
  let repeats = 0;
  let edges = 0;
  let escaped = false;
  let escaping = false;
  let trap;

  const tabbable = () => all(FOCUSABLE).filter((element) => element.tabIndex >= 0 && visible(element)
    && !element.matches(':disabled, [type=radio]') && !element.closest('[inert]'));

  function active() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element === document.body ? null : element;
  }

  /** What answers to a click, but not to the keyboard. A container that listens for its children is none. */
  const mouseOnly = () => all('body *').filter((element) => {
    if (!window.__setpoint.listensForClicks(element) && !element.matches('[role=button], [role=link]')) return false;
    const box = element.getBoundingClientRect();
    return visible(element) && !element.closest(`${FOCUSABLE}, label, [aria-hidden=true], [aria-disabled=true], [inert], [aria-activedescendant], [role=listbox]`)
      && !element.querySelector(FOCUSABLE) && box.width * box.height < innerWidth * innerHeight / 3
      && !Object.keys(element).some((key) => key.startsWith('__reactContainer'));
  });

  return {
    async violations() {
      arrive();
      const { violations } = await window.axe.run(document, {
        runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations'],
      });
      return violations.flatMap((violation) => violation.nodes.map((node) => ({
        rule: violation.id,
        message: `${violation.help}.`,
        selector: node.target.flat().join(' >>> '),
        lead: `${[...node.all, ...node.none, ...node.any.slice(0, 2)].map((check) => check.message.replace(/\.$/, '')).join('. ')}. ${violation.helpUrl.split('?')[0]}`,
      })));
    },

    begin() {
      active()?.blur();
    },

    /** Notes where the focus is, and returns the next key to press; none once the walk is over. */
    step() {
      const element = active();
      if (escaping) {
        escaping = false;
        return 'Tab';
      }
      // A walk may begin in the middle, so it goes once over the edge of the page.
      if (!element) return ++edges > 1 || tabbable().every((one) => focused.has(one)) ? '' : 'Tab';
      repeats = element === last ? repeats + 1 : 0;
      last = element;
      if (!focused.has(element)) {
        focused.set(element, look(element));
        trap = undefined;
        return 'Tab';
      }
      if (repeats > 0 && (element.matches('iframe') || (repeats < 10 && element.matches(COMPOUND)))) return 'Tab';
      if (edges > 0 || element.closest(MODAL) || tabbable().every((one) => focused.has(one))) return '';
      trap = element;
      // An editor may keep the Tab key, if Escape lets go of it.
      escaping = !escaped;
      escaped = true;
      return escaping ? 'Escape' : '';
    },

    walked() {
      active()?.blur();
      const unmarked = [...focused].filter(([element, withFocus]) => element.isConnected
        && !element.matches(`${HAS_A_CARET}, ${COMPOUND}`) && look(element) === withFocus).map(([element]) => element);
      return [
        ...(trap && edges === 0 ? [sighting('keyboard-trap', trap, `The keyboard focus is trapped at the ${name(trap)}: Tab never reaches the rest of the page.`,
          'Don\'t cancel the Tab key outside a modal dialog (WCAG 2.1.2).')] : []),
        ...oneOfEach(unmarked, kind).map((element) => sighting('focus-visible', element, `The ${name(element)} shows no sign of keyboard focus.`,
          'Give it an outline in :focus-visible, or stop removing the browser\'s own (WCAG 2.4.7).')),
        ...oneOfEach(mouseOnly(), kind).map((element) => sighting('keyboard-access', element, `The ${name(element)} can be clicked, but the keyboard can't reach it.`,
          'Make it a <button>, or an <a> with an href (WCAG 2.1.1).')),
      ];
    },

    end: () => focused.size,
  };
}
