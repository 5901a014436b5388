// Run from the top of the checkout, so that it reaches tests/preview too: tools/scripts/preview.sh lint.
import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'createContextualFragment'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', {code: 120}],
      'max-lines-per-function': ['error', {max: 90}],
      'no-restricted-properties': [
        'error',
        ...markupSinks.map((property) => ({property, message: 'Text from the data must stay text: use dom.js.'})),
      ],
      'no-shadow': 'error',
      'no-unused-vars': ['error', {argsIgnorePattern: '^_'}],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {files: ['**/page/*.js'], languageOptions: {globals: globals.browser}},
  {files: ['**/*.mjs'], languageOptions: {globals: globals.node}},
];
