// The pieces that views are built from.

/** @import { Child } from './dom.js' */
/** @import { Games, List, Round } from './api.js' */

import { address, el, link, set } from './dom.js'
import { face } from './face.js'
import { capitalise, count, duration, signed, since, spell } from './format.js'

/**
 * @template T
 * @typedef {object} Column
 * @property {string} head
 * @property {(row: T) => Child | Child[]} cell
 * @property {string} [kind] Classes: "num" aligns right, "wide" is left out on a phone, and "narrow" anywhere else.
 */

/**
 * @param {Child | Child[]} title
 * @param {Child} [aside]
 */
export const heading = (title, aside) => el('header.heading', el('h1', title), aside && el('p', aside))

/**
 * @param {string} title
 * @param {Child | Child[]} body
 * @param {Child} [aside]
 */
export const card = (title, body, aside) => set(el('section.card', el('header', el('h2', title), aside), body), { 'aria-label': title })

/**
 * @param {string} what
 * @param {...Child} hint
 */
export const empty = (what, ...hint) => el('div.empty', el('strong', what), el('p', ...hint))

/**
 * @param {string} text
 * @param {'good' | 'warn' | 'bad' | 'plain'} [tone]
 */
export const badge = (text, tone = 'plain') => el(`span.badge.${tone}`, text)

/** @param {[string, Child][]} figures */
export const tiles = figures => el('dl.tiles', figures.map(([name, value]) => el('div', el('dt', name), el('dd', value))))

/** @param {number} share From 0 to 1. */
export function bar (share) {
  const fill = el('span')
  fill.style.width = `${100 * Math.min(share, 1)}%`
  return set(el('span.bar', fill), { 'aria-hidden': 'true' })
}

/** @param {number} position */
export const place = position => el(position >= 1 && position <= 3 ? `span.place.p${position}` : 'span.place', position || '–')

/**
 * @param {Games} games
 * @param {string} name
 * @param {string} [mode]
 */
export function game (games, name, mode) {
  const label = el('span.game', games.title(name, mode))
  label.style.setProperty('--hue', String(games.hue(name)))
  return label
}

/** The colours of the dyes that teams are named after. */
const dyes = new Map(Object.entries({
  red: '#e5483f', blue: '#4f6bf0', lime: '#6fcf2f', yellow: '#f2d43d', 'light-blue': '#4cc7ee', white: '#fff', pink: '#f38baa', gray: '#62696c',
  orange: '#f9801d', purple: '#9a45cc', green: '#4f8a1e', cyan: '#169c9c', 'light-gray': '#b0b0aa', brown: '#835432', magenta: '#c74ebd', black: '#1d1d21'
}))

/** @param {string} name */
export function team (name) {
  // The game calls these two dyes so.
  const label = el('span.badge.team', spell(name.replace(/^light-blue/, 'aqua').replace(/^light-gray/, 'silver')))
  label.style.setProperty('--dye', dyes.get(name.replace(/-\d+$/, '')) ?? 'var(--muted)')
  return label
}

/** @param {{division?: string, provisional?: boolean}} rating */
export const division = rating => rating.provisional ? badge('Provisional') : rating.division !== undefined && badge(rating.division, 'warn')

/** @param {number} by */
export const change = by => el(by < 0 ? 'span.change.down' : 'span.change.up', signed(by))

/**
 * Figures as a line of small text.
 * @param {[string, Child | Child[]][]} figures
 */
export const details = figures => el('span.details', figures.map(([name, value]) => el('span', `${name} `, el('b', value))))

/**
 * Links to a game's modes, if it has several.
 * @param {Games} games
 * @param {string} name
 * @param {string} current
 * @param {(mode: string) => string} href
 * @param {[string, string][]} [first] Options that come before the modes.
 */
export function modeChoice (games, name, current, href, first = []) {
  const modes = games.find(name)?.modes ?? []
  /** @type {[string, string][]} */
  const options = modes.map(m => [m.mode, m.title])
  return modes.length > 1 && choice('Mode', current, [...first, ...options], href)
}

/**
 * A player's face and name. It links by UUID where it can, since names change hands.
 * @param {{name: string, uuid?: string, bot?: boolean, erased?: boolean}} who
 */
export function player ({ name, uuid, bot, erased }) {
  if (erased) return el('span.player.muted', el('span.face'), el('span', 'Erased player'))
  if (bot) return el('span.player', face(name), el('span', name), badge('bot'))
  return set(el('a.player', face(name), el('span', name)), { href: address(['players', uuid ?? name]) })
}

/**
 * Links of which one is the current choice.
 * @param {string} label
 * @param {string} current
 * @param {[string, string][]} options Each value, and its words.
 * @param {(value: string) => string} href
 */
export function choice (label, current, options, href) {
  const links = options.map(([value, words]) => set(link(href(value), words), { 'aria-current': String(value === current) }))
  return set(el('nav.choice', links), { 'aria-label': label })
}

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 */
export function table (columns, rows) {
  const heads = columns.map(c => set(el('th', c.head), { scope: 'col', class: c.kind ?? '' }))
  return el('div.table', el('table', el('thead', el('tr', heads)), el('tbody', rows.map(row => tableRow(columns, row)))))
}

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T} row
 */
const tableRow = (columns, row) => el('tr', columns.map(c => set(el('td', c.cell(row)), { class: c.kind ?? '' })))

/**
 * A button that adds a list's next page, and moves the keyboard there.
 * @template T
 * @param {List<T>} first
 * @param {(cursor: string) => Promise<List<T>>} load
 * @param {Element | null} list
 * @param {(item: T) => Element} draw
 */
function showMore (first, load, list, draw) {
  const more = el('button.more', 'Show more')
  let cursor = first.next
  more.addEventListener('click', async () => {
    if (!cursor || more.ariaBusy) return
    more.ariaBusy = 'true'
    try {
      const page = await load(cursor)
      const added = page.items.map(draw)
      list?.append(...added)
      if (document.activeElement === more) added.map(item => item.querySelector('a')).find(Boolean)?.focus({ preventScroll: true })
      cursor = page.next
      more.textContent = 'Show more'
      more.hidden = !cursor
    } catch {
      more.textContent = 'That did not load. Try again'
    }
    more.ariaBusy = null
  })
  more.hidden = !cursor
  return more
}

/**
 * A table of a list's first page, with a button that adds the next.
 * @template T
 * @param {Column<T>[]} columns
 * @param {List<T>} first
 * @param {(cursor: string) => Promise<List<T>>} load
 */
export function pagedTable (columns, first, load) {
  const rows = table(columns, first.items)
  return el('div', rows, showMore(first, load, rows.querySelector('tbody'), row => tableRow(columns, row)))
}

/**
 * @template T
 * @param {List<T>} first
 * @param {(cursor: string) => Promise<List<T>>} load
 * @param {(item: T) => HTMLElement} draw
 */
export function pagedList (first, load, draw) {
  const list = el('ul.list', first.items.map(draw))
  return el('div', list, showMore(first, load, list, draw))
}

/** @param {Round} round */
export const length = round => duration(round.ticks * 50)

/** @param {Round} round */
export const outcome = round => badge(capitalise(round.outcome), round.outcome === 'aborted' ? 'bad' : 'plain')

/** @param {Round} round */
function winners (round) {
  const won = round.outcome === 'won' ? round.players.filter(line => line.won) : []
  if (won.length === 0) return outcome(round)
  return el('span.row', player(won[0]), won.length > 1 && el('span.muted', `+${won.length - 1}`))
}

/**
 * The columns of a list of rounds. On a phone, the one of kind "how" and the time make a second line.
 * @param {Games} games
 * @param {Column<Round>[]} [middle] What stands between the game and the time.
 * @returns {Column<Round>[]}
 */
export function roundColumns (games, middle) {
  return [
    { head: 'Round', cell: r => link(address(['rounds', r.round]), `#${r.round}`), kind: 'key' },
    { head: 'Game', cell: r => game(games, r.game, r.mode), kind: 'what' },
    ...middle ?? [
      { head: 'Winner', cell: winners, kind: 'how' },
      { head: 'Size', cell: r => count(r.players.length, 'player'), kind: 'num wide muted' },
      { head: 'Length', cell: length, kind: 'num wide muted' }
    ],
    { head: 'Ended', cell: r => since(r.ended), kind: 'num when muted' }
  ]
}
