// An admin sets up a map of Slender that lacks its pages: by walking, looking and
// clicking. They try it with bots and save it. It reports what they saw and read.

const { run, Vec3 } = require('./player')

run(async ({ join, args: [version] }) => {
  const ana = await join('ana', version)
  const { bot } = ana
  const labels = () => Object.values(bot.entities).filter((e) => e.name === 'text_display').map((e) => JSON.stringify(e.metadata))
  const read = []
  bot.on('messagestr', (line, position) => position !== 'game_info' && read.push(line))

  await ana.ask('/map edit slender patio', /It still needs 1 more of the marker "page"/)
  await ana.standOn(2)
  await ana.until('the markers', () => labels().some((label) => label.includes('slender')))

  const corner = new Vec3(9.5, 1, 9.5)
  await ana.until('the corner', () => {
    ana.head(corner, 0.3)
    return bot.entity.position.xzDistanceTo(corner) <= 0.3
  })
  await bot.waitForTicks(10)
  const stood = bot.entity.position.floored()
  await ana.ask('/map add page', /Added page 1/)

  await bot.lookAt(new Vec3(6.5, 1, 5.5), true)
  await bot.waitForTicks(4)
  bot.setQuickBarSlot(2)
  bot.activateItem()
  await ana.hear(/Added page 2/)
  await ana.until('their labels', () => labels().filter((label) => label.includes('page')).length === 2)

  await ana.ask('/map try', /Trying patio with \d+ bots/)
  await ana.hear(/The round has begun/)
  const bots = Object.keys(bot.players).filter((name) => name.startsWith('Bot-')).length
  await ana.ask('/leave', /Editing slender\/patio/)
  await ana.standOn(6)
  await ana.ask('/map save', /Saved\./)
  return { stood: [stood.x + 0.5, stood.z + 0.5], bots, read }
})
