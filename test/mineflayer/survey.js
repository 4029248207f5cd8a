// Reports the blocks and signs that two players see at the positions given, in
// the lobby and then in a match of Mace Roulette.

const { run, Vec3 } = require('./player')

run(async ({ join, args: [positions, ...versions] }) => {
  const places = JSON.parse(positions).map(({ X, Y, Z }) => new Vec3(X, Y, Z))
  const players = [await join('first', versions[0]), await join('second', versions[1])]
  const survey = (server) => Promise.all(players.map(async (p) => {
    await p.standOn(server)
    await p.until('every chunk', () => places.every((at) => p.bot.blockAt(at)))
    return places.map((at) => p.bot.blockAt(at)).map((b) => ({
      name: b.name,
      facing: b.getProperties().facing,
      data: JSON.stringify(b.entity ?? null)
    }))
  }))

  const lobby = await survey(1)
  players.forEach((p) => p.bot.chat('/play mace-roulette'))
  return { lobby, match: await survey(2) }
})
