/** @import { SignIn } from './admin.js' */
/** @import { StaffView } from './main.js' */

import { address, el } from '../dom.js'
import { date, since } from '../format.js'
import { badge, card, choice, heading, pagedList } from '../parts.js'
import { nameOf, pages, route, send } from './admin.js'
import { asking } from './dialog.js'
import { account, actionList, measureButtons } from './moderation.js'

/** @type {[string, string][]} Each route, and its words. */
const lists = [['actions', 'Everything'], ['bans', 'Bans in force'], ['mutes', 'Mutes in force']]

/** @type {StaffView} */
export async function log ({ query }, staff) {
  const [list, title] = lists.find(([list]) => list === query.get('of')) ?? lists[0]
  const load = pages(list)
  const first = await load()
  return {
    title: 'Log',
    watch: first,
    draw: () => [
      heading('Log', 'What staff have done, newest first'),
      el('div.filters', choice('List', list, lists, of => address(['log'], { of }))),
      card(title, actionList(first, load, a => list === 'actions' ? [] : measureButtons(staff, a.player, [`un${a.kind}`])))
    ]
  }
}

/** @type {StaffView} */
export async function signIns (_, staff) {
  const load = pages('sign-ins')
  const first = await load()
  /** @param {SignIn} s */
  const item = s => el('li',
    el('div.row.wrap', account(s.player), s.id === staff.session.id ? badge('This one') : el('span.end', revokeButton(s))),
    el('p.muted.small', 'Signed in ', since(s.at), `, until ${date(s.expires)}`))
  return { title: 'Sign-ins', watch: first, draw: () => [heading('Sign-ins', 'Who can use this console now'), card('Signed in', pagedList(first, load, item))] }
}

/** @param {SignIn} s */
const revokeButton = s => asking('Revoke', `the sign-in of ${nameOf(s.player)}`, () => ({
  title: `Sign ${nameOf(s.player)} out?`,
  body: [el('p', 'That browser is signed out at once. They can sign in again while their groups allow it.')],
  verb: 'Revoke',
  grave: true,
  act: () => send('DELETE', route`sign-ins/${s.id}`).then(() => `Signed ${nameOf(s.player)} out.`)
}))
