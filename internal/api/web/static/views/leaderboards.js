/** @import { Leaderboard } from '../api.js' */
/** @import { View } from '../router.js' */

import { Failure, get } from '../api.js'
import { address, el } from '../dom.js'
import { number } from '../format.js'
import { bar, card, choice, division, empty, heading, modeChoice, pagedTable, place, player } from '../parts.js'

/** @type {[string, string][]} */
const periods = [['all', 'All time'], ['month', 'This month'], ['week', 'This week']]

/** @type {View} */
export async function leaderboards ({ games, item, query }) {
  const name = item || games.list[0]?.game
  if (!name) throw new Failure(404, 'no game is on offer')
  const board = { mode: query.get('mode') ?? '', stat: query.get('stat') || 'wins', period: query.get('period') || 'all' }
  /** @type {(cursor: string) => Promise<Leaderboard>} */
  const load = cursor => get(`leaderboards/${encodeURIComponent(name)}`, { ...board, cursor })
  let first = await load('').catch(error => {
    if (error.status !== 400 || board.stat === 'wins') throw error
  })
  if (!first?.stats.includes(board.stat)) { // The choice of a figure is kept from game to game, and this one lacks it.
    board.stat = 'wins'
    first = await load('')
  }
  const { items, mode, stats } = first
  const rated = board.stat === 'rating' // which has no periods
  const best = Math.max(...items.map(s => s.value))
  /** @type {(change: Partial<typeof board>, game?: string) => string} */
  const href = (change, game = name) => address(['leaderboards', game], { ...board, ...change })
  return {
    title: `${games.title(name, mode)} leaderboard`,
    draw: () => [
      heading('Leaderboards', 'Among equals, whoever got there first leads'),
      el('div.filters',
        choice('Game', name, games.list.map(g => [g.game, g.title]), game => href({ mode: '' }, game)),
        modeChoice(games, name, mode, mode => href({ mode }))),
      el('div.filters',
        choice('Figure', board.stat, stats.map(stat => [stat, games.statTitle(name, stat)]), stat => href({ stat, ...stat === 'rating' && { period: 'all' } })),
        !rated && choice('Period', board.period, periods, period => href({ period }))),
      card(games.title(name, mode),
        items.length === 0
          ? empty('Nobody is on this board yet', 'Rounds count here unless they were private, aborted or played with bots.')
          : pagedTable([
            { head: 'Place', cell: s => place(s.position), kind: 'key' },
            { head: 'Player', cell: s => el('span.row.wrap', player(s), division(s)) },
            { head: 'Against the leader', cell: s => bar(s.value / best), kind: 'wide span' },
            { head: games.statTitle(name, board.stat), cell: s => el('strong', number(s.value)), kind: 'num' }
          ], first, load),
        !rated && el('span.muted.whole', new Map(periods).get(board.period) ?? board.period))
    ]
  }
}
