// The staff console: who is signed in, and which views they may see.

/** @import { Page, Route, View } from '../router.js' */
/** @import { Account, Session } from './admin.js' */

import { Failure } from '../api.js'
import { address, el, link, set } from '../dom.js'
import { capitalise, date } from '../format.js'
import { start } from '../router.js'
import { round } from '../views/round.js'
import { read, send } from './admin.js'
import { asking } from './dialog.js'
import { log, signIns } from './log.js'
import { maps } from './maps.js'
import { network } from './network.js'
import { playerPage } from './player.js'
import { reports } from './reports.js'

/** @typedef {(route: Route, staff: Staff) => Promise<Page>} StaffView */

/** Whoever is signed in. The api checks every request: this only decides what is shown. */
export class Staff {
  /** @param {Session} session */
  constructor (session) { this.session = session }

  /** @param {...string} permissions Any will do. */
  may (...permissions) { return permissions.some(p => this.session.permissions.includes(p)) }

  /**
   * The names for which they have a permission such as groups.grant.NAME.
   * @param {string} prefix
   */
  family (prefix) { return this.session.permissions.filter(p => p.startsWith(`${prefix}.`)).map(p => p.slice(prefix.length + 1)) }

  /** @param {Account} who */
  is (who) { return who.uuid ? who.uuid === this.session.uuid : who.name?.toLowerCase() === this.session.name.toLowerCase() }
}

/** @type {{path: string, title: string, needs: string[], view: StaffView}[]} */
const sections = [
  { path: 'reports', title: 'Reports', needs: ['moderation.log'], view: reports },
  { path: 'network', title: 'Network', needs: ['network.view'], view: network },
  { path: 'maps', title: 'Maps', needs: ['editor.read', 'editor.write'], view: maps },
  { path: 'log', title: 'Log', needs: ['moderation.log'], view: log },
  { path: 'sign-ins', title: 'Sign-ins', needs: ['console.manage'], view: signIns }
]
const findsPlayers = ['moderation.log', 'groups.view']
/** @type {{path: string, needs?: string[], view: StaffView}[]} */
const itemViews = [
  { path: 'players', needs: findsPlayers, view: playerPage },
  { path: 'rounds', view: (route, staff) => round(route, staff.may('staff.observe') ? read : undefined) }
]

const [nav, search, account] = /** @type {HTMLElement[]} */ (['.masthead nav', '.masthead form', '.account'].map(part => document.querySelector(part)))
let framed = ''

/**
 * Shows the sections that someone may use, and who they are.
 * @param {Staff} [staff]
 */
function frame (staff) {
  const state = JSON.stringify([staff?.session])
  if (state !== framed) {
    nav.replaceChildren(...sections.filter(s => staff?.may(...s.needs)).map(s => link(address([s.path]), s.title)))
    search.hidden = !staff?.may(...findsPlayers)
    account.replaceChildren(...staff ? [set(el('span', 'Signed in as ', el('strong', staff.session.name)), { title: `Until ${date(staff.session.expires)}` }), signOutButton()] : [])
  }
  framed = state
  for (const a of nav.children) set(a, { 'aria-current': String(a.getAttribute('href') === location.hash.split('?')[0]) })
}

const signOutButton = () => asking('Sign out', '', () => ({
  title: 'Sign out?',
  body: [el('p', 'You will need a new link to sign in again.')],
  verb: 'Sign out',
  act: () => send('DELETE', 'session').then(() => 'Signed out.')
}))

/**
 * @param {string} title
 * @param {...(Node | string)} parts
 * @returns {Page}
 */
const notice = (title, ...parts) => ({ title, draw: () => [el('section.card.failure', el('h1', title), ...parts)] })

const howToSignIn = () => el('p.muted', 'For a link that signs you in, type ', el('code', '/console'), ' in the game, or ask an operator to run ', el('code', 'roundhouse ctl console YOUR_NAME'), '.')

/**
 * Asks who is signed in whenever a view is loaded, so that it follows their groups.
 * @param {StaffView} view
 * @param {string[]} [needs] Any of these permissions.
 * @returns {View}
 */
const signedIn = (view, needs) => async route => {
  try {
    const staff = new Staff(await read('session'))
    frame(staff)
    if (needs && !staff.may(...needs)) throw new Failure(403, `${staff.session.name} lacks the permission ${needs.join(' or ')}`)
    const page = await view(route, staff)
    return { ...page, watch: page.watch === undefined ? undefined : [page.watch, staff.session] }
  } catch (error) {
    if (!(error instanceof Failure) || ![401, 403].includes(error.status)) throw error
    if (error.status === 403) return { ...notice('Not allowed', el('p', `${error.message}.`)), watch: error.message }
    frame()
    return { ...notice('You are not signed in', howToSignIn()), watch: 'signed out' }
  }
}

/** @type {StaffView} */
async function home (_, staff) {
  const first = sections.find(s => staff.may(...s.needs))
  if (first && ['', '#', '#/'].includes(location.hash)) location.replace(address([first.path]))
  return { ...notice(`Welcome, ${staff.session.name}`, first ? '' : el('p.muted', 'Your groups give you no section here.')), watch: true }
}

/**
 * The code is spent by a press, so that a chat program's preview of the link cannot spend it.
 * @type {View}
 */
async function signIn ({ item: code }) {
  const button = el('button.button', 'Sign in')
  const refusal = set(el('div'), { role: 'alert' })
  button.addEventListener('click', async () => {
    if (button.ariaBusy) return
    button.ariaBusy = 'true'
    try {
      await send('POST', 'sign-in', { code })
      location.replace('#/')
    } catch (error) {
      refusal.replaceChildren(el('p.refusal', `${capitalise(/** @type {Error} */ (error).message)}.`), howToSignIn())
    }
    button.ariaBusy = null
  })
  return notice('Staff console', el('p.muted', 'This link works once, and only you should use it.'), el('p', button), refusal)
}

start((section, item) => {
  if (section === 'sign-in') return signIn
  if (!section) return signedIn(home)
  const found = (item ? itemViews : sections).find(s => s.path === section)
  return found && signedIn(found.view, found.needs)
})
