// A party of two is in a round of Mace Roulette when the whole server goes. The
// script says "ready" in a file, for the test to restart the server, and logs in
// again once the test has deleted that file. Then one of them gives up.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { run, Vec3 } = require('./player')

const belongings = (p) => ({
  health: p.bot.health,
  items: p.bot.inventory.items().map((item) => `${item.slot} ${item.count} ${item.name}`)
})

run(async ({ join, args: [readyFile, ...versions] }) => {
  const joinAll = (options) => Promise.all(versions.map((version, i) => join(`flayer${i}`, version, options)))
  const first = await joinAll()
  await first[0].ask('/party invite flayer1', /^Invited/)
  await first[1].ask('/party accept flayer0', /You joined the party/)
  first[0].bot.chat('/play mace-roulette')

  // Each leaves their spawn, so that a fresh match would not pass for this one.
  const before = await Promise.all(first.map(async (me) => {
    await me.standOn(2)
    await me.hear(/has begun/)
    const spawn = me.bot.entity.position.clone()
    await me.until('a few steps', () => {
      me.head(new Vec3(0.5, 0, 0.5), 0)
      return me.bot.entity.position.xzDistanceTo(spawn) > 1.5
    })
    me.bot.clearControlStates()
    await me.bot.waitForTicks(60) // longer than the most play that may be lost
    me.leaving = true
    me.bot.removeAllListeners('error').on('error', () => {}) // A killed server resets the connection.
    return { at: me.bot.entity.position.clone(), ...belongings(me) }
  }))
  assert.ok(before.some(({ items }) => items.some((item) => item.endsWith('mace'))))
  fs.writeFileSync(readyFile, 'ready')
  await first[0].until('the restart', () => !fs.existsSync(readyFile))

  const again = await joinAll({ movesOn: true })
  await Promise.all(again.map(async (me, i) => {
    await me.hear(/Play resumes in 1/)
    const { at, ...had } = before[i]
    assert.ok(me.bot.entity.position.distanceTo(at) < 0.1, `${me.name} was at ${at}`)
    assert.deepEqual(belongings(me), had)
  }))

  const [winner, loser] = again
  await winner.ask('/party list', /Party of 2, led by flayer0/)
  loser.bot.chat('/leave')
  const [, name] = await winner.hear(/(\w+) wins the round/)
  const [, round] = await winner.hear(/Round (\d+): you placed/)
  return { winner: name, round: Number(round) }
})
