// A party visits the Minestom server of java/visit, which the config lists as
// survival. It comes back by that server's Connect, and by its crash.

const { run } = require('./player')

run(async ({ join }) => {
  const ana = await join('ana', '26.1')
  const ben = await join('ben', '26.1')
  const old = await join('old', '1.21.4')
  const listed = async (player, state) => {
    while (!state.test((await player.ask('/server', /Survival.*/))[0])) await player.bot.waitForTicks(20)
  }
  await listed(old, /Needs Minecraft 26\.1–26\.1\.2/)
  await old.ask('/server survival', /Survival needs Minecraft 26\.1/)
  await ana.ask('/party invite ben', /ben/)
  await ben.hear(/ana/)
  await ben.ask('/party accept ana', /You joined/)

  await ana.ask('/server survival', /Sending you to Survival/)
  await Promise.all([ana.standOn(2), ben.standOn(2)])
  await ana.until('ben in the meadow', () => ana.sees(ben))
  await ana.hear(/Welcome to the meadow, ana/)
  await ana.ask('/party chat over here', /over here/)
  await ben.hear(/over here/)
  const brand = ana.bot.game.serverBrand

  ben.bot.chat('/back')
  await ben.standOn(3)
  await listed(ben, /1 online/)
  await ana.ask('/crash', /The server you were on went down/)
  await ana.standOn(3)
  await listed(ben, /Offline/)
  return { brand }
})
