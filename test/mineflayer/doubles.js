// Two parties of two are a point into a round of sumo doubles when their shard
// goes. The script says "ready" in a file, for the test to take the shard away.
// The teams must be the same afterwards, and the round is played to its end.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { run, Vec3 } = require('./player')

const NAMES = ['ana', 'zoe', 'ben', 'yan'] // so that neither party is next to itself in the alphabet

// colours returns the colour of each name, as one player's client shows it.
const colours = (me) => NAMES.map((name) => me.bot.teamMap[name]?.color)

async function formParty (leader, member) {
  await leader.ask(`/party invite ${member.name}`, /^Invited/)
  await member.hear(/invite/)
  await member.ask(`/party accept ${leader.name}`, /joined/)
}

// walkOff has some players leave the ring, and waits until everyone has read a line.
async function walkOff (losers, everyone, line) {
  everyone.forEach((p) => { p.chat = [] })
  await Promise.all(losers.map((me) => me.until(`${line} after a fall`, () => {
    if (me.heard(new RegExp(`${me.name} fell off`))) me.bot.clearControlStates()
    else me.head(new Vec3(Math.sign(me.bot.entity.position.x) * 12, 0, 0.5), 0)
    return me.heard(line)
  })))
  losers.forEach((me) => me.bot.clearControlStates())
  await Promise.all(everyone.map((me) => me.hear(line)))
}

async function talkToTeam ([speaker, mate], rivals, word) {
  speaker.bot.chat(`/team ${word}`)
  await mate.hear(new RegExp(`${speaker.name} to the team: ${word}`))
  speaker.bot.chat(`said ${word.length}`)
  for (const rival of rivals) {
    await rival.hear(new RegExp(`said ${word.length}`))
    assert.ok(!rival.heard(new RegExp(word)), `${rival.name} read the other team's chat`)
  }
}

run(async ({ join, args: [readyFile, ...versions] }) => {
  const players = await Promise.all(NAMES.map((name, i) => join(name, versions[i % 2])))
  const all = (step) => Promise.all(players.map(step))
  const [winners, losers] = [players.slice(0, 2), players.slice(2)]
  await Promise.all([formParty(...winners), formParty(...losers)])
  for (const [leader] of [winners, losers]) leader.bot.chat('/play duels pairs')

  await all((me) => me.hear(/You are on team/))
  const before = colours(players[0])
  assert.ok(before[0] === before[1] && before[2] === before[3], `a party was split: ${before}`)
  assert.deepEqual([before[0], before[2]].sort(), ['blue', 'red'])
  await all((me) => me.standOn(2))
  await talkToTeam(winners, losers, 'flank')
  await walkOff(losers, players, /A point for/)
  await players[0].bot.waitForTicks(60) // longer than the most play that may be lost
  for (const { bot } of players) NAMES.forEach((name) => delete bot.teamMap[name]) // so the new shard must tell them
  fs.writeFileSync(readyFile, 'ready')

  await all(async (me) => {
    await me.until('the new shard', () => me.servers === 4)
    await me.hear(/Play resumes in 1/)
    assert.deepEqual(colours(me), before)
  })
  await talkToTeam(winners, losers, 'regroup')
  await walkOff(losers, players, /wins the round: (ana, zoe|zoe, ana)!/) // with the second point, so the first was kept
  const [, round] = await players[0].hear(/Round (\d+): you placed #1 of 2/)
  await all((me) => me.standOn(5))
  return { round: Number(round), team: before[0] }
})
