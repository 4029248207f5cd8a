// One player fetches the cube. The other kills them for it, and carries it to the win.

const assert = require('node:assert/strict')
const { run, Vec3 } = require('./player')

const centre = new Vec3(0.5, 0, 0.5)
const carries = (p) => p.bot.inventory.slots.some((stack) => stack?.name === 'yellow_stained_glass')

run(async ({ join, args: versions }) => {
  const first = await join('first', versions[0])
  const hunter = await join('hunter', versions[1])
  const news = []
  first.bot._client.on('action_bar', ({ text }) => news.push(JSON.stringify(text)))
  const both = (step) => Promise.all([first, hunter].map(step))
  await both((p) => p.bot.chat('/play sulphur-cube'))
  await both((p) => p.standOn(2))
  await both((p) => p.hear(/has begun/))

  // The hunter waits just out of the cube's reach, so that the Carrier has no time to score.
  await hunter.until('the hall', () => {
    hunter.head(centre, 5)
    return hunter.bot.entity.position.xzDistanceTo(centre) <= 5
  })
  await first.until('the cube', () => {
    first.head(centre, 0.5)
    return carries(first)
  })
  first.bot.clearControlStates()

  let swung = 0
  await hunter.until('the kill', () => {
    const prey = hunter.sees(first)
    if (!prey) return carries(hunter)
    hunter.head(prey.position, 2)
    if (prey.position.distanceTo(hunter.bot.entity.position) < 3 && Date.now() > swung + 700) {
      swung = Date.now()
      hunter.bot.attack(prey)
    }
    return carries(hunter)
  })
  hunter.bot.clearControlStates()
  await first.hear(/hunter killed first/)
  await first.until('the respawn', () => !carries(first) && first.bot.game.gameMode !== 'spectator' && first.bot.health === 20)
  assert.ok(news.some((line) => line.includes('took the cube from')))
  assert.ok(!first.heard(/the cube from|picked up/), 'a change of Carrier was in chat')

  const [, winner] = await first.hear(/(\w+) wins the round/)
  await both((p) => p.standOn(3))
  return { winner }
})
