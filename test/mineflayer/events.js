// Two players talk in every way that there is, and play a round, while a bridge listens.
// Its arguments are the api's address, its token and two versions.

const assert = require('node:assert/strict')
const { setTimeout: sleep } = require('node:timers/promises')
const { run } = require('./player')

const BETWEEN_COMMANDS_MS = 260 // A server takes four a second.

/**
 * @param {{ask: (line: string, pattern: RegExp) => Promise<unknown>}} player
 * @param {string} line
 * @param {RegExp} pattern
 */
async function ask (player, line, pattern) {
  await sleep(BETWEEN_COMMANDS_MS)
  await player.ask(line, pattern)
}

run(async ({ join, args: [api, token, older, newer] }) => {
  const ana = await join('ana', older, { movesOn: true })
  const ben = await join('ben_', newer, { movesOn: true })
  await ana.until('both in a lobby', () => ana.bot.entity?.onGround && ben.bot.entity?.onGround)

  await ask(ana, '@everyone **hi** <@1> &c"é"', /= @everyone/)
  await ask(ana, '/msg ben_ private whisper', /^To ben_/)
  await ask(ana, '/party invite ben_', /^Invited/)
  await ask(ben, '/party accept ana', /You joined the party/)
  await ask(ben, '/pc private party line', /^Party > ben_/)
  await ask(ben, '/party leave', /left/)

  const answer = await fetch(`http://${api}/api/v1/admin/chat`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify({ name: '&4Cy', message: 'bridged §c&c{name}\nline' })
  })
  assert.equal(answer.status, 200)
  const [bridged] = await Promise.all([ana, ben].map((p) => p.hear(/^\[Discord\].*/)))

  const players = [ana, ben]
  const from = players.map((p) => p.servers)
  for (const p of players) p.bot.chat('/play mace-roulette')
  await Promise.all(players.map((p) => p.hear(/has begun/)))
  await ask(ben, 'good luck', /= good luck/)
  await ask(ana, '/report ben_ too *lucky*', /report/i)
  ben.bot.chat('/leave')
  await Promise.all(players.map((p, i) => p.until('the lobby', () => p.servers >= from[i] + 2)))
  return { bridged: bridged[0] }
})
