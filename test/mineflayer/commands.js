// What scripts do through chat: typing commands, clicking lines, and being moved by them.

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

// apart waits until a newcomer has been sent on to another lobby than a player's.
const apart = (newcomer, from) => newcomer.until('the other lobby', () =>
  newcomer.servers > 0 && newcomer.bot.players[newcomer.name] && !newcomer.bot.players[from.name] && newcomer.bot.entity.onGround)

// insist asks each second, for an answer that takes a moment to become true.
async function insist (p, line, pattern) {
  p.chat = []
  const asking = setInterval(() => p.bot.chat(line), 1000)
  await p.hear(pattern).finally(() => clearInterval(asking))
  p.typedAt = Date.now()
}

module.exports = { apart, ask, click, insist, meet, moves, noteClicks }
