/** @import { Games, List, Match, Network, Queue, Round, Shard } from '../api.js' */
/** @import { Child } from '../dom.js' */
/** @import { View } from '../router.js' */

import { all, get } from '../api.js'
import { address, el, link } from '../dom.js'
import { capitalise, count, number, since } from '../format.js'
import { badge, bar, card, empty, game, heading, player, roundColumns, table, tiles } from '../parts.js'

const shownMatches = 24

/** @type {Record<string, [string, 'good' | 'warn' | 'plain']>} */
const states = {
  LOBBY: ['Gathering', 'warn'],
  COUNTDOWN: ['Starting', 'warn'],
  ACTIVE: ['Playing', 'good'],
  ENDGAME: ['Endgame', 'good'],
  FINISHED: ['Finished', 'plain']
}

/** @type {View} */
export async function live ({ games }) {
  /** @type {[Network, List<Match>, Queue[], Shard[], List<Round>]} */
  const data = await Promise.all([
    get('network'), get('matches', { limit: String(shownMatches) }), all('queues'), all('shards'), get('rounds', { limit: '6', order: 'ended' })
  ])
  const [network, matches, queues, shards, rounds] = data
  return {
    title: 'Live',
    watch: [data, games.list],
    draw: () => [
      heading('Live', 'What the network is doing now'),
      tiles([
        ['Players online', number(network.players)],
        ['In queues', number(network.queued)],
        ['Live matches', number(network.matches)],
        ['Free match slots', number(network.freeSlots)]
      ]),
      el('div.columns',
        el('div',
          card('Matches', matchList(games, matches.items),
            matches.next !== null && el('span.muted', `The newest ${shownMatches} of ${number(network.matches)}`)),
          card('Latest rounds', roundList(games, rounds.items), link(address(['rounds']), 'All rounds'))),
        el('div', card('Queues', queueList(games, queues)), card('Shards', shardList(shards))))
    ]
  }
}

/**
 * @param {Games} games
 * @param {Match[]} matches
 */
function matchList (games, matches) {
  if (matches.length === 0) return empty('No match is running', 'Join the server and type ', el('code', '/play'), ' to start one.')
  return el('ul.list', matches.map(m => matchItem(games, m)))
}

/**
 * @param {Games} games
 * @param {Match} match
 * @param {Child} [more]
 */
export function matchItem (games, match, more) {
  return el('li.match',
    el('div.row',
      link(address(['rounds', match.round]), game(games, match.game, match.mode)),
      el('span.muted', `#${match.round}`),
      match.private && badge('Private'),
      el('span.end.row', el('span.muted', since(match.placed, 'elapsed')), badge(...states[match.state] ?? [match.state]))),
    el('div.seats', match.players.map((name, i) => player({ name, bot: i >= match.players.length - match.bots }))),
    more)
}

/**
 * @param {Games} games
 * @param {Round[]} rounds
 */
function roundList (games, rounds) {
  if (rounds.length === 0) return empty('No rounds yet', 'A match appears here when it ends.')
  return table(roundColumns(games), rounds)
}

/**
 * @param {Games} games
 * @param {Queue[]} queues
 */
export function queueList (games, queues) {
  if (games.list.length === 0) return empty('No games', 'None is on offer just now.')
  return el('ul.list', games.list.map(g => {
    const busy = g.modes.map(m => ({ ...m, waiting: queues.find(q => q.game === g.game && q.mode === m.mode)?.players ?? 0 })).filter(m => m.waiting > 0)
    if (busy.length === 0) return el('li', el('div.row', game(games, g.game), el('span.end.muted', 'Empty')))
    return el('li', busy.flatMap(m => [
      el('div.row', game(games, g.game, m.mode), el('strong.end.whole', `${number(m.waiting)} waiting`)), bar(m.waiting / m.minPlayers)
    ]))
  }))
}

/** @param {string} state A server's. */
export const stateBadge = state => badge(capitalise(state), state === 'ready' ? 'good' : 'warn')

/**
 * @param {Shard[]} shards
 * @param {(shard: Shard) => Child} [more]
 */
export function shardList (shards, more) {
  if (shards.length === 0) return empty('No shard is running', 'Players wait in their queues until one starts.')
  return el('ul.list', shards.map(s => el('li',
    el('div.row', el('code', s.id), el('span.end', stateBadge(s.state))),
    bar(s.matches / s.capacity),
    el('div.row.muted.small', `${number(s.matches)} of ${count(s.capacity, 'match', 'matches')}`, el('span.end', count(s.players, 'player'))),
    more?.(s))))
}
