// Paths are from the repository's root, where `npm run lint` starts ESLint.
const js = require('@eslint/js')
const globals = require('globals')

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['test/**/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['test/browser/*.js'], languageOptions: { globals: { document: 'readonly', location: 'readonly', getComputedStyle: 'readonly' } } },
  {
    files: ['internal/api/web/**/*.js'],
    languageOptions: { sourceType: 'module', globals: globals.browser },
    rules: { 'no-eval': 'error', 'no-implied-eval': 'error' }
  }
]
