// One player makes the whole expedition, on the built-in worlds at radius 24
// with no guardians. A second waits at camp, and leaves at the end.

const assert = require('node:assert/strict')
const { run, Vec3 } = require('./player')

const MATERIALS = ['blaze_powder', 'heart_of_the_sea', 'nether_star']
const at = (x, z) => new Vec3(x + 0.5, 64, z + 0.5)
const camp = { name: 'overworld', portal: at(0, -9) }
const dawn = { name: 'the_end', portal: at(0, -4), plaza: at(0, 0), bed: at(0, 7), sites: [at(0, 16), at(14, -8), at(-14, -8)] }

const world = (me) => me.bot.game.dimension
const find = (me, name) => me.bot.inventory.items().find((item) => item.name === name)

// walk heads for a point until the player is there, or until something else is so.
async function walk (me, to, done = () => me.bot.entity.position.xzDistanceTo(to) < 0.7) {
  await me.until(`the end of the walk to ${to}`, () => {
    me.head(to, 0.3, me.bot.entity.position.xzDistanceTo(to) > 2)
    return done()
  })
  me.bot.clearControlStates()
}

async function cross (me, from, to) {
  await walk(me, from.portal, () => world(me) === to.name)
  await me.until(`the portal's frame in ${to.name}`, () => me.bot.blockAt(to.portal.offset(0, -1, 0))?.name === 'crying_obsidian')
  await me.standOn(2)
}

// click sends a click and waits for its result. Mineflayer's own guesses at it can race with the server's answer.
async function click (me, slot, mouseButton, mode, done) {
  me.bot._client.write('window_click', { windowId: 0, stateId: 0, slot, mouseButton, mode, changedSlots: [], cursorItem: undefined })
  await me.until(`the result of a click on slot ${slot}`, done)
}

async function wield (me, name) {
  const { slot } = await me.until(name, () => find(me, name))
  const hand = me.bot.inventory.hotbarStart + me.bot.quickBarSlot
  if (slot !== hand) await click(me, slot, me.bot.quickBarSlot, 2, () => me.bot.inventory.slots[hand]?.name === name)
}

async function sleep (me) {
  const { bot } = me
  await walk(me, dawn.bed.offset(0, 0, -3))
  await wield(me, 'red_bed')
  await bot.activateBlock(bot.blockAt(dawn.bed.offset(0, -1, 0)))
  await me.until('the bed', () => bot.blockAt(dawn.bed).name === 'red_bed')
  await bot.activateBlock(bot.blockAt(dawn.bed))
  await me.hear(/Respawn point set/)
}

async function die (me) {
  await walk(me, dawn.plaza)
  await me.ask('/giveup', /gave up/)
  await me.until('a respawn beside the bed', () => me.bot.game.gameMode !== 'spectator' && me.bot.entity.position.distanceTo(dawn.bed) < 3)
}

async function craft (me) {
  const { slots } = me.bot.inventory
  for (const [i, name] of MATERIALS.entries()) {
    await wield(me, name)
    await click(me, 1 + i, me.bot.quickBarSlot, 2, () => slots[1 + i]?.name === name)
  }
  await me.until('the Stabilizer in the result slot', () => slots[0]?.name === 'clock')
  await click(me, 0, 0, 1, () => find(me, 'clock'))
  assert.ok(!MATERIALS.some((name) => slots.some((item) => item?.name === name)), 'crafting left a material')
}

run(async ({ join, args: versions }) => {
  const [me, other] = await Promise.all([join('explorer', versions[0]), join('camper', versions[1])])
  const { bot } = me
  const advice = []
  bot._client.on('action_bar', ({ text }) => advice.push(JSON.stringify(text)))
  const advised = (words) => me.until(`"${words}" on the action bar`, () => advice.some((line) => line.includes(words)))
  for (const p of [me, other]) p.bot.chat('/play chrono-dawn')
  await me.standOn(2)
  await me.hear(/has begun/)

  const worlds = [world(me)]
  await walk(me, camp.portal.offset(0, 0, 6))
  await advised('one-way')
  await cross(me, camp, dawn)
  worlds.push(world(me))
  await walk(me, dawn.portal)
  await advised('leads nowhere')

  await sleep(me)
  await die(me)
  worlds.push(world(me))

  for (const site of dawn.sites) {
    const had = MATERIALS.filter((name) => find(me, name)).length
    await walk(me, site, () => MATERIALS.filter((name) => find(me, name)).length > had)
    await walk(me, dawn.plaza, () => bot.entity.position.xzDistanceTo(dawn.plaza) < 2)
  }
  await craft(me)
  await wield(me, 'clock')
  await walk(me, dawn.portal.offset(0, 0, 2))
  await bot.activateBlock(bot.blockAt(dawn.portal.offset(2, 1, 0)))
  await other.hear(/explorer stabilized the portal/)
  await cross(me, dawn, camp)
  worlds.push(world(me))

  other.bot.chat('/leave')
  await me.hear(/explorer wins the round/)
  return { worlds }
})
