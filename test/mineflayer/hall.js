// Players use the lobby's fixtures, earn a level and are moderated, on a network
// with two lobbies. Its arguments are the config's path and two versions.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { run } = require('./player')
const { follow } = require('./trail')

const BETWEEN_COMMANDS_MS = 260 // A server takes four a second.

async function ask (p, line, pattern) {
  await sleep((p.typedAt ?? 0) + BETWEEN_COMMANDS_MS - Date.now())
  const answer = await p.ask(line, pattern)
  p.typedAt = Date.now()
  return answer
}

// plain gives the characters of the text components in a packet's NBT.
function plain (value) {
  if (value === null || typeof value !== 'object') return ''
  return Object.entries(value).map(([key, part]) => key === 'text' ? part.value ?? part : plain(part)).join('')
}

// watch keeps all of a player's chat, and the lines of their sidebar.
function watch (p) {
  p.everything = []
  p.sidebar = {}
  p.bot.on('messagestr', (line) => p.everything.push(line))
  p.bot.on('login', () => { p.sidebar = {} })
  p.bot._client.on('scoreboard_score', (score) => { p.sidebar[score.itemName] = plain(score.display_name) })
}

const inLobby = (p) => p.until('the compass', () => p.bot.heldItem?.name === 'compass' && p.bot.entity.onGround)
const sidebar = (p, line) => p.until(`${line} on the sidebar`, () => Object.values(p.sidebar).includes(line))
const label = (p, pattern) => p.until(`a label like ${pattern}`, () =>
  Object.values(p.bot.entities).find((e) => e.name === 'text_display' && pattern.test(plain(e.metadata))))

// removed does something, and returns the reason that the player is disconnected with.
async function removed (p, action) {
  p.leaving = true
  const [[reason]] = await Promise.all([once(p.bot, 'kicked'), action()])
  return JSON.stringify(reason)
}

async function refused (name, version) {
  const [host, port] = process.argv[2].split(':')
  const bot = mineflayer.createBot({ host, port: Number(port), username: name, version, auth: 'offline' })
  return removed({ bot }, () => {})
}

async function reload (ana, file) {
  const good = fs.readFileSync(file, 'utf8').replace('spread-margin: 1', 'spread-margin: 0')
  fs.writeFileSync(file, `${good}\nmessages: {hub: {sidebar: Wrong}}\nlevels: 3\n`)
  await ask(ana, '/hg reload', /nothing has changed/)
  await ana.hear(/config\.yml:\d+: .*levels/)
  assert.ok(!Object.values(ana.sidebar).includes('Wrong'))
  fs.writeFileSync(file, good)
  await ask(ana, '/reload', /Processes reached: 6\./)
}

async function queueByClicking (ana, ben) {
  ana.bot.activateItem()
  const menu = await ana.until('the menu', () => ana.bot.currentWindow?.slots[0] && ana.bot.currentWindow)
  assert.equal(menu.slots[0].name, 'mace')
  ana.bot.clickWindow(0, 0, 0).catch(() => {}) // The menu closes, which mineflayer takes for a failure.
  await ana.hear(/You are in the queue for Mace Roulette/)

  const sign = await label(ben, /^Mace Roulette\n0 playing, 1 waiting/)
  const figure = Object.values(ben.bot.entities).find((e) => e.name === 'villager' && e.position.xzDistanceTo(sign.position) < 0.1)
  await follow(ben, () => figure.position, 2.2, () => ben.bot.entity.position.xzDistanceTo(figure.position) <= 2.5)
  await ben.bot.activateEntity(figure)
  await ben.hear(/You are in the queue for Mace Roulette/)
}

// start takes two players from the queue into play, without the waits.
async function start (ana, ben) {
  const from = [ana.servers, ben.servers]
  await ask(ana, '/mace round start', /The queue for Mace Roulette waits no longer/)
  await Promise.all([ana, ben].map((p, i) => p.standOn(from[i] + 1)))
  await ana.hear(/The round starts in/)
  await ask(ana, '/mace round start', /has begun/)
}

async function readRecords (ben) {
  await ask(ben, '/top mace week', /^1\. ana - 1$/)
  await ask(ben, '/top often', /^often is not a game, a mode, a period or a stat/)
  await ask(ben, '/history ana', /^#1 Mace Roulette: won, kills/)
  await ask(ben, '/round 1', /^Round 1 Mace Roulette, .* ago: won by ana$/)
  await ben.hear(/^2\. PlayerName kills 0/)
  await ask(ben, '/round 99', /^Round 99 is not on record/)
  await ask(ben, '/mace stats ana', /Mace Roulette: rounds 1, wins 1/)
  await ask(ben, '/hg stats', /Hunger Games: rounds 0/)
  await ask(ben, '/hg stuck', /only in a match of Hunger Games/)
  await label(ben, /^Mace Roulette wins, .*\n1\. ana - 1$/)
}

async function mute (mo, ben) {
  await ask(mo, '/mute PlayerName 7x', /^7x is not a time/)
  await ask(mo, '/mute playername 2h &cshouting %PLAYER%', /^Done\./)
  const notice = /^You are muted for (2h|1h 5\dm)\. Reason: &cshouting %PLAYER%$/
  await ben.hear(notice)
  for (const line of ['psst', '/msg mo psst', '/pc psst']) await ask(ben, line, notice)
  await ask(mo, '/unmute PlayerName', /^Done\./)
  await ben.hear(/no longer muted/)
}

run(async ({ join, args: [file, older, newer] }) => {
  const ana = await join('ana', older, { prepare: watch })
  await inLobby(ana)
  const ben = await join('PlayerName', newer, { movesOn: true, prepare: watch })
  await ben.until('the other lobby', () => ben.bot.heldItem && !ben.bot.players.ana && !ana.bot.players.PlayerName)
  await inLobby(ben)
  await sidebar(ana, 'Level: 1 (0%)')
  const hello = (await ask(ben, 'Hello!', /.*Hello!.*/))[0]
  assert.equal((await ana.hear(/.*Hello!.*/))[0], hello)

  await reload(ana, file)
  const mo = await join('mo', newer, { prepare: watch })
  await queueByClicking(ana, ben)
  await start(ana, ben)
  await label(mo, /^Mace Roulette\n2 playing, 0 waiting/)
  await ask(ben, '/ban mo', /^Only moderators may do that/)
  await ask(ben, '/report ana &kflies', /^Thank you/)
  await mo.hear(/^\[Staff\] PlayerName: report ana \(&kflies\) \[#4\]$/)
  await ask(mo, '/kick ana', /^Only an admin may do that to a member of staff/)
  await mute(mo, ben)
  await ask(ana, '/announce Last &4one', /^Done\./)
  await Promise.all([mo, ben].map((p) => p.hear(/^\[Announcement\] Last &4one$/)))

  ben.bot.chat('/lobby')
  await Promise.all([inLobby(ana), inLobby(ben)])
  await sidebar(ana, 'Rank: Survivor')
  await sidebar(ana, 'Wins: 1')
  await readRecords(ben)

  // A reload makes mo an admin, who stops the next round from a lobby.
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/( *)- ana/, '$1- ana\n$1- mo'))
  await ask(ana, '/mace reload', /^Reloaded/)
  await Promise.all([ana, ben].map((p) => ask(p, '/play mace', /in the queue/)))
  await start(ana, ben)
  await ana.until('her level on the bar', () => ana.bot.experience.level === 19)
  await ask(ana, 'Again', /^\(Survivor\) ana \[Lv\. 19\] = Again$/)
  await ask(mo, '/hg round stop', /^There is no round to stop/)
  await ask(mo, '/mace round stop', /^Stopping round 2 of Mace Roulette/)
  await Promise.all([inLobby(ana), inLobby(ben)])
  assert.deepEqual(ana.everything.filter((line) => line.startsWith('Level up!')), ['Level up! You are now level 19.'])
  assert.ok(![...ana.everything, ...mo.everything].some((line) => line.includes('psst')))

  // A ban in a match is a forfeit.
  await Promise.all([ana, ben].map((p) => ask(p, '/play mace', /in the queue/)))
  await start(ana, ben)
  assert.match(await removed(ben, () => ask(mo, '/ban PlayerName 1d flying', /^Done\./)), /banned for (1d|23h).*flying/)
  await ana.hear(/ana wins/)
  assert.match(await refused('PlayerName', newer), /banned for (1d|23h).*flying/)

  await ask(mo, '/whitelist on', /^Done\./)
  assert.match(await refused('cy', older), /not on this network's whitelist/)
  await ask(mo, '/whitelist add cy', /^Done\./)
  const cy = await join('cy', older)
  assert.match(await removed(cy, () => ask(mo, '/maintenance on back at six', /^Done\./)), /maintenance.*back at six/)
  assert.match(await refused('cy', older), /maintenance.*back at six/)
  await inLobby(ana)
  assert.match(await removed(ana, () => ask(mo, '/kick ana bedtime', /^Done\./)), /kicked.*bedtime/)
  await ask(mo, '/modlog', /ago mo: kick ana \(bedtime\)$/)
  return { hello }
})
