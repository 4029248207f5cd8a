// A player's ratings, each with a graph of its latest rounds.

/** @import { Games, List, Player, Rating } from './api.js' */

import { get } from './api.js'
import { address, el, link, set } from './dom.js'
import { count, number } from './format.js'
import { card, change, division, game } from './parts.js'

const shownRounds = 50

/**
 * The card of a player's ratings, or false if they have none.
 * @param {Games} games
 * @param {Player} p
 */
export async function ratingsCard (games, p) {
  const items = await Promise.all((p.ratings ?? []).map(async r => {
    /** @type {List<Rating>} */
    const history = await get(`players/${p.uuid}/ratings`, { game: r.game, mode: r.mode, limit: String(shownRounds) })
    return el('li',
      el('div.row.wrap',
        link(address(['leaderboards', r.game], { mode: r.mode, stat: 'rating' }), game(games, r.game, r.mode)), division(r),
        el('span.end.whole', el('strong', number(r.rating)), ' ', change(r.change))),
      history.items.length > 1 && graph(history.items.map(h => h.rating).reverse()),
      el('span.muted.small', `After ${count(r.rounds, 'rated round')}`))
  }))
  return items.length > 0 && card('Ratings', el('ul.list', items))
}

/** @param {number[]} values Oldest first. */
function graph (values) {
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const shape = (/** @type {string} */ tag) => document.createElementNS('http://www.w3.org/2000/svg', tag)
  const svg = set(shape('svg'), {
    viewBox: `0 0 ${values.length - 1} 100`,
    preserveAspectRatio: 'none',
    role: 'img',
    'aria-label': `From ${number(values[0])} to ${number(values[values.length - 1])} over ${count(values.length, 'round')}`
  })
  svg.append(set(shape('polyline'), { points: values.map((v, i) => `${i},${high > low ? 100 * (high - v) / (high - low) : 50}`).join(' ') }))
  return el('div.graph', el('div.muted.small', el('span', number(high)), el('span', number(low))), svg)
}
