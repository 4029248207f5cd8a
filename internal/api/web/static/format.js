// Writes numbers and times.

import { el, set } from './dom.js'

const numbers = new Intl.NumberFormat('en', { maximumFractionDigits: 2 })
const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' })
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })
const times = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

/** @param {number} n */
export const number = n => numbers.format(n)

/** @param {string} time */
export const date = time => dates.format(new Date(time))

/** @param {string} time */
export const timeOfDay = time => times.format(new Date(time))

/** @param {string} words */
export const capitalise = words => words.charAt(0).toUpperCase() + words.slice(1)

/**
 * Writes a name such as "light-blue" as words.
 * @param {string} name
 */
export const spell = name => capitalise(name.replace(/[-_]/g, ' '))

/** @param {number} n */
export const signed = n => (n < 0 ? '−' : '+') + number(Math.abs(n))

/**
 * @param {number} n
 * @param {string} one
 * @param {string} [many]
 */
export const count = (n, one, many = one + 's') => `${number(n)} ${n === 1 ? one : many}`

/** @param {number} ms */
export function duration (ms) {
  const seconds = Math.max(0, Math.round(ms / 1000))
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
}

/** @param {number} ms */
function ago (ms) {
  const minutes = Math.floor(ms / 60000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return relative.format(-minutes, 'minute')
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), 'hour')
  return relative.format(-Math.floor(minutes / 60 / 24), 'day')
}

/**
 * The time since a moment, which advanceClocks keeps true.
 * @param {string} time
 * @param {'ago' | 'elapsed'} [form]
 */
export function since (time, form = 'ago') {
  const clock = set(el(`time.${form}`), { datetime: time, title: date(time) })
  advance(clock)
  return clock
}

/** @param {Element} clock */
function advance (clock) {
  const ms = Date.now() - Date.parse(clock.getAttribute('datetime') ?? '')
  const text = clock.classList.contains('ago') ? ago(ms) : duration(ms)
  if (clock.textContent !== text) clock.textContent = text
}

export function advanceClocks () {
  document.querySelectorAll('time').forEach(advance)
}
