// Groups, as their players meet them across two lobbies and a shard. A store grants with its key.
// Arguments: the api's URL, the store's key, the config's file, two versions.

const assert = require('node:assert/strict')
const { run } = require('./player')
const { ask, inTwoLobbies, meet, moves } = require('./commands')

const MAY_FLY = 0x04

// watch keeps the commands and the abilities that a player was last sent, and each line as it came.
function watch (p) {
  p.lines = []
  p.bot._client.on('declare_commands', ({ nodes, rootIndex }) => {
    p.commands = nodes[rootIndex].children.map((child) => nodes[child].extraNodeData.name)
    p.hadMute ||= p.commands.includes('mute')
  })
  p.bot._client.on('abilities', ({ flags }) => { p.mayFly = Boolean(flags & MAY_FLY) })
  p.bot.on('message', (line) => p.lines.push(line))
}

const say = async (p, line, listeners, pattern) => {
  listeners.forEach((other) => { other.chat = [] })
  p.bot.chat(line)
  await Promise.all(listeners.map((other) => other.hear(pattern)))
}

run(async ({ join, args: [api, key, configFile, older, newer] }) => {
  const store = async (method, route, body) => {
    const answer = await fetch(`${api}/api/v1/admin/${route}`, { method, headers: { Authorization: `Bearer ${key}` }, body: body && JSON.stringify(body) })
    assert.equal(answer.status, 200)
    return answer.json()
  }
  const enter = (name) => join(name, name === 'ben' ? older : newer, { prepare: watch, movesOn: name === 'ben' })
  const { ana, ben } = await inTwoLobbies(enter, configFile)

  // With no group, and then with one that a store grants twice over.
  await say(ben, '&chello', [ana, ben], /^\(Novice\) ben \[Lv\. 1\] = &chello$/)
  assert.equal(ben.mayFly, false)
  const purchase = { group: 'vip', for: '30d', id: 'order-1' }
  const bought = await store('POST', 'players/ben/groups', purchase)
  assert.equal((await store('POST', 'players/ben/groups', purchase)).until, bought.until)
  await ben.hear(/^You are in the group vip for the next 30d\.$/)
  await ana.hear(/^\[Staff\] key store: group-add ben vip for 30d$/)
  await say(ben, '&chello', [ana, ben], /^\(Novice\) \[VIP\] ben \[Lv\. 1\] = hello$/)
  assert.match(ana.lines.at(-1).toMotd(), /§a\[VIP\] .*§6ben.*§chello/)
  await ask(ben, '/groups', /^vip for another (30d|29d 23h)$/)

  await ben.until('flight, and a prefix in the list', () => ben.mayFly && ben.bot.players.ben.displayName.toString() === '[VIP] ben')
  const teleports = ben.teleports
  const hovering = ben.bot.entity.position.y + 6
  ben.bot.creative.startFlying()
  await ben.bot.creative.flyTo(ben.bot.entity.position.offset(0, 6, 0))
  await ben.bot.waitForTicks(50)
  assert.equal(ben.teleports, teleports, 'he was put back')
  assert.ok(ben.bot.entity.position.y > hovering - 1)
  ben.bot.creative.stopFlying()

  // Someone who has never been seen finds their group waiting.
  await ask(ana, '/group add cy helper 1h on trial', /^cy is in helper for the next 1h\.$/)
  const cy = await enter('cy')
  await cy.until('/mute', () => cy.commands?.includes('mute'))
  assert.ok(!cy.commands.includes('ban'))
  await ask(ana, '/group remove cy helper', /^Took cy out of helper\.$/)
  await cy.until('/mute to go', () => !cy.commands.includes('mute'))
  await ask(cy, '/mute ben', /^Only moderators may do that\.$/)

  // Only his party may have a third player.
  await ask(ana, '/party invite cy', /Invited cy/)
  await ask(cy, '/party accept', /joined the party/)
  await ask(ana, '/party invite ben', /at most 2|full/)
  await ask(ana, '/party disband', /disbanded|ended/)
  for (const guest of [ana, cy]) {
    await ask(ben, `/party invite ${guest.name}`, /Invited/)
    await ask(guest, '/party accept', /joined the party/)
  }
  await ask(ben, '/party disband', /disbanded|ended/)

  // On a shard: the prefix, a locked kit, no flight, and changes that apply in the middle of a match.
  await moves([ben, cy], 1, () => Promise.all([ben, cy].map((p) => ask(p, '/play duels classic', /in the queue/))))
  await meet(ben, cy)
  assert.equal(ben.mayFly, false)
  await say(ben, 'gl', [cy], /\[VIP\] ben .*= gl$/)
  await ask(ben, '/kit archer', /You will start with the kit archer/)
  await ask(cy, '/kit archer', /is for players of certain groups/)
  await store('POST', 'players/cy/groups', { group: 'vip', for: '1h' })
  await cy.hear(/You are in the group vip/)
  await ask(cy, '/kit archer', /You will start with the kit archer/)
  await store('DELETE', 'players/ben/groups/vip')
  await ben.hear(/^You are no longer in the group vip\.$/)
  await say(ben, '&coh', [cy], /\) ben .*= &coh$/)
  await ask(ana, '/group add ben helper 4s', /is in helper/)
  await ben.until('/mute on the shard', () => ben.hadMute)
  await ben.hear(/^You are no longer in the group helper\.$/)
  assert.ok(!ben.commands.includes('mute'))
  await ask(ana, '/round start', /./)
  await cy.until('her bow', () => cy.bot.inventory.items().some((item) => item.name === 'bow'))
  await ben.until('the first kit', () => ben.bot.inventory.items().some((item) => item.name === 'iron_sword'))

  const [link] = await ask(ana, '/console', /http:\S+/)
  assert.ok(ana.lines.some((line) => JSON.stringify(line.json).includes('open_url')))
  await ask(ana, '/round stop', /./)
  return { link }
})
