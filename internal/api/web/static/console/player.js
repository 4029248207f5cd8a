/** @import { List, Player, Round } from '../api.js' */
/** @import { Account, Action, Grant, Membership, Standing } from './admin.js' */
/** @import { Staff, StaffView } from './main.js' */

import { get } from '../api.js'
import { el, link } from '../dom.js'
import { face } from '../face.js'
import { count, since } from '../format.js'
import { badge, card, empty, roundColumns, table } from '../parts.js'
import { idOf, nameOf, pages, read, route, send } from './admin.js'
import { asking, menu, reasonField, termField, typed } from './dialog.js'
import { actionList, measureButtons, quoted, term } from './moderation.js'
import { reportList } from './reports.js'

/**
 * Someone who has finished no round has no profile.
 * @param {{status: number}} error
 */
function unlessMissing (error) {
  if (error.status !== 404) throw error
}

/** @type {StaffView} */
export async function playerPage ({ games, item }, staff) {
  /** @type {Standing} */
  const standing = await read(route`players/${item}`)
  const id = idOf(standing.player)
  const [loadHistory, loadReports] = [pages('actions', { player: id }), pages('reports', { player: id, state: 'open' })]
  const logged = staff.may('moderation.log')
  /** @type {[List<Action> | false, List<any> | false, Membership | false, Player | undefined, List<Round> | undefined]} */
  const data = await Promise.all([
    logged && loadHistory(), logged && loadReports(), staff.may('groups.view') && read(route`players/${id}/groups`),
    get(route`players/${id}`).catch(unlessMissing), get(route`players/${id}/rounds`, { limit: '5' }).catch(unlessMissing)
  ])
  const [history, reports, membership, profile, rounds] = data
  const { player: who, online, ban, mute } = standing
  const shielded = standing.staff && !staff.may('staff.outrank')
  const kinds = [...shielded ? [] : ['warn', 'mute', ...online ? ['kick'] : [], 'ban'], ...mute ? ['unmute'] : [], ...ban ? ['unban'] : []]
  return {
    title: nameOf(who),
    watch: [standing, data],
    draw: () => [
      el('header.profile', face(nameOf(who)), el('div',
        el('div.row', el('h1', nameOf(who)), online ? badge('Online', 'good') : badge('Offline'), standing.staff && badge('Staff')),
        who.uuid && el('code.muted.words', who.uuid),
        el('p.muted.small', profile
          ? [`Level ${profile.level} · ${count(profile.rounds, 'round')} · `, link(`../#/players/${profile.uuid}`, 'Public profile')]
          : who.uuid ? 'Has finished no round' : 'Nobody of this name is online or has played: check the spelling'))),
      inForce('Banned', ban), inForce('Muted', mute),
      el('div.actions', measureButtons(staff, who, kinds)),
      el('div.columns',
        el('div',
          reports && reports.items.length > 0 && card('Open reports', reportList(staff, reports, loadReports)),
          history && card('History', actionList(history, loadHistory)),
          rounds && rounds.items.length > 0 && card('Latest rounds', table(roundColumns(games), rounds.items))),
        el('div', membership && groupsCard(staff, who, membership)))
    ]
  }
}

/**
 * @param {string} what
 * @param {Action} [action]
 */
const inForce = (what, action) => !!action && el('section.card.alarm', el('p', el('strong', `${what} ${term(action)}`), ` by ${action.by}`), quoted(action.reason))

/**
 * @param {Staff} staff
 * @param {Account} who
 * @param {Membership} membership
 */
function groupsCard (staff, who, { groups, grants }) {
  const grantable = staff.family('groups.grant')
  const otherwise = groups.filter(group => !grants.some(g => g.group === group))
  const items = [
    ...grants.map(g => el('li',
      el('div.row.wrap', el('strong', g.group), grantable.includes(g.group) && el('span.end', removeButton(who, g))),
      quoted(g.reason), el('p.muted.small', `By ${g.by}, `, since(g.at), `, ${term(g)}`))),
    ...otherwise.map(group => el('li', el('strong', group), el('p.muted.small', group === 'default' ? 'Everyone is in it' : 'From the config, or from another group')))
  ]
  return card('Groups', items.length > 0 ? el('ul.list', items) : empty('In no group'), grantable.length > 0 && addButton(who, grantable))
}

/**
 * @param {Account} who
 * @param {string[]} groups
 */
const addButton = (who, groups) => asking('Add', 'to a group', () => {
  const id = crypto.getRandomValues(new Uint32Array(4)).join('-') // Sent twice, it grants once.
  return {
    title: `Add ${nameOf(who)} to a group?`,
    body: [menu('Group', 'group', [['', 'Choose one'], ...groups.map(g => /** @type {[string, string]} */ ([g, g]))]), termField('30d'), reasonField('Reason')],
    verb: 'Add',
    act: async form => {
      await send('POST', route`players/${idOf(who)}/groups`, { ...typed(form), id })
      return `Added ${nameOf(who)} to ${form.get('group')}.`
    }
  }
})

/**
 * @param {Account} who
 * @param {Grant} grant
 */
const removeButton = (who, { group }) => asking('Remove', `from ${group}`, () => ({
  title: `Remove ${nameOf(who)} from ${group}?`,
  body: [el('p', 'They lose what the group gives at once.')],
  verb: 'Remove',
  grave: true,
  act: async () => {
    await send('DELETE', route`players/${idOf(who)}/groups/${group}`)
    return `Removed ${nameOf(who)} from ${group}.`
  }
}))
