/** @import { Games, List, Match, Player, Round } from '../api.js' */
/** @import { Page, View } from '../router.js' */

import { all, Failure, get } from '../api.js'
import { address, el, link } from '../dom.js'
import { face } from '../face.js'
import { number, since } from '../format.js'
import { badge, bar, card, details, empty, game, heading, outcome, pagedTable, roundColumns, table, tiles } from '../parts.js'
import { ratingsCard } from '../ratings.js'
import { matchItem } from './live.js'

/** @type {View} */
export async function profile ({ games, item }) {
  const stored = async () => played(games, await get(`players/${encodeURIComponent(item)}`))
  try {
    return await stored()
  } catch (error) {
    if (!(error instanceof Failure) || error.status !== 404) throw error
    /** @type {Match[]} */
    const matches = await all('matches')
    for (const match of matches) {
      const name = match.players.slice(0, match.players.length - match.bots).find(name => name.toLowerCase() === item.toLowerCase())
      if (name) return newcomer(games, name, match)
    }
    return stored() // Their match may have ended between the two requests.
  }
}

/**
 * @param {Games} games
 * @param {string} name
 * @param {Match} match
 * @returns {Page}
 */
function newcomer (games, name, match) {
  return {
    title: name,
    watch: match,
    draw: () => [
      heading(name, 'Their profile appears here when the match ends'),
      card('Playing their first round', el('ul.list', matchItem(games, match)))
    ]
  }
}

/**
 * @param {Games} games
 * @param {Player} p
 * @returns {Promise<Page>}
 */
async function played (games, p) {
  /** @type {(cursor: string) => Promise<List<Round>>} */
  const load = cursor => get(`players/${p.uuid}/rounds`, { cursor, limit: '10' })
  const [first, ratings] = await Promise.all([load(''), ratingsCard(games, p)])
  const own = (/** @type {Round} */ r) => r.players.find(line => line.uuid === p.uuid)
  const columns = roundColumns(games, [
    { head: 'Result', cell: r => result(r, own(r)), kind: 'how' },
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
      ratings,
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
    {
      head: 'Game',
      cell: g => [
        link(address(['leaderboards', g.name]), game(games, g.name)),
        details(games.ownFigures(g.name, [g]).map(f => [f.title, number(f.of(g))]))
      ]
    },
    { head: 'Rounds', cell: g => number(g.rounds), kind: 'num' },
    { head: 'Wins', cell: g => number(g.wins), kind: 'num' },
    { head: 'Kills', cell: g => number(g.kills), kind: 'num' },
    { head: 'Deaths', cell: g => number(g.deaths), kind: 'num wide' },
    { head: 'Score', cell: g => number(g.score), kind: 'num wide' }
  ], rows)
}
