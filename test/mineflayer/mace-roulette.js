// One player for each version given plays the same round of Mace Roulette.
// Whoever is It chases and hits; the others wait in the middle.

const assert = require('node:assert/strict')
const { run, Vec3 } = require('./player')

const REACH = 2.8
const GLOWING = 0x40
const WINNER = /(\w+) wins the round/
const middle = new Vec3(0.5, 0, 0.5)

function playTick (me, others, report) {
  const { bot } = me
  const rivals = others.map((p) => me.sees(p)).filter(Boolean)
  if (rivals.some((e) => e.heldItem?.name === 'mace' && e.metadata[0] & GLOWING)) report.sawIt = true

  const away = (e) => e.position.distanceTo(bot.entity.position)
  const [prey] = rivals.sort((a, b) => away(a) - away(b))
  if (bot.heldItem?.name !== 'mace' || !prey) return me.head(middle, 2)

  me.head(prey.position, 1.5, true)
  if (away(prey) < REACH && Date.now() > (me.swung ?? 0) + 600) {
    me.swung = Date.now()
    report.swings++
    bot.attack(prey)
  }
}

run(async ({ join, args: versions }) => {
  const players = []
  for (const [i, version] of versions.entries()) players.push(await join(`flayer${i}`, version))
  for (const p of players) p.bot.chat('/play mace-roulette')

  const report = { swings: 0, sawIt: false }
  const winners = await Promise.all(players.map(async (me) => {
    await me.standOn(2)
    await me.hear(/has begun/)
    const others = players.filter((p) => p !== me)
    const [, winner] = await me.until('a winner', () => {
      if (me.bot.game.gameMode === 'spectator') me.bot.clearControlStates()
      else playTick(me, others, report)
      return me.heard(WINNER)
    })
    me.bot.clearControlStates()
    await me.standOn(3)
    return winner
  }))
  assert.equal(new Set(winners).size, 1, `the players heard of different winners: ${winners}`)

  return { ...report, winner: winners[0] }
})
