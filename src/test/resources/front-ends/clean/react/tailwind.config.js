const steps = Object.fromEntries([2, 4, 6].map((step) => [step, `${step / 4}rem`]));

export default {
  theme: {
    colors: { ink: '#1f2933', paper: '#fffdf7' },
    spacing: steps,
    fontSize: { base: ['1rem', '1.5rem'], title: ['2rem', { lineHeight: '3rem' }] },
    fontWeight: { normal: '400', bold: '700' },
    fontFamily: { sans: ['sans-serif'] },
    extend: { colors: { leaf: { 700: '#0b5d3b' } } },
  },
};
