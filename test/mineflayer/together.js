// Three players go through everything that brings players together, on a network
// with two lobbies. Its arguments are a second proxy's address and two versions.

const assert = require('node:assert/strict')
const { ask, click, meet, moves, noteClicks } = require('./commands')
const { run } = require('./player')

async function whisper (ana, ben) {
  await ask(ana, '/msg nobody hello', /^Nobody called nobody is online/)
  await ask(ana, '/msg BEN &c%j {player} é', /^To ben: &c%j \{player\} é$/)
  await ben.hear(/^From ana: &c%j \{player\} é$/)
  await ask(ben, '/r back', /^To ana: back/)
  await ana.hear(/^From ben: back/)
}

async function ignore (me, pest) {
  await ask(me, `/ignore ${pest.name}`, /You now ignore/)
  await ask(pest, 'unwanted', /= unwanted/)
  await ask(pest, `/msg ${me.name} unwanted`, /^To /)
  await ask(pest, `/party invite ${me.name}`, /^Invited/)
  const meanwhile = me.chat
  await ask(me, `/unignore ${pest.name}`, /no longer ignore/)
  await ask(pest, 'welcome', /= welcome/)
  await me.hear(/= welcome/)
  assert.deepEqual([...meanwhile, ...me.chat].filter((line) => /unwanted|invites you/.test(line)), [])
}

// formParty leaves ana leading ben.
async function formParty (ana, ben, cy) {
  await ask(ana, '/party', /^Usage: \/party invite <player>/)
  for (const guest of [ana, cy]) {
    await ask(ben, `/party invite ${guest.name}`, /^Invited/)
    await click(guest, '/party accept ben', /You joined the party/)
  }
  await ask(ben, '/play mace', /too large for Mace Roulette, which takes at most 2/)
  await ask(ben, '/party promote ana', /ana now leads/)
  await ask(ana, '/party kick cy', /cy was removed/)
  await cy.hear(/You were removed/)
  await ask(ben, '/party list', /Party of 2, led by ana/)
  await ask(ben, '/play cube', /Only your party's leader, ana/)
}

async function playAgainInPrivate (ana, ben, cy) {
  await ask(ana, '/play slender', /ben is still in a round/)
  await moves([ben], 1, () => ben.bot.chat('/leave'))
  await ask(ana, '/party private', /now private/)
  const summaries = async () => {
    const rounds = await Promise.all([ana, ben].map(async (p) => Number((await p.hear(/^Round (\d+): you placed #\d of 2/))[1])))
    assert.equal(rounds[0], rounds[1], 'the party was split')
    return rounds[0]
  }
  await moves([ben], 1, () => ask(ana, '/play slender', /You are in the queue|has begun/))
  const first = await summaries()

  await click(ben, '/play slender', /Only your party's leader/)
  await moves([ana, ben], 2, () => click(ana, '/play slender', /You are in the queue|has begun/))
  const second = await summaries()
  assert.ok(second > first)

  await moves([cy], 1, () => cy.bot.chat('/leave'))
  await ask(cy, '/spectate ana', /not being played now/)
  return [first, second]
}

run(async ({ join, args: [otherProxy, older, newer] }) => {
  const ana = noteClicks(await join('ana', older))
  const ben = noteClicks(await join('ben', newer, { movesOn: true }))
  await ben.until('the other lobby', () => ben.bot.players.ben && !ben.bot.players.ana && ben.bot.entity.onGround)
  const cy = noteClicks(await join('cy', newer))

  await whisper(ana, ben)
  await ignore(await cy.until('a neighbour', () => [ana, ben].find((p) => cy.bot.players[p.name])), cy)
  await formParty(ana, ben, cy)
  await ask(cy, '/spectate ana', /ana is not in a match/)

  // The party lands in one match, and a late joiner fills it.
  await moves([ana, ben], 1, () => ana.bot.chat('/play cube'))
  await moves([cy], 1, () => cy.bot.chat('/play cube'))
  await Promise.all([meet(ana, ben), meet(ana, cy)])
  await ask(ana, '/round start', /has begun/)
  await ask(ana, '/pc on my way', /^Party > ana: on my way/)
  await ben.hear(/^Party > ana: on my way/)
  assert.ok(!cy.heard(/on my way/))

  await moves([cy], 1, () => cy.bot.chat('/leave'))
  await moves([cy], 1, () => cy.bot.chat('/spectate ben'))
  await cy.until('to be a spectator', () => cy.bot.game.gameMode === 'spectator')
  await meet(cy, ben)

  // ben drops, and comes back through the other proxy as he was.
  await ben.until('a sword', () => ben.bot.heldItem)
  const [place, held] = [ben.bot.entity.position.clone(), ben.bot.heldItem.name]
  ben.leave()
  await ana.hear(/ben lost their connection/)
  const again = noteClicks(await join('ben', newer, { proxy: otherProxy, movesOn: true }))
  await ana.hear(/ben is back/)
  await again.until('his place and sword', () => again.bot.entity.position.distanceTo(place) < 1 && again.bot.heldItem?.name === held)
  await ask(again, '/party list', /Party of 2, led by ana/)

  const privateRounds = await playAgainInPrivate(ana, again, cy)
  await ask(ana, '/party disband', /disbanded/)
  await ask(again, '/party leave', /not in a party/)

  // Alone, cy gets a bot to play against.
  await moves([cy], 1, () => cy.bot.chat('/play mace'))
  await meet(cy, { name: 'Bot-1' })
  return { privateRounds }
})
