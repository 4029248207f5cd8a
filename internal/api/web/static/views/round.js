/** @import { Games, Line, Match, Replay, Round } from '../api.js' */
/** @import { Page, Route } from '../router.js' */
/** @import { Column } from '../parts.js' */

import { all, Failure, get } from '../api.js'
import { el } from '../dom.js'
import { capitalise, date, number, spell } from '../format.js'
import { badge, card, change, details, game, heading, length, place, player, table, team, tiles } from '../parts.js'
import { replayCard } from '../replay.js'
import { matchItem } from './live.js'

/**
 * @param {Route} route
 * @param {typeof get} [readReplay] Staff have a route that also gives a private round's.
 * @returns {Promise<Page>}
 */
export async function round ({ games, item, query }, readReplay = get) {
  const route = `rounds/${encodeURIComponent(item)}`
  const stored = async () => finished(games, await get(route), await readReplay(`${route}/replay`).catch(error => error), query)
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

/** A round is stored a moment before its journal, so "no replay" is believed only once it has been said for this long. */
const journalLag = 3000
let missing = { round: 0, since: 0 }

/**
 * Why a replay should be asked for again, if it should.
 * @param {number} round
 * @param {Replay | Failure} replay
 */
function awaited (round, replay) {
  if (!(replay instanceof Failure)) return replay.state === 'pending' ? 'pending' : undefined
  if (replay.status !== 404) return 'no answer'
  if (missing.round !== round) missing = { round, since: performance.now() }
  return performance.now() - missing.since < journalLag ? 'missing' : undefined
}

/**
 * @param {Games} games
 * @param {Round} r
 * @param {Replay | Failure} replay
 * @param {URLSearchParams} query
 * @returns {Page}
 */
function finished (games, r, replay, query) {
  const lines = [...r.players].sort((a, b) => (a.placement || Infinity) - (b.placement || Infinity) || (a.team ?? '').localeCompare(b.team ?? ''))
  return {
    title: `Round ${r.round}`,
    watch: awaited(r.round, replay),
    draw: () => [
      heading(`Round ${r.round}`, el('span.row.wrap', game(games, r.game, r.mode), date(r.ended))),
      verdict(r),
      tiles([
        ['Players', number(lines.length)],
        ['Length', length(r)],
        ['Kills', number(lines.reduce((sum, line) => sum + line.kills, 0))],
        ['Arena', r.map ?? '–']
      ]),
      card('Results', table(columns(games, r), lines), r.rated ? badge('Rated', 'good') : r.ranked ? badge('Ranked', 'good') : badge(r.private ? 'Private' : r.uncontested ? 'Uncontested' : 'Unranked')),
      replayCard(replay, query)
    ]
  }
}

/**
 * A player's team and role. A team that is named after the role, as "survivors" is, says nothing more.
 * @param {Line} line
 */
const sideOf = ({ team: name, role }) => [name !== undefined && !(role && name.startsWith(role)) && team(name), role && badge(spell(role), 'warn')]

/** @param {Round} r */
function verdict (r) {
  const reason = r.reason && r.reason !== 'not recorded' && el('span.muted.end', capitalise(r.reason))
  if (r.outcome !== 'won') {
    return el('section.card.verdict', el('strong', r.outcome === 'draw' ? 'A draw' : 'Aborted: it counts for nobody'), reason)
  }
  const won = r.players.filter(line => line.won)
  const sides = [...new Set(won.flatMap(line => line.team ?? []))]
  return el('section.card.verdict.won', el('span.muted', 'Won by'), sides.map(team), won.map(player), reason)
}

/**
 * On a phone, one figure keeps its column: the score if anyone has one, or else the first of the game's own
 * in which a winner leads, or else kills. The rest go under the name.
 * @param {Games} games
 * @param {Round} r
 * @returns {Column<Line>[]}
 */
function columns (games, r) {
  const counts = r.outcome !== 'aborted'
  const earns = (/** @type {Line} */ l) => counts && !r.private && !l.bot
  /** @type {(head: string, value: (l: Line) => number) => Column<Line>} */
  const figure = (head, value) => ({ head, cell: l => number(value(l)) })
  const own = games.ownFigures(r.game, r.players)
  const decisive = own.find(f => r.players.some(l => l.won && f.of(l) > 0 && r.players.every(other => f.of(other) <= f.of(l))))
  /** @type {Column<Line>[]} */
  const [first, ...rest] = [
    ...r.players.some(l => l.score !== 0) ? [figure('Score', l => l.score)] : [],
    ...decisive ? [figure(decisive.title, decisive.of)] : [],
    figure('Kills', l => l.kills),
    ...own.filter(f => f !== decisive).map(f => figure(f.title, f.of)),
    figure('Deaths', l => l.deaths),
    figure('Dealt', l => Math.round(l.damageDealt * 10) / 10),
    figure('Taken', l => Math.round(l.damageTaken * 10) / 10),
    { head: 'XP', cell: l => earns(l) ? `+${number(l.experience)}` : '–' }
  ]
  if (r.players.some(l => l.rating)) rest.push({ head: 'Rating', cell: l => l.rating ? [`${number(l.rating.rating)} `, change(l.rating.change)] : '–' })
  const who = (/** @type {Line} */ l) => [
    el('span.row.wrap', player(l), sideOf(l), l.left && badge('Left')),
    el('span.narrow', details(rest.map(c => [c.head, c.cell(l)])))
  ]
  return [
    { head: 'Place', cell: l => place(counts ? l.placement : 0), kind: 'key' },
    { head: 'Player', cell: who },
    { ...first, kind: 'num' },
    ...rest.map(c => ({ ...c, kind: 'num wide' }))
  ]
}
