// Two parties play Bed Wars on the built-in arena, each with one player on either of the
// two versions given. All four collect iron and buy wool, and one of each team bridges to
// the middle. The party that is red then crosses, breaks blue's bed, and kills both defenders.

const assert = require('node:assert/strict')
const { setTimeout: sleep } = require('node:timers/promises')
const { run, Vec3 } = require('./player')

const LAWN_Y = 64
const BRIDGE_Z = 63 // between a base's spawn and its bed
const BETWEEN_COMMANDS_MS = 300 // A server takes four a second.

const count = (p, name) => p.bot.inventory.items().filter((item) => item.name.endsWith(name)).reduce((sum, item) => sum + item.count, 0)
const wield = (p, name) => p.bot.equip(p.bot.inventory.items().find((item) => item.name.endsWith(name)), 'hand')

// steer calls step in each of the player's own ticks until it returns true, so a slow machine only slows them down.
async function steer (p, what, step) {
  let done = false
  const tick = () => {
    if (!done && step()) {
      done = true
      p.bot.clearControlStates()
    }
  }
  p.bot.on('physicsTick', tick)
  await p.until(what, () => done)
  p.bot.off('physicsTick', tick)
}

function walk (p, x, z, sprint = true) {
  const to = new Vec3(x, LAWN_Y, z)
  return steer(p, `the way to ${to}`, () => {
    const left = p.bot.entity.position.xzDistanceTo(to)
    p.head(to, 0, sprint && left > 1.5)
    p.bot.setControlState('sneak', left < 0.6)
    return left < 0.12
  })
}

async function formParty (leader, guest) {
  await leader.ask(`/party invite ${guest.name}`, /^Invited/)
  await guest.ask(`/party accept ${leader.name}`, /You joined the party/)
  await sleep(BETWEEN_COMMANDS_MS)
}

async function buyWool (p) {
  const { bot, spawn } = p
  await walk(p, spawn.x, spawn.z + 7)
  await p.until('iron', () => count(p, 'iron_ingot') >= 8)
  await walk(p, spawn.x, spawn.z)
  await walk(p, spawn.x + 4, spawn.z)
  const iron = count(p, 'iron_ingot')
  await bot.activateEntity(bot.nearestEntity((e) => e.name === 'villager'))
  const shop = await p.until('the shop', () => bot.currentWindow?.containerItems().length > 0 && bot.currentWindow)
  const offer = shop.containerItems().find((item) => item.name.endsWith('_wool') && item.count === 16)
  for (const bought of [16, 32]) {
    await bot.clickWindow(offer.slot, 0, 0)
    await p.until('wool, in a shop that stays open', () =>
      bot.currentWindow === shop && !shop.selectedItem && shop.items().some((item) => item.type === offer.type && item.count === bought))
  }
  bot.closeWindow(shop)
  await p.until('the change', () => count(p, 'iron_ingot') === iron - 8)
  await walk(p, spawn.x, spawn.z)
  await walk(p, spawn.x, BRIDGE_Z + 0.5)
  return offer.name
}

// bridge walks backwards to the middle, sneaks at each edge, and clicks the side of the block that it hangs from.
async function bridge (p) {
  const { bot } = p
  const way = -Math.sign(p.spawn.x)
  const last = way > 0 ? -1 : 0
  const floor = (x) => bot.blockAt(new Vec3(x, LAWN_Y - 1, BRIDGE_Z))
  const clicked = new Set()
  await wield(p, '_wool')
  await bot.look(way * Math.PI / 2, -1.35, true)
  await steer(p, 'the middle', () => {
    const { x } = bot.entity.position
    const under = floor(x)
    if (under.name === 'air' && !clicked.has(under.position.x)) {
      clicked.add(under.position.x)
      bot._genericPlace(floor(x - way), new Vec3(way, 0, 0), { forceLook: 'ignore', swingArm: 'right' })
    }
    bot.setControlState('back', true)
    bot.setControlState('sneak', floor(x + 0.3 * way).name === 'air')
    return under.position.x === last && under.name !== 'air'
  })
  await p.until('the wool to be paid for', () => count(p, '_wool') === 32 - clicked.size)
  return clicked.size
}

async function breakBed (p) {
  const bed = p.bot.findBlock({ matching: (block) => block.name === 'blue_bed', maxDistance: 4 })
  await p.bot.dig(bed, true)
  await p.hear(/BED BROKEN/)
  await p.until('both halves to go', () => [-1, 0, 1].every((z) => p.bot.blockAt(bed.position.offset(0, 0, z)).name === 'air'))
}

// kill has the victim keep walking back to where they stood, and the attacker strike whenever they are in reach.
async function kill (attacker, victim) {
  await wield(attacker, '_sword')
  const post = victim.bot.entity.position.clone()
  const out = () => attacker.heard(new RegExp(`FINAL KILL.*put ${victim.name} out`))
  let ticks = 0
  await Promise.all([
    steer(victim, 'the end', () => {
      victim.head(post, 0.5)
      return out()
    }),
    steer(attacker, `the death of ${victim.name}`, () => {
      const prey = attacker.sees(victim)
      if (prey && ++ticks % 4 === 0 && prey.position.distanceTo(attacker.bot.entity.position) < 2.8) attacker.bot.attack(prey)
      return out()
    })
  ])
}

run(async ({ join, args: [older, newer] }) => {
  const players = await Promise.all([join('ana', older), join('amy', newer), join('ben', newer), join('bob', older)])
  const parties = [players.slice(0, 2), players.slice(2)]
  await Promise.all(parties.map((party) => formParty(...party)))
  for (const [leader] of parties) leader.bot.chat('/play bed-wars doubles')
  for (const p of players) {
    await p.hear(/has begun/)
    await p.standOn(2)
    p.spawn = p.bot.entity.position.floored().offset(0.5, 0, 0.5)
    p.teleports = 0
  }
  const [red, blue] = parties.sort(([a], [b]) => b.spawn.x - a.spawn.x)
  const wool = await Promise.all([...red, ...blue].map(buyWool))
  const blocks = await Promise.all([red[0], blue[0]].map(bridge))

  const home = blue[0].spawn.x
  const z = BRIDGE_Z + 0.5
  await Promise.all([walk(blue[0], home + 1, z), walk(red[0], home + 1.5, z), walk(red[1], home + 2, z)])
  await Promise.all([walk(red[0], home + 1, z - 2), walk(red[1], home, z - 1.2)])
  await breakBed(red[0])
  const putBack = players.map((p) => p.teleports)
  await Promise.all([kill(red[0], blue[0]), kill(red[1], blue[1])])

  for (const p of players) await p.hear(/win/)
  assert.deepEqual(putBack, [0, 0, 0, 0])
  return { winners: red.map((p) => p.name), wool, blocks, chat: red[0].chat }
})
