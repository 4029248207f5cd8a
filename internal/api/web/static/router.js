// Chooses a view by the address, loads it, and keeps it fresh.

import { Failure, Games } from './api.js'
import { address, el, link } from './dom.js'
import { advanceClocks, capitalise } from './format.js'
import { notePlace } from './place.js'

/**
 * @typedef {object} Route
 * @property {Games} games
 * @property {string} item What follows the section in the address, or "".
 * @property {URLSearchParams} query
 *
 * @typedef {object} Page
 * @property {string} title
 * @property {() => (Node | false)[]} draw
 * @property {unknown} [watch] If set, the view is loaded again and again, and drawn when this differs.
 *
 * @typedef {(route: Route) => Promise<Page>} View
 * @typedef {ReturnType<typeof notePlace>} Place
 */

const refreshEvery = 2000
/** How long after a finger is lifted its click may come. */
const clickLag = 50

const site = document.title
const main = /** @type {HTMLElement} */ (document.querySelector('main'))
const stale = /** @type {HTMLElement} */ (document.querySelector('.stale'))
const search = /** @type {HTMLFormElement} */ (document.querySelector('form'))

/**
 * What the latest entries of the history showed, so that Back finds a list as long as it was left.
 * @type {Map<number, {place: Place, title?: string, nodes?: Node[]}>}
 */
const left = new Map()
const mostLeft = 20
/** The id of the history's current entry. */
let entry = 0
/** Whether the view has been drawn for good, and is not loaded again. */
let settled = false
/** Settles once no pointer is down. A redraw under a press would lose its click. */
let released = Promise.resolve()
/** Counts changes of address, so that a slow answer for an earlier one is dropped. */
let visit = 0

/**
 * Returns the view of a section of the address, if there is one.
 * @type {(section: string, item: string) => View | undefined}
 */
let viewOf = () => undefined

/** @param {string} hash */
async function load (hash) {
  const [path, query] = hash.replace(/^#\/?/, '').split('?')
  const [section, item = '', ...rest] = path.split('/')
  const view = viewOf(section, item)
  if (!view || rest.length > 0) throw new Failure(404, 'there is no such page')
  const name = decodeURIComponent(item)
  if (/^\.\.?$/.test(name)) throw new Failure(404, `nothing is called "${name}"`) // In an address, it would name a folder.
  return view({ games: await Games.load(), item: name, query: new URLSearchParams(query) })
}

/**
 * Replaces the content, and keeps the reader's place in it.
 * @param {string} title
 * @param {(Node | false)[]} nodes
 */
function show (title, nodes) {
  const place = notePlace()
  document.title = `${title} · ${site}`
  main.replaceChildren(...nodes.filter(node => node !== false))
  place.scroll()
  place.focus()
}

/**
 * Goes to where an entry of the history was left, or else to its start. The keyboard stays on a choice, such as a board's period.
 * @param {Place} [place]
 */
function arrive (place) {
  if (main.contains(document.activeElement) && !document.activeElement?.closest('.choice')) main.focus({ preventScroll: true })
  if (!place) return scrollTo(0, 0)
  place.scroll()
  place.focus()
}

/**
 * @param {string} title
 * @param {string} message
 * @param {Node | string} remedy
 */
function showFailure (title, message, remedy) {
  show(title, [el('section.card.failure', el('h1', title), el('p', `${capitalise(message)}.`), el('p.muted', remedy))])
}

/** Notes what is on show, and returns what the entry that the browser has moved to once showed. */
function changeEntry () {
  left.delete(entry)
  left.set(entry, { place: notePlace(), ...settled && { title: document.title, nodes: [...main.childNodes] } })
  if (left.size > mostLeft) left.delete([...left.keys()][0])
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '')
  entry = history.state
  return left.get(entry)
}

/** @param {boolean} [afresh] Loads the view that is on show again. */
async function follow (afresh = false) {
  const mine = ++visit
  const hash = location.hash
  const before = afresh ? undefined : changeEntry()
  for (const a of document.querySelectorAll('.masthead nav a')) {
    a.ariaCurrent = String(a.getAttribute('href') === '#/' + (hash.split(/[/?]/)[1] ?? ''))
  }
  settled = before?.nodes !== undefined
  if (before?.nodes) {
    document.title = before.title ?? ''
    main.replaceChildren(...before.nodes)
    main.ariaBusy = null
    stale.hidden = true
    return arrive(before.place)
  }
  main.ariaBusy = 'true'
  let drawn = ''
  for (let again = true; again && mine === visit;) {
    const page = await load(hash).catch((/** @type {Error} */ error) => error)
    await released
    if (mine !== visit) return
    const arriving = main.ariaBusy
    main.ariaBusy = null
    stale.hidden = true
    if (!(page instanceof Error)) {
      const state = JSON.stringify([page.watch])
      if (state !== drawn) show(page.title, page.draw())
      drawn = state
      again = page.watch !== undefined
      settled = !again
    } else if (drawn) { // Even a 404 may pass: a match that has ended takes a moment to become a round.
      stale.textContent = `This may be out of date: ${page.message}. Trying again…`
      stale.hidden = false
    } else if (page instanceof URIError || (page instanceof Failure && [400, 404].includes(page.status))) {
      showFailure('Not found', page.message, link('#/', 'Back to the start'))
      again = false
    } else {
      showFailure('No answer', page.message, 'Trying again…')
    }
    if (arriving && !afresh) arrive(before?.place)
    if (again) await nextRefresh()
  }
}

/** Waits, and goes on waiting for as long as the tab is out of sight. */
async function nextRefresh () {
  await new Promise(resolve => setTimeout(resolve, refreshEvery))
  if (document.hidden) await new Promise(resolve => document.addEventListener('visibilitychange', resolve, { once: true }))
}

/** Loads the view that is on show again. */
export const reload = () => follow(true)

/** @param {SubmitEvent} event */
function findPlayer (event) {
  event.preventDefault()
  const name = String(new FormData(search).get('player')).trim()
  search.reset()
  if (name && location.hash === address(['players', name])) reload()
  else if (name) location.hash = address(['players', name])
  main.focus({ preventScroll: true })
}

function holdRedraws () {
  released = new Promise(resolve => {
    const done = new AbortController()
    for (const end of ['pointerup', 'pointercancel', 'contextmenu', 'blur', 'change', 'hashchange']) { // A menu that opens keeps the release to itself.
      addEventListener(end, () => { done.abort(); setTimeout(resolve, clickLag) }, { signal: done.signal })
    }
  })
}

/**
 * Shows the view that the address names, from now on.
 * @param {typeof viewOf} views
 */
export function start (views) {
  viewOf = views
  search.addEventListener('submit', findPlayer)
  addEventListener('click', event => {
    const href = event.target instanceof Element && event.target.closest('a')?.getAttribute('href')
    if (href !== location.hash || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault() // Following it may clear the entry's id.
    reload()
  })
  addEventListener('pointerdown', holdRedraws)
  addEventListener('hashchange', () => follow())
  history.scrollRestoration = 'manual'
  setInterval(advanceClocks, 1000)
  follow()
}
