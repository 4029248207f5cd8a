/** @import { List } from '../api.js' */
/** @import { Account, Moment, Report } from './admin.js' */
/** @import { Staff, StaffView } from './main.js' */

import { address, el, link, set } from '../dom.js'
import { date, duration, since, timeOfDay } from '../format.js'
import { badge, card, choice, empty, heading, pagedList } from '../parts.js'
import { nameOf, pages, send } from './admin.js'
import { asking, reasonField, typed } from './dialog.js'
import { account, measureButtons, quoted } from './moderation.js'

/** @type {StaffView} */
export async function reports ({ query }, staff) {
  const state = query.get('state') === 'closed' ? 'closed' : 'open'
  const load = pages('reports', { state })
  const first = await load()
  return {
    title: 'Reports',
    watch: first,
    draw: () => [
      heading('Reports', 'Newest first'),
      el('div.filters', choice('State', state, [['open', 'Open'], ['closed', 'Closed']], state => address(['reports'], { state }))),
      card(state === 'open' ? 'Open reports' : 'Closed reports',
        first.items.length > 0 ? reportList(staff, first, load) : empty(`No ${state} reports`, 'Players make them with ', el('code', '/report'), '.'))
    ]
  }
}

/**
 * @param {Staff} staff
 * @param {List<Report>} first
 * @param {(cursor: string) => Promise<List<Report>>} load
 */
export const reportList = (staff, first, load) => pagedList(first, load, r => set(el('li.report',
  el('div.row.wrap', account(r.player), el('span.muted', `#${r.number}`), el('span.end.muted.small', `By ${r.by}, `, since(r.at))),
  quoted(r.reason),
  chat(r),
  r.closed && el('div.muted.small', `Closed by ${r.closed.by}, `, since(r.closed.at), quoted(r.closed.reason)) || false,
  el('div.row.wrap',
    r.round ? link(replayAt(r, r.player), `Watch round ${r.round} at ${duration(secondOf(r) * 1000)}`) : el('span.muted.small', 'Not in a match'),
    !r.closed && el('span.end.actions', measureButtons(staff, r.player, ['warn', 'mute', 'ban']), staff.may('moderation.close-report') && closeButton(r)))
), { 'aria-label': `Report ${r.number}` }))

/** @param {Moment} at */
const secondOf = at => Math.floor((at.moment ?? 0) / 1000)

/**
 * @param {Moment} at
 * @param {Account} [who]
 */
const replayAt = (at, who) => address(['rounds', at.round ?? ''], { t: String(secondOf(at)), follow: who?.name ?? '' })

/** @param {Report} r */
function chat (r) {
  if (!r.chat?.length) return el('p.muted.small', 'No chat is attached.')
  return set(el('ol.chat', r.chat.map(line => el('li',
    set(line.round ? link(replayAt(line, r.player), timeOfDay(line.at)) : el('span.muted', timeOfDay(line.at)), { title: date(line.at) }),
    el('span', el('span.words', line.text), line.filtered && ' ', line.filtered && badge('Filtered', 'warn'))
  ))), { 'aria-label': `What ${nameOf(r.player)} said` })
}

/** @param {Report} r */
const closeButton = r => asking('Close', `report ${r.number}`, () => ({
  title: `Close report ${r.number}?`,
  body: [el('p', `It leaves the open reports, and stays in the history of ${nameOf(r.player)}.`), reasonField('Note for other staff')],
  verb: 'Close report',
  act: async form => {
    await send('POST', `reports/${r.number}/close`, typed(form))
    return `Closed report ${r.number}.`
  }
}))
