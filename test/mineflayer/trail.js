// Walking round obstacles, for players who must get somewhere on a map of trees and walls.

const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]]
const MOST_STEPS = 30_000

// search returns the blocks on a way from the player's feet to the goal, or as near to it as can be.
function search (bot, goal) {
  const free = (p) => bot.blockAt(p)?.boundingBox === 'empty'
  const firm = (p) => bot.blockAt(p)?.shapes.some((box) => box[4] === 1)
  const stands = (p) => free(p) && free(p.offset(0, 1, 0)) && firm(p.offset(0, -1, 0))

  const start = bot.entity.position.offset(0, 0.2, 0).floored()
  const from = new Map([[String(start), null]])
  const open = [start]
  let best = start
  while (open.length > 0 && from.size < MOST_STEPS && best.xzDistanceTo(goal.floored()) > 0) {
    open.sort((a, b) => b.distanceTo(goal) - a.distanceTo(goal))
    const at = open.pop()
    if (at.xzDistanceTo(goal.floored()) < best.xzDistanceTo(goal.floored())) best = at
    for (const [dx, dz] of SIDES) {
      const next = [0, 1, -1].map((dy) => at.offset(dx, dy, dz)).find(stands)
      if (!next || from.has(String(next)) || (next.y !== at.y && !free((next.y > at.y ? at : next).offset(0, 2, 0)))) continue
      from.set(String(next), at)
      open.push(next)
    }
  }
  const way = []
  for (let at = best; at; at = from.get(String(at))) way.unshift(at.offset(0.5, 0, 0.5))
  return way
}

// follow walks a player towards wherever goal() says, stopping within a distance, until done() holds.
async function follow (player, goal, within, done) {
  const { bot } = player
  let way = []
  let searched = 0
  await player.until('the end of the trail', () => {
    const to = goal()
    const here = bot.entity.position
    if (to && bot.entity.onGround && Date.now() > searched + 2000) {
      way = search(bot, to).slice(1)
      searched = Date.now()
    }
    // Under load the player may have passed several blocks since the last look.
    way = way.slice(way.findLastIndex((step) => step.xzDistanceTo(here) < 0.7) + 1)
    const near = to && here.xzDistanceTo(to) <= within
    if (to) player.head(near ? to : way[0] ?? to, near ? within : 0.1)
    bot.setControlState('left', false)
    bot.setControlState('jump', Boolean(to) && !near && bot.entity.isCollidedHorizontally)
    return done()
  })
  bot.clearControlStates()
}

module.exports = { follow }
