// Two players, on the two versions given, start beside the cornucopia's chests.
// The first loots a bow and arrows from one, and shoots the second.

const assert = require('node:assert/strict')
const { setTimeout: sleep } = require('node:timers/promises')
const { run } = require('./player')

// Not counted in ticks, which stop when the round ends and the player is moved.
const DRAW_MS = 1200

async function loot (me) {
  const { bot } = me
  const chest = await me.until('a chest', () =>
    bot.findBlock({ matching: bot.registry.blocksByName.chest.id, maxDistance: 4 }))
  const window = await bot.openContainer(chest)
  const found = window.containerItems()
  for (const { slot } of found) await bot.clickWindow(slot, 0, 1) // with shift
  await me.until('an empty chest', () => window.containerItems().length === 0)
  window.close()
  await me.until('the loot', () => bot.inventory.items().length === found.length)
  return found.map((item) => item.name).sort()
}

async function shoot (me, prey) {
  const { bot } = me
  await bot.lookAt(prey.position.offset(0, 1.3, 0), true)
  bot.activateItem()
  await sleep(DRAW_MS)
  bot.deactivateItem()
  await sleep(500)
}

run(async ({ join, args: versions }) => {
  const archer = await join('archer', versions[0])
  const victim = await join('victim', versions[1])
  const players = [archer, victim]
  const report = {}
  victim.bot.on('forcedMove', () => {
    if (victim.bot.entity.position.y > 100) report.restingPlace = victim.bot.entity.position.floored()
  })

  for (const p of players) p.bot.chat('/play hg')
  for (const p of players) {
    await p.standOn(2)
    await p.hear(/has begun/)
  }

  report.loot = await loot(archer)
  await archer.bot.equip(archer.bot.registry.itemsByName.bow.id, 'hand')
  await archer.until('the victim in sight', () => archer.sees(victim))
  for (let tries = 0; archer.sees(victim) && !archer.heard(/killed/); tries++) {
    assert.ok(tries < 40, 'the arrows never hit')
    await shoot(archer, archer.sees(victim))
  }

  for (const p of players) {
    await p.hear(/archer killed victim/)
    await p.hear(/archer wins the round/)
    await p.standOn(3)
  }
  return report
})
