// Two players trade blows in a duel of classic combat. One of them blocks a blow with
// a sword and takes every push; the other ignores knockback until staff are told.

const assert = require('node:assert/strict')
const { run } = require('./player')

const REPORT = /the server: report (\w+) \((.*)\)/

const away = (p, other) => p.sees(other).position.distanceTo(p.bot.entity.position)

// close brings a player within reach of another.
async function close (p, other) {
  await p.until('the other to be in reach', () => {
    p.head(p.sees(other).position, 2)
    return away(p, other) < 2.5
  })
  p.bot.clearControlStates()
}

// strike has a player hit another, and returns the health that it took.
async function strike (p, other) {
  const health = other.bot.health
  await p.until('a blow to land', () => {
    p.head(p.sees(other).position, 2)
    if (other.bot.health < health) return true
    if (away(p, other) < 2.8) p.bot.attack(p.sees(other))
    return false
  })
  p.bot.clearControlStates()
  return health - other.bot.health
}

run(async ({ join, args: [older, newer] }) => {
  const staff = await join('mo', newer)
  const honest = await join('honest', older)
  const rooted = await join('rooted', newer)
  for (const p of [honest, rooted]) p.bot.chat('/play duels classic')
  for (const p of [honest, rooted]) await p.hear(/has begun/)
  rooted.bot._client.removeAllListeners('entity_velocity')

  await Promise.all([close(honest, rooted), close(rooted, honest)])
  honest.bot.activateItem()
  await rooted.until('the sword to be raised', () => rooted.sees(honest).metadata[8] & 1)
  const blocked = await strike(rooted, honest)
  honest.bot.deactivateItem()

  for (const p of [honest, rooted]) p.bot.setQuickBarSlot(8) // Bare hands leave both alive for long enough.
  const [, suspect, reason] = await staff.until('a report', () => {
    for (const [p, other] of [[honest, rooted], [rooted, honest]]) {
      p.head(p.sees(other).position, 2)
      if (away(p, other) < 2.8) p.bot.attack(p.sees(other))
    }
    return staff.heard(REPORT)
  })
  assert.equal(rooted.servers, 2, 'the suspect plays on')
  await staff.ask('/reports', /rooted/)
  assert.equal(staff.heard(/honest/), undefined)
  rooted.bot.chat('/leave')
  await honest.hear(/wins/)
  return { blocked, suspect, reason }
})
