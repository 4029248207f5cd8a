// Two players are in a round of Mace Roulette when their shard goes. The script
// says "ready" in a file, for the test to take the shard away. It reports how
// the players found things afterwards, and then one of them gives up.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { run, Vec3 } = require('./player')

const roundOf = (p) => p.heard(/Round (\d+): you placed/)?.[1]
const belongings = (p) => ({
  health: p.bot.health,
  items: p.bot.inventory.items().map((item) => `${item.slot} ${item.count} ${item.name}`)
})

run(async ({ join, args: [readyFile, ...versions] }) => {
  const players = []
  for (const [i, version] of versions.entries()) players.push(await join(`flayer${i}`, version))
  const all = (step) => Promise.all(players.map(step))
  for (const p of players) p.bot.chat('/play mace-roulette')

  // Each leaves their spawn, so that a fresh match would not pass for this one.
  const before = await all(async (me) => {
    await me.standOn(2)
    await me.hear(/has begun/)
    const spawn = me.bot.entity.position.clone()
    await me.until('a few steps', () => {
      me.head(new Vec3(0.5, 0, 0.5), 0)
      return me.bot.entity.position.xzDistanceTo(spawn) > 1.5
    })
    me.bot.clearControlStates()
    await me.bot.waitForTicks(60) // longer than the most play that may be lost
    me.chat = []
    return { at: me.bot.entity.position.clone(), ...belongings(me) }
  })
  assert.ok(before.some(({ items }) => items.some((item) => item.endsWith('mace'))))
  fs.writeFileSync(readyFile, 'ready')

  const back = await all(async (me, i) => {
    await me.until('the new shard', () => me.servers === 4)
    const arrived = Date.now()
    await me.hear(/moving to another server/)
    await me.hear(/Play resumes in 1/)
    const { at, ...had } = before[i]
    assert.ok(me.bot.entity.position.distanceTo(at) < 0.1, `${me.name} was at ${at}`)
    assert.deepEqual(belongings(me), had)
    assert.ok(!me.heard(/left the round|lost their connection/))
    return arrived
  })

  const [winner, loser] = players
  loser.bot.chat('/leave')
  const [, name] = await winner.hear(/(\w+) wins the round/)
  const round = await winner.until('the summary', () => roundOf(winner))
  await all((me) => me.standOn(5))
  return { winner: name, round: Number(round), back: Math.max(...back) }
})
