// Computed colours, spacing and type against the design tokens.
({ all, sighting }) => {
  const DEFAULT_SPACING = [4, 8, 12, 16, 24, 32];
  const FEWEST_VARIABLES = 3;
  const MOST_ELEMENTS = 5000;
  const WEIGHTS = { thin: 100, extralight: 200, light: 300, normal: 400, regular: 400, medium: 500, semibold: 600, bold: 700, extrabold: 800, black: 900 };
  const SIDES = ['top', 'right', 'bottom', 'left'];
  // A token that is no colour is known by its type or its name. The first match decides.
  const NAMES = {
    other: /letter.?spacing|tracking|radius|shadow|breakpoint|duration/i,
    leading: /line.?height|leading/i,
    weight: /weight/i,
    size: /font.*size|size.*font|(text|typ(e|ography)).*(size|scale)|--(text|fs)-/i,
    family: /famil|typeface|--font-|\bfonts?\./i,
    space: /spac(e|ing)|\bgap|gutter|padding|margin|inset/i,
  };
  const KINDS = {
    color: { rule: 'token-color', noun: 'colour', properties: ['color', 'background-color', ...SIDES.map((side) => `border-${side}-color`)] },
    space: { rule: 'token-spacing', noun: 'spacing', properties: [...SIDES.flatMap((side) => [`margin-${side}`, `padding-${side}`]), 'row-gap', 'column-gap'] },
    size: { rule: 'token-font-size', noun: 'font size', properties: ['font-size'] },
    weight: { rule: 'token-font-weight', noun: 'font weight', properties: ['font-weight'] },
    leading: { rule: 'token-line-height', noun: 'line height', properties: ['line-height'] },
    family: { rule: 'token-font-family', noun: 'font family', properties: ['font-family'] },
  };
  const INHERITED = /^(color|font-|line-height)/;
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const inks = new Map();
  const reported = new Set();
  const gauge = document.createElement('setpoint-gauge');
  let written = {};

  /** Red, green and blue, whatever the colour's space and opacity. */
  function ink(colour) {
    if (!inks.has(colour)) {
      pen.fillStyle = `rgb(from ${colour} r g b / 1)`;
      pen.fillRect(0, 0, 1, 1);
      inks.set(colour, [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
    }
    return inks.get(colour);
  }

  const firstFamily = (families) => families.split(',')[0].trim().replace(/["']/g, '').toLowerCase();

  function computed(property, value) {
    gauge.style.cssText = 'display: none';
    gauge.style.setProperty(property, value);
    return gauge.style.getPropertyValue(property) && getComputedStyle(gauge).getPropertyValue(property);
  }

  function classify({ name, type, value }) {
    const plain = value.includes('var(') ? computed('--value', value.replace('<alpha-value>', '1')) : value.replace('<alpha-value>', '1');
    const colour = [plain, ...(/^[\d.]+(deg)? [\d.]+% [\d.]+%$/.test(plain) ? [`hsl(${plain})`] : []), ...(/^\d+,? \d+,? \d+$/.test(plain) ? [`rgb(${plain})`] : [])]
      .find((candidate) => CSS.supports('color', candidate) && !/^(inherit|initial|unset|currentcolor|transparent)$/i.test(candidate));
    let kind = Object.keys(NAMES).find((one) => NAMES[one].test(`${type} ${name}`));
    if (colour && kind !== 'weight') return { kind: 'color', name, value: colour };
    if (kind === 'family' && /^[\d.]|^c(alc|lamp)\(/.test(plain)) kind = /^\d00$/.test(plain) ? 'weight' : 'size';
    return { kind: plain ? kind : undefined, name, value: plain };
  }

  /** What a token comes to at this width. */
  function resolve(kind, value) {
    if (kind === 'color') return ink(computed('color', value));
    if (kind === 'family') return firstFamily(value);
    if (kind === 'weight') return WEIGHTS[value.toLowerCase().replace(/[- ]/, '')] ?? parseFloat(value);
    if (kind === 'leading' && /(%|\dem)$/.test(value)) return parseFloat(value) / (value.endsWith('%') ? 100 : 1);
    if (Number.isFinite(Number(value))) return Number(value);
    return kind === 'leading' && !/px|rem/.test(value) ? parseFloat(computed('flex-grow', value)) : Math.abs(parseFloat(computed('margin-left', value)));
  }

  /** What an element has, in the same terms; nothing if that isn't a choice among tokens, as `auto` isn't. */
  function used(element, kind, property, style, typed) {
    const value = style.getPropertyValue(property);
    if (kind === 'color') {
      const border = property.startsWith('border');
      const unseen = /(, |\/ )0\)$/.test(value) && !value.startsWith('rgb(');
      return unseen || (border && (parseFloat(style.getPropertyValue(property.replace('color', 'width'))) === 0 || value === style.color)) ? undefined : ink(value);
    }
    if (kind === 'family') return firstFamily(value);
    // Style resets restate the browser's own sizes for these.
    if (kind === 'size' && element.matches('small, sub, sup')) return undefined;
    if (kind !== 'space') return parseFloat(value) || undefined;
    const length = typed.get(property);
    // A single pixel makes up for a border.
    return length.unit === 'px' && Math.abs(length.value) > 1 ? Math.abs(length.value) : undefined;
  }

  function distance(kind, value, token, style) {
    if (kind === 'color') return Math.max(...value.map((channel, index) => Math.abs(channel - token.value[index]))) / 4;
    if (kind === 'family') return value === token.value ? 0 : 1;
    // Tailwind's one spacing variable stands for all its multiples.
    if (token.name === '--spacing' && token.value <= 4) return Math.abs(value - Math.round(value / token.value * 2) * token.value / 2);
    return Math.abs(value - token.value * (kind === 'leading' && token.value < 4 ? parseFloat(style.fontSize) : 1));
  }

  /** Whether the page's own styles chose this value here, and not an ancestor's or the browser's. */
  function chosen(element, property, style) {
    const value = style.getPropertyValue(property);
    const read = (one) => String(one.computedStyleMap().get(property));
    if (INHERITED.test(property) && element.parentElement && read(element.parentElement) === read(element)) return false;
    const inline = element.getAttribute('style');
    element.style.setProperty('transition', 'none', 'important');
    element.style.setProperty(property, 'revert', 'important');
    const otherwise = style.getPropertyValue(property);
    element.style.cssText = `${inline ?? ''}; transition: none !important`;
    style.getPropertyValue(property);
    element.style.cssText = inline ?? '';
    if (inline === null) element.removeAttribute('style');
    return otherwise !== value;
  }

  const show = (kind, value) => (kind === 'color' ? `#${value.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`
    : kind === 'family' || kind === 'weight' || value < 4 && kind === 'leading' ? String(value) : `${+value.toFixed(2)}px`);

  function gauging(work) {
    document.documentElement.append(gauge);
    try {
      return work();
    } finally {
      gauge.remove();
    }
  }

  return {
    /** Takes the project's tokens, or else the page's CSS variables, and says which. */
    adopt: ({ sources, tokens }) => gauging(() => {
      const variables = [...document.documentElement.computedStyleMap()].filter(([name]) => name.startsWith('--') && !name.startsWith('--tw-'))
        .map(([name, value]) => ({ name, type: '', value: String(value).trim() }));
      // Tailwind 4 keeps its default theme in the page alone.
      const own = sources.length === 0 || sources.some((file) => file.endsWith('.css')) ? variables : [];
      const known = [...tokens, ...own].map(classify);
      written = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, known.filter((token) => token.kind === kind)])
        .filter(([, some]) => some.length >= (sources.length === 0 ? FEWEST_VARIABLES : 1)
          || (some.some((token) => token.name === '--spacing' && parseFloat(token.value) < 1))));
      if (Object.keys(written).length === 0) return 'No design tokens were found, so colours, spacing and type were not judged.';
      if (sources.length > 0) written.space ??= DEFAULT_SPACING.map((pixels) => ({ name: 'the default scale', value: `${pixels}px` }));
      return `Tokens of ${sources.slice(0, 3).join(', ') || 'the page\'s CSS variables'}${sources.length > 3 ? ' and more' : ''}: ${Object.keys(written).map((kind) => KINDS[kind].noun).join(', ')}.`;
    }),

    /** Each value that is no token, once for the page. */
    strays() {
      const scales = gauging(() => Object.entries(written).map(([kind, tokens]) => [kind,
        tokens.map(({ name, value }) => ({ name, value: resolve(kind, value) })).filter(({ value }) => !Number.isNaN(value))]))
        .filter(([, scale]) => scale.length > 0);
      const fitting = new Set();
      const found = [];
      for (const element of scales.length === 0 ? [] : all('html, body, body *').slice(0, MOST_ELEMENTS)) {
        if (!(element instanceof HTMLElement) || !element.checkVisibility()) continue;
        const style = getComputedStyle(element);
        const typed = element.computedStyleMap();
        for (const [kind, scale] of scales) {
          for (const property of KINDS[kind].properties) {
            const value = used(element, kind, property, style, typed);
            const key = `${kind} ${kind === 'leading' ? typed.get(property) : value}`;
            if (value === undefined || reported.has(key) || fitting.has(key + style.fontSize)) continue;
            const away = (token) => distance(kind, value, token, style);
            const nearest = scale.reduce((best, token) => (away(token) < away(best) ? token : best));
            if (away(nearest) < 0.3) {
              fitting.add(key + style.fontSize);
            } else if (chosen(element, property, style)) {
              reported.add(key);
              found.push(sighting(KINDS[kind].rule, element, `The ${KINDS[kind].noun} ${show(kind, value)} is not a design token.`,
                `Set ${property} from a token, here and wherever else this value is used. The nearest is ${nearest.name} (${show(kind, nearest.value)}).`));
            }
          }
        }
      }
      return found;
    },
  };
}
