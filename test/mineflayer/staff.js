// A moderator uses the tools of staff on players in two lobbies and a private match.
// Its arguments are the config's file, the api's address, its token and two versions.

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const { ask, click, insist, inTwoLobbies, meet, moves, noteClicks } = require('./commands')
const { run } = require('./player')

const PINGS_EVERY_MS = 2500 // The tab list's pings go out this often, at most.
const CYS_ADDRESS = '127.0.0.7'

// overhear keeps all that a player is sent, as text.
function overhear (p) {
  p.packets = []
  p.bot._client.on('packet', (data, { name }) => name !== 'map_chunk' &&
    p.packets.push(name + JSON.stringify(data, (_, value) => typeof value === 'bigint' ? String(value) : value)))
  return noteClicks(p)
}

async function expelled (p) {
  p.leaving = true
  const [reason] = await once(p.bot, 'kicked')
  return JSON.stringify(reason)
}

async function filterAndStaffChat ({ sentinel, ana, ben }) {
  await ask(ben, 'D4RN, darning takes ages', /= \*\*\*\*, darning takes ages$/)
  await ana.hear(/= \*\*\*\*, darning takes ages$/)
  await ask(ben, '/msg ana secret d.a.r.n', /^To ana: secret \*{7}$/)
  await ask(ben, '/sc let me in', /Only moderators/)
  await ask(sentinel, '/sc he said darn', /^Staff > sentinel: he said darn$/)
  await ana.hear(/^Staff > sentinel: he said darn$/)
  await ask(ben, 'anyone there?', /anyone there/)
  assert.ok(!ben.packets.some((packet) => packet.includes('he said')))
}

async function watchUnseen ({ sentinel, ana, ben, cy }, api) {
  await ask(sentinel, '/friend add ben', /You asked ben/)
  await click(ben, '/friend accept sentinel', /now friends/)
  await ask(ben, '/party invite ana', /^Invited/)
  await click(ana, '/party accept ben', /You joined/)
  await ask(ben, '/party private', /now private/)
  await moves([ana, ben], 1, () => ben.bot.chat('/play cube'))
  await meet(ana, ben)
  await ask(ana, '/round start', /has begun/)
  await ask(cy, '/observe ben', /Only moderators/)
  await ask(sentinel, '/spectate ben', /That match is private/)

  const publicly = async () => ({
    onShards: (await api('shards')).items.map((shard) => shard.players),
    inMatches: (await api('matches')).items.map((match) => match.players),
    online: (await api('network')).players
  })
  ben.packets = []
  const [, round] = await ask(sentinel, '/observe', /Sulphur Cube #(\d+)/)
  await moves([sentinel], 1, () => click(sentinel, `/observe #${round}`, /Nobody can see you/))
  await sentinel.until('both players', () => sentinel.sees(ana) && sentinel.sees(ben))
  await ask(sentinel, 'oops', /You are watching unseen/)
  await ask(ben, '/pc a party secret, darn', /^Party > ben: a party secret, \*{4}$/)
  await ask(ben, 'you are all bad', /you are all bad/)
  await sentinel.hear(/you are all bad/)
  await ask(ana, '/sc are you there?', /are you there/)
  await sentinel.hear(/^Staff > ana: are you there/)
  assert.deepEqual((await ben.bot.tabComplete('/msg ')).map((offer) => offer.match), ['ana', 'ben'])
  await sleep(PINGS_EVERY_MS)
  assert.deepEqual(await publicly(), { onShards: [2], inMatches: [['ana', 'ben']], online: 4 })
  const betrays = (packet) => packet.includes('sentinel') || packet.includes(sentinel.bot.player.uuid)
  assert.deepEqual(ben.packets.filter(betrays), [])

  await ask(ben, '/friend list', /sentinel in a lobby/)
  await ask(cy, '/spectate sentinel', /sentinel is not in a match/)
  await ask(cy, '/duel sentinel', /You challenged sentinel/)
  await ask(cy, '/report ben rude', /Your report of ben has gone/)
  await sentinel.until('the report', () => sentinel.clicks.some((command) => command.startsWith('/reports #')))
  const open = sentinel.clicks.findLast((command) => command.startsWith('/reports #'))
  await click(sentinel, open, /Close the report/)
  assert.deepEqual(sentinel.chat.filter((line) => line.includes('before:')).map((line) => line.replace(/^.* before: /, '').replace(/\d+:\d\d/, 'M')),
    ['D4RN, darning takes ages (filtered)', 'anyone there?', `you are all bad (round ${round}, M)`])
  await click(sentinel, open.replace('#', 'close '), /^Done/)

  await ask(sentinel, '/msg ben a word with you', /^To ben: a word with you$/)
  await ben.hear(/sentinel: a word with you$/)
  await ask(ben, '/r what is it?', /^To sentinel/)
  await sentinel.hear(/ben: what is it\?$/)

  await ask(sentinel, '/warn ben mind your &cwords', /^Done/)
  await ben.hear(/You are warned by the staff. Reason: mind your &cwords$/)
  ben.packets = []
  await moves([sentinel], 1, () => sentinel.bot.chat('/leave'))
  await ask(ana, '/round stop', /stopped/i)
  await ben.hear(/stopped/i)
  assert.deepEqual(ben.packets.filter(betrays), [])
}

async function warnOffline ({ sentinel, cy }, enter, api) {
  cy.leave()
  await insist(sentinel, '/msg cy hello', /Nobody called cy is online/)
  await ask(sentinel, '/warn ana no', /Only an admin/)
  await ask(sentinel, '/warn cy no false reports', /cy is offline, and will read it/)
  const back = await enter('cy')
  await back.hear(/warned by the staff.*no false reports/)
  while (!(await api('admin/actions?kind=warn&player=cy')).items[0].read) await ask(back, '/party list', /not in a party/)
  back.leave()
  const again = await enter('cy')
  await ask(again, 'sorry', /sorry/)
  assert.ok(!again.packets.some((packet) => packet.includes('false reports')))
  again.leave()
}

async function banByAddress ({ sentinel, ana }, enter) {
  const twin = await enter('twin')
  await ask(twin, 'I am not cy', /I am not cy/)
  const thrownOut = expelled(twin)
  await ask(sentinel, '/banip cy 7d evading', /^Done. sentinel: ban-address cy for 7d \(evading\)/)
  assert.match(await thrownOut, /Your address is banned/)
  await ask(sentinel, '/bans', /ban-address cy/)
  await ask(sentinel, '/modlog cy', /ban-address cy/)
  await ask(sentinel, '/unban cy', /Type \/unbanip cy/)
  await ask(sentinel, '/unbanip cy', /^Done/)
  await ask(await enter('twin'), 'back again', /back again/)
  assert.deepEqual([...sentinel.packets, ...ana.packets].filter((packet) => packet.includes(CYS_ADDRESS)), [])
}

run(async ({ join, args: [configFile, http, token, older, newer] }) => {
  const api = async (route) => (await fetch(`http://${http}/api/v1/${route}`, { headers: { authorization: `Bearer ${token}` } })).json()
  const enter = (name) => join(name, name === 'ben' ? newer : older, { from: ['cy', 'twin'].includes(name) && CYS_ADDRESS, movesOn: name === 'ben', prepare: overhear })
  const cast = { ...await inTwoLobbies(enter, configFile), sentinel: await enter('sentinel'), cy: await enter('cy') }

  await filterAndStaffChat(cast)
  await watchUnseen(cast, api)
  await warnOffline(cast, enter, api)
  await banByAddress(cast, enter)
  return {}
})
