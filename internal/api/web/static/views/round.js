/** @import { Games, Line, Match, Replay, Round } from '../api.js' */
/** @import { Page, View } from '../main.js' */
/** @import { Column } from '../parts.js' */

import { all, Failure, get } from '../api.js'
import { el } from '../dom.js'
import { capitalise, date, number } from '../format.js'
import { badge, card, game, heading, length, place, player, table, tiles } from '../parts.js'
import { replayCard } from '../replay.js'
import { matchItem } from './live.js'

/** @type {View} */
export async function round ({ games, item }) {
  const route = `rounds/${encodeURIComponent(item)}`
  const stored = async () => finished(games, await get(route), await get(`${route}/replay`).catch(error => error))
  try {
    return await stored()
  } catch (error) {
    if (!(error instanceof Failure) || error.status !== 404) throw error
    /** @type {Match[]} */
    const matches = await all('matches')
    const match = matches.find(m => String(m.round) === item)
    return match ? running(games, match) : stored() // It may have ended between the two requests.
  }
}

/**
 * @param {Games} games
 * @param {Match} match
 * @returns {Page}
 */
function running (games, match) {
  return {
    title: `Round ${match.round}`,
    watch: match,
    draw: () => [
      heading(`Round ${match.round}`, 'The result appears here when the match ends'),
      card('Being played', el('ul.list', matchItem(games, match)), el('code.muted', match.shard))
    ]
  }
}

/**
 * @param {Games} games
 * @param {Round} r
 * @param {Replay | Error} replay
 * @returns {Page}
 */
function finished (games, r, replay) {
  const lines = [...r.players].sort((a, b) => (a.placement || Infinity) - (b.placement || Infinity) || 0)
  return {
    title: `Round ${r.round}`,
    watch: !(replay instanceof Error) && replay.state === 'pending' ? replay.state : undefined,
    draw: () => [
      heading(`Round ${r.round}`, el('span.row', game(games, r.game), date(r.ended))),
      verdict(r),
      tiles([
        ['Players', number(lines.length)],
        ['Length', length(r)],
        ['Kills', number(lines.reduce((sum, line) => sum + line.kills, 0))],
        ['Arena', r.map ?? '–']
      ]),
      card('Results', table(columns(r), lines), r.ranked ? badge('Ranked', 'good') : badge(r.private ? 'Private' : r.uncontested ? 'Uncontested' : 'Unranked')),
      replayCard(replay)
    ]
  }
}

/** @param {Round} r */
function verdict (r) {
  const reason = r.reason && el('span.muted.end', capitalise(r.reason))
  if (r.outcome !== 'won') {
    return el('section.card.verdict', el('strong', r.outcome === 'draw' ? 'A draw' : 'Aborted: it counts for nobody'), reason)
  }
  return el('section.card.verdict.won', el('span.muted', 'Won by'), r.players.filter(line => line.won).map(player), reason)
}

/**
 * @param {Round} r
 * @returns {Column<Line>[]}
 */
function columns (r) {
  const counts = r.outcome !== 'aborted'
  const earns = (/** @type {Line} */ l) => counts && !r.private && !l.bot
  return [
    { head: 'Place', cell: l => place(counts ? l.placement : 0), kind: 'key' },
    { head: 'Player', cell: l => el('span.row', player(l), l.role && badge(capitalise(l.role)), l.left && badge('Left')) },
    { head: 'Kills', cell: l => number(l.kills), kind: 'num' },
    { head: 'Deaths', cell: l => number(l.deaths), kind: 'num wide' },
    { head: 'Dealt', cell: l => number(l.damageDealt), kind: 'num wide' },
    { head: 'Taken', cell: l => number(l.damageTaken), kind: 'num wide' },
    { head: 'Score', cell: l => number(l.score), kind: 'num wide' },
    { head: 'XP', cell: l => earns(l) ? `+${number(l.experience)}` : '–', kind: 'num' }
  ]
}
