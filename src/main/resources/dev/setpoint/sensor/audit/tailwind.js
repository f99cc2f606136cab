// Prints the theme of the Tailwind configuration that is named, after the mark that follows it.
const [file, mark] = process.argv.slice(2);
const own = require('node:module').createRequire(file);
const installed = (name) => {
  try {
    return own(name);
  } catch {
    return undefined;
  }
};

(async () => {
  const load = installed('tailwindcss/loadConfig');
  const loaded = load ? load(file) : await import(require('node:url').pathToFileURL(file));
  const config = loaded.default ?? loaded;
  const theme = installed('tailwindcss/resolveConfig')?.(config).theme ?? config.theme ?? {};
  const tokens = {};
  for (const key of ['colors', 'textColor', 'backgroundColor', 'borderColor', 'spacing', 'padding', 'margin', 'gap',
    'fontSize', 'fontWeight', 'fontFamily', 'lineHeight']) {
    tokens[key] = { ...theme[key], ...theme.extend?.[key] };
  }
  // A size may come with its line height: ['1rem', '1.5rem'].
  for (const [name, size] of Object.entries(tokens.fontSize)) {
    if (Array.isArray(size) && typeof size[1] === 'string') tokens.fontSize[name] = [size[0], { lineHeight: size[1] }];
  }
  console.log(`\n${mark}${JSON.stringify(tokens)}`);
})().catch((error) => {
  console.error(String(error));
  process.exitCode = 1;
});
