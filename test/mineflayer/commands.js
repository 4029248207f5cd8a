// What scripts do through chat: typing commands, clicking lines, and being moved by them.

const fs = require('node:fs')
const { setTimeout: sleep } = require('node:timers/promises')

const BETWEEN_COMMANDS_MS = 260 // A server takes four a second.

async function ask (p, line, pattern) {
  await sleep((p.typedAt ?? 0) + BETWEEN_COMMANDS_MS - Date.now())
  const answer = await p.ask(line, pattern)
  p.typedAt = Date.now()
  return answer
}

// noteClicks keeps the command of each clickable line that a player gets.
function noteClicks (p) {
  p.clicks = []
  p.bot.on('message', (m) => p.clicks.push(...JSON.stringify(m.json).match(/(?<="(?:command|value)":")\/[^"]+/g) ?? []))
  return p
}

async function click (p, command, pattern) {
  await p.until(`a line that runs ${command}`, () => p.clicks.includes(command))
  return ask(p, command, pattern)
}

// moves does something, and waits until it has taken the players so many servers further.
async function moves (players, steps, action) {
  const from = players.map((p) => p.servers)
  players.forEach((p) => { p.chat = [] })
  await action()
  await Promise.all(players.map((p, i) => p.until(`${steps} moves`, () => p.servers === from[i] + steps && p.bot.players[p.name])))
}

const meet = (a, b) => a.until(`${b.name} in the list`, () => a.bot.players[b.name])

// inTwoLobbies brings in ana, who is an admin, and ben, whom a spread-margin of 1 sends to the other lobby. It then
// turns that off in the config's file, since what a player types while they are sent on is lost.
async function inTwoLobbies (enter, configFile) {
  const [ana, ben] = [await enter('ana'), await enter('ben')]
  await ben.until('the other lobby', () => ben.bot.players.ben && !ben.bot.players.ana && ben.bot.entity.onGround)
  fs.writeFileSync(configFile, fs.readFileSync(configFile, 'utf8').replace('spread-margin: 1', 'spread-margin: 0'))
  await ask(ana, '/reload', /Reloaded the config/)
  return { ana, ben }
}

// insist asks each second, for an answer that takes a moment to become true.
async function insist (p, line, pattern) {
  p.chat = []
  const asking = setInterval(() => p.bot.chat(line), 1000)
  await p.hear(pattern).finally(() => clearInterval(asking))
  p.typedAt = Date.now()
}

module.exports = { ask, click, insist, inTwoLobbies, meet, moves, noteClicks }
