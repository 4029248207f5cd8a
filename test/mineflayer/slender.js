// Two players play Slender to the ending that is named: pages, timer or kill.

const assert = require('node:assert/strict')
const { run } = require('./player')
const { follow } = require('./trail')

const holds = (p, name) => p.bot.inventory.slots.some((stack) => stack?.name === name)
const spot = (p, name) => p.bot.nearestEntity((e) => e.name === name)

const endings = {
  timer: async () => {},

  pages: (slender, survivor) => follow(survivor, () => spot(survivor, 'item')?.position, 0.5, () => survivor.heard(/found a page/)),

  kill: (slender, survivor) => {
    let swung = 0
    return follow(slender, () => slender.sees(survivor)?.position, 2, () => {
      const prey = slender.sees(survivor)
      if (prey?.position.distanceTo(slender.bot.entity.position) < 3 && Date.now() > swung + 700) {
        swung = Date.now()
        slender.bot.attack(prey)
      }
      return slender.heard(/ killed /)
    })
  }
}

run(async ({ join, args: [ending, ...versions] }) => {
  const players = [await join('first', versions[0]), await join('second', versions[1])]
  const titles = []
  players[0].bot._client.on('set_title_text', (packet) => titles.push(JSON.stringify(packet.text)))
  const both = (step) => Promise.all(players.map(step))
  await both((p) => p.bot.chat('/play slender'))
  await both((p) => p.hear(/has begun/))

  const survivor = await players[0].until('the roles', () => players.find((p) => holds(p, 'lantern')))
  const slender = players.find((p) => p !== survivor)
  await survivor.until('an enderman', () => spot(survivor, 'enderman'))
  await endings[ending](slender, survivor)

  const [, winner] = await survivor.hear(/(\w+) wins the round/)
  await both((p) => p.standOn(3))
  const title = titles.join().match(/\w+ WON!/)
  assert.ok(title, `no ending among ${titles}`)
  return { title: title[0], winner, slender: slender.name }
})
