import js from '@eslint/js';

export default [
  js.configs.recommended,
  // tsc finds the undefined names.
  {rules: {'no-undef': 'off', 'eqeqeq': 'error', 'prefer-const': 'error'}},
];
