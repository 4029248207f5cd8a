/** @import { Games, List, Player, Round } from '../api.js' */
/** @import { View } from '../main.js' */

import { get } from '../api.js'
import { address, el, link } from '../dom.js'
import { face } from '../face.js'
import { number, since } from '../format.js'
import { badge, bar, card, empty, game, outcome, pagedTable, roundColumns, table, tiles } from '../parts.js'

/** @type {View} */
export async function profile ({ games, item }) {
  /** @type {Player} */
  const p = await get(`players/${encodeURIComponent(item)}`)
  /** @type {(cursor: string) => Promise<List<Round>>} */
  const load = cursor => get(`players/${p.uuid}/rounds`, { cursor, limit: '10' })
  const first = await load('')
  const own = (/** @type {Round} */ r) => r.players.find(line => line.uuid === p.uuid)
  const columns = roundColumns(games, [
    { head: 'Result', cell: r => result(r, own(r)) },
    { head: 'Kills', cell: r => number(own(r)?.kills ?? 0), kind: 'num wide' }
  ])
  return {
    title: p.name,
    draw: () => [
      el('header.profile', face(p.name), el('div',
        el('div.row', el('h1', p.name), p.rank && badge(p.rank, 'warn')),
        bar(p.progress),
        el('div.row.muted.small', `Level ${p.level} · ${number(p.experience)} XP`,
          p.lastPlayed && el('span.end', 'Played ', since(p.lastPlayed))))),
      tiles([['Rounds', number(p.rounds)], ['Wins', number(p.wins)], ['Kills', number(p.kills)], ['K/D', number(p.kd)]]),
      card('By game', byGame(games, p)),
      card('Rounds', first.items.length === 0
        ? empty('No rounds are kept', 'Old rounds are dropped, though the totals still count them.')
        : pagedTable(columns, first, load))
    ]
  }
}

/**
 * @param {Round} round
 * @param {Round['players'][number]} [line]
 */
function result (round, line) {
  if (round.outcome !== 'won' || !line) return outcome(round)
  return line.won ? badge('Won', 'good') : `${line.placement} of ${round.players.length}`
}

/**
 * @param {Games} games
 * @param {Player} p
 */
function byGame (games, p) {
  const rows = Object.entries(p.games).map(([name, totals]) => ({ name, ...totals })).sort((a, b) => b.rounds - a.rounds)
  if (rows.length === 0) return empty('Nothing counts yet', 'Private and aborted rounds add to no total.')
  return table([
    { head: 'Game', cell: g => link(address(['leaderboards', g.name]), game(games, g.name)) },
    { head: 'Rounds', cell: g => number(g.rounds), kind: 'num' },
    { head: 'Wins', cell: g => number(g.wins), kind: 'num' },
    { head: 'Kills', cell: g => number(g.kills), kind: 'num' },
    { head: 'Deaths', cell: g => number(g.deaths), kind: 'num wide' },
    { head: 'Score', cell: g => number(g.score), kind: 'num wide' }
  ], rows)
}
