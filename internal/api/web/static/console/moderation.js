// What can be done to a player, and the log of what was.

/** @import { List } from '../api.js' */
/** @import { Child } from '../dom.js' */
/** @import { Account, Action } from './admin.js' */
/** @import { Staff } from './main.js' */

import { el } from '../dom.js'
import { date, since, spell } from '../format.js'
import { badge, empty, pagedList, player } from '../parts.js'
import { idOf, nameOf, send } from './admin.js'
import { asking, reasonField, termField, typed } from './dialog.js'

const shownToThem = 'The player reads this.'

/**
 * By kind, each of which has the permission moderation.KIND.
 * @type {Record<string, {done: string, grave?: boolean, effect: string, fields?: () => Child[]}>}
 */
const measures = {
  warn: { done: 'Warned', effect: 'They read it now, or when they next join.', fields: () => [reasonField('Reason', true, shownToThem)] },
  mute: { done: 'Muted', effect: 'They can play, but not chat.', fields: () => [reasonField('Reason', false, shownToThem), termField('1h')] },
  kick: { done: 'Kicked', grave: true, effect: 'They are disconnected, and may join again.', fields: () => [reasonField('Reason', false, shownToThem)] },
  ban: { done: 'Banned', grave: true, effect: 'They are disconnected, and cannot join.', fields: () => [reasonField('Reason', false, shownToThem), termField('7d')] },
  unmute: { done: 'Unmuted', effect: 'They can chat again at once.' },
  unban: { done: 'Unbanned', effect: 'They can join again at once.' }
}

/**
 * The buttons for those of some measures that someone may take.
 * @param {Staff} staff
 * @param {Account | undefined} who
 * @param {string[]} kinds
 */
export function measureButtons (staff, who, kinds) {
  if (!who || staff.is(who)) return []
  return kinds.filter(kind => staff.may(`moderation.${kind}`)).map(kind => asking(spell(kind), nameOf(who), () => ({
    title: `${spell(kind)} ${nameOf(who)}?`,
    body: [el('p', measures[kind].effect), ...measures[kind].fields?.() ?? []],
    verb: spell(kind),
    grave: measures[kind].grave,
    act: async form => {
      await send('POST', 'actions', { kind, player: idOf(who), ...typed(form) })
      return `${measures[kind].done} ${nameOf(who)}.`
    }
  })))
}

/** @param {Account} [who] */
export const account = who => player({ name: nameOf(who), uuid: who?.uuid, erased: !who })

/** @param {{until?: string}} what */
export const term = ({ until }) => until ? `until ${date(until)}` : 'for good'

/** @param {string} [words] A player's or a moderator's own. */
export const quoted = words => !!words && el('p.words', words)

/** @type {Record<string, 'bad' | 'warn' | 'good'>} */
const tones = { ban: 'bad', 'ban-address': 'bad', kick: 'bad', mute: 'warn', warn: 'warn', unban: 'good', unmute: 'good' }

/**
 * @param {Action} a
 * @param {Child[]} [buttons]
 */
const actionItem = (a, buttons = []) => el('li',
  el('div.row.wrap',
    badge(spell(a.kind), tones[a.kind]), a.player && account(a.player), a.address && el('code', a.address), a.group && el('strong', a.group),
    a.report !== undefined && `#${a.report}`, el('span.end.actions', buttons)),
  quoted(a.reason),
  el('p.muted.small', `By ${a.by}, `, since(a.at),
    (a.until || ['ban', 'mute', 'ban-address'].includes(a.kind)) && `, ${term(a)}`, a.kind === 'warn' && a.player && (a.read ? ', read' : ', not read yet')))

/**
 * @param {List<Action>} first
 * @param {(cursor: string) => Promise<List<Action>>} load
 * @param {(action: Action) => Child[]} [buttons]
 */
export const actionList = (first, load, buttons) =>
  first.items.length === 0 ? empty('Nothing here') : pagedList(first, load, a => actionItem(a, buttons?.(a)))
