// Run from the top of the checkout, so that it reaches tests/typescript too: tools/scripts/typescript.sh lint.
import globals from 'globals';
import typescript from 'typescript-eslint';

import shared from '../../../tools/preview/eslint.config.js';

export default [
  {ignores: ['**/dist/']},
  ...shared,
  ...typescript.configs.recommended.map((config) => ({...config, files: ['**/*.ts']})),
  {
    files: ['**/*.ts'],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', {argsIgnorePattern: '^_'}],
      'no-shadow': 'off',
      '@typescript-eslint/no-shadow': 'error',
    },
  },
  {files: ['**/src/*.ts'], rules: {'@typescript-eslint/explicit-module-boundary-types': 'error'}},
  {files: ['**/*.test.mjs'], languageOptions: {globals: globals.browser}},
];
