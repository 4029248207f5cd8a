/** @import { List, Standing } from '../api.js' */
/** @import { View } from '../main.js' */

import { get } from '../api.js'
import { address, el } from '../dom.js'
import { capitalise, number } from '../format.js'
import { bar, card, choice, empty, heading, pagedTable, place, player } from '../parts.js'

/** @type {[string, string][]} */
const stats = [['wins', 'Wins'], ['kills', 'Kills'], ['score', 'Score']]
/** @type {[string, string][]} */
const periods = [['all', 'All time'], ['month', 'This month'], ['week', 'This week']]

/** @type {View} */
export async function leaderboards ({ games, item, query }) {
  const name = item || games.list[0]?.game
  const board = { stat: query.get('stat') || 'wins', period: query.get('period') || 'all' }
  /** @type {(cursor: string) => Promise<List<Standing>>} */
  const load = cursor => get(`leaderboards/${encodeURIComponent(name)}`, { ...board, cursor })
  const first = await load('')
  const period = new Map(periods).get(board.period) ?? board.period
  return {
    title: `${games.title(name)} leaderboard`,
    draw: () => [
      heading('Leaderboards', 'Among equals, whoever got there first leads'),
      el('div.filters',
        choice('Game', name, games.list.map(g => [g.game, g.title]), game => address(['leaderboards', game], board))),
      el('div.filters',
        choice('Figure', board.stat, stats, stat => address(['leaderboards', name], { ...board, stat })),
        choice('Period', board.period, periods, period => address(['leaderboards', name], { ...board, period }))),
      card(games.title(name),
        first.items.length === 0
          ? empty('Nobody is on this board yet', 'Rounds count here unless they were private, aborted or played with bots.')
          : pagedTable([
            { head: 'Place', cell: s => place(s.position), kind: 'key' },
            { head: 'Player', cell: player },
            { head: 'Against the leader', cell: s => bar(s.value / first.items[0].value), kind: 'wide span' },
            { head: capitalise(board.stat), cell: s => el('strong', number(s.value)), kind: 'num' }
          ], first, load),
        el('span.muted', period))
    ]
  }
}
