// Players in two lobbies, and then in a match, read an owner's commands, links and floating text.
// Its arguments are two versions and the config's file.

const assert = require('node:assert/strict')
const { ask, inTwoLobbies, moves } = require('./commands')
const { run } = require('./player')

const LINK = 'https://example.com/discord'

function watch (p) {
  p.opens = []
  p.labels = []
  p.bot.on('message', (m) => JSON.stringify(m.json).includes('open_url') && p.opens.push(JSON.stringify(m.json)))
  p.bot._client.on('entity_metadata', (packet) => p.labels.push(JSON.stringify(packet.metadata)))
}

async function readsCommands (p) {
  p.opens = []
  await ask(p, '/rules', new RegExp(`^Be kind, ${p.name}\\.$`))
  await ask(p, '/discord', /^Join us at /)
  await ask(p, 'see https://example.org/typed', /example\.org\/typed$/)
  assert.equal(p.opens.length, 1, 'only the owner\'s line has a link')
  assert.match(p.opens[0], new RegExp(`"(url|value)":"${LINK}"`))
}

run(async ({ join, args: [older, newer, configFile] }) => {
  const enter = (name) => join(name, name === 'ana' ? older : newer, { movesOn: true, prepare: watch })
  const both = Object.values(await inTwoLobbies(enter, configFile))
  for (const p of both) {
    await p.until('the floating text', () => p.labels.some((label) => label.includes('2 online, 1 here')))
    await readsCommands(p)
  }
  await moves(both, 1, () => Promise.all(both.map((p) => ask(p, '/play mace', /./))))
  for (const p of both) await readsCommands(p)
  return {}
})
