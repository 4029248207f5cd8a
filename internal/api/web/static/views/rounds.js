/** @import { List, Round } from '../api.js' */
/** @import { View } from '../router.js' */

import { get } from '../api.js'
import { address, el } from '../dom.js'
import { card, choice, empty, heading, modeChoice, pagedTable, roundColumns } from '../parts.js'

/** @type {View} */
export async function rounds ({ games, query }) {
  const game = query.get('game') ?? ''
  const mode = query.get('mode') ?? ''
  /** @type {(cursor: string) => Promise<List<Round>>} */
  const load = cursor => get('rounds', { game, mode, cursor, order: 'ended', limit: '25' })
  const first = await load('')
  /** @type {[string, string][]} */
  const options = games.list.map(g => [g.game, g.title])
  return {
    title: 'Rounds',
    draw: () => [
      heading('Rounds', 'Finished matches, newest first'),
      el('div.filters', choice('Game', game, [['', 'All games'], ...options], game => address(['rounds'], { game })),
        modeChoice(games, game, mode, mode => address(['rounds'], { game, mode }), [['', 'All modes']])),
      card(game ? games.title(game, mode) : 'All games',
        first.items.length === 0
          ? empty('No rounds yet', 'A match appears here when it ends.')
          : pagedTable(roundColumns(games), first, load))
    ]
  }
}
