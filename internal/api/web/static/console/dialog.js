// Asks before anything is done, and says what came of it.

/** @import { Child } from '../dom.js' */

import { el, set } from '../dom.js'
import { capitalise } from '../format.js'
import { notePlace } from '../place.js'
import { reload } from '../router.js'

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child[]} body What will happen, and any fields.
 * @property {string} verb On the button that goes ahead.
 * @property {boolean} [grave] It does harm that cannot be taken back at once.
 * @property {(form: FormData) => Promise<string | Question>} act Returns what was done, in words, or a further question.
 */

const doneFor = 8000
const done = /** @type {HTMLElement} */ (document.querySelector('.done'))
let doneTimer = 0

/** @param {string} words */
function tell (words) {
  done.textContent = words
  clearTimeout(doneTimer)
  doneTimer = setTimeout(() => { done.textContent = '' }, doneFor)
}

/**
 * A message may start with the name of a player or a file, which keeps its letters.
 * @param {string} message
 */
const sentence = message => (/^(the|an?|no|nothing|this|that|there|only|give) /.test(message) ? capitalise(message) : message) + (/[.?!]$/.test(message) ? '' : '.')

/** @param {Error & {status?: number}} error */
function refusalOf ({ message, status }) {
  // The browser drops the cookie of a sign-in that has expired, so the api cannot tell that it had one.
  if (status === 401) return 'You are no longer signed in. Open a new link from /console in another tab, and try again here.'
  return sentence(message) + (status === 0 ? ' It may have been done all the same.' : '')
}

/**
 * The dialog is outside the view, so what is typed outlasts a redraw. A refusal leaves it open.
 * @param {Question} question
 */
export function ask ({ title, body, verb, grave, act }) {
  const cancel = set(el('button.button.quiet', 'Cancel'), { type: 'button' })
  const confirm = el(grave ? 'button.button.grave' : 'button.button', verb)
  const refusal = set(el('p.refusal'), { role: 'alert' })
  const form = /** @type {HTMLFormElement} */ (el('form', el('h2', title), body, refusal, el('div.actions', cancel, confirm)))
  const dialog = /** @type {HTMLDialogElement} */ (set(el('dialog', form), { 'aria-label': title }))
  const place = notePlace()

  const close = () => {
    dialog.close()
    dialog.remove()
    if (document.activeElement === document.body) place.focus() // The view was redrawn meanwhile.
  }
  cancel.addEventListener('click', () => form.ariaBusy || close())
  dialog.addEventListener('cancel', event => { // It is too late to cancel what has been sent.
    if (event.target !== dialog) return // A file chooser's.
    event.preventDefault()
    if (!form.ariaBusy) close()
  })
  form.addEventListener('submit', async event => {
    event.preventDefault()
    if (form.ariaBusy) return
    form.ariaBusy = 'true'
    refusal.textContent = ''
    try {
      const outcome = await act(new FormData(form))
      close()
      if (typeof outcome !== 'string') return ask(outcome)
      tell(outcome)
      reload()
    } catch (error) {
      const failure = /** @type {Error & {status?: number}} */ (error)
      refusal.textContent = refusalOf(failure)
      if (dialog.open) refusal.scrollIntoView({ block: 'nearest' })
      else tell(refusal.textContent)
      if (failure.status === 401 || failure.status === 403) reload()
    }
    form.ariaBusy = null
  })
  tell('')
  document.body.append(dialog)
  dialog.showModal()
}

/**
 * A button that asks a question.
 * @param {string} words
 * @param {string} subject What it acts on, for those who hear the page.
 * @param {() => Question} question
 */
export function asking (words, subject, question) {
  const button = set(el('button.button.quiet.small', words), { 'aria-label': `${words} ${subject}`.trim() })
  button.addEventListener('click', () => ask(question()))
  return button
}

/**
 * @param {string} label
 * @param {Element} control
 * @param {string} [hint]
 */
const labelled = (label, control, hint) => el('label.field', el('span', label), control, hint && el('span.muted.small', hint))

/**
 * @param {string} label
 * @param {Record<string, string | number>} attributes Of the input, its name among them.
 * @param {string} [hint]
 */
export const field = (label, attributes, hint) => labelled(label, set(el('input'), { autocomplete: 'off', ...attributes }), hint)

/**
 * @param {string} label
 * @param {string} name
 * @param {[string, string][]} options Each value, and its words.
 */
export const menu = (label, name, options) =>
  labelled(label, set(el('select', options.map(([value, words]) => set(el('option', words), { value }))), { name, required: '' }))

/**
 * @param {string} label
 * @param {boolean} [required]
 * @param {string} [hint]
 */
export const reasonField = (label, required = false, hint) => field(label, { name: 'reason', maxlength: 256, ...required && { required: '' } }, hint)

/** @param {string} usual */
export const termField = usual =>
  field('For how long', { name: 'for', value: usual, required: '', autocapitalize: 'off' }, 'Such as 30m, 12h, 7d, a date like 2030-01-31, or forever.')

/**
 * What was typed in a form, by the names of its fields.
 * @param {FormData} form
 */
export const typed = form => Object.fromEntries([...form].map(([name, value]) => [name, String(value).trim()]))
