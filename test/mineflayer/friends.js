// Players become friends across two lobbies and a match, and choose their privacy. Its arguments
// are the config's file and two versions. With "again" after them, it checks what an earlier run has left.

const assert = require('node:assert/strict')
const { ask, click, insist, inTwoLobbies, meet, moves, noteClicks } = require('./commands')
const { run } = require('./player')

// remember keeps all of a player's chat, which ask does not clear.
function remember (p) {
  p.history = []
  p.bot.on('messagestr', (line) => p.history.push(line))
  noteClicks(p)
}

const told = (p, pattern) => p.history.filter((line) => pattern.test(line)).length

async function becomeFriends ({ ana, ben, cy }) {
  await ask(ana, '/friends', /list of friends is empty/)
  await ask(ana, '/friend add nobody', /Nobody called nobody has been here/)
  await ask(ana, '/friend add ANA', /That is you/)
  await ask(ana, '/friend add BEN', /You asked ben/)
  await ask(ana, '/friend add ben', /already asked ben/)
  await click(ben, '/friend accept ana', /You and ana are now friends/)
  await ana.hear(/You and ben are now friends/)
  await ask(cy, '/f add ana', /You asked ana/)
  await click(ana, '/friend deny cy', /You denied the request of cy/)
  await ask(ana, '/friend accept', /no such request/)
  await ask(cy, '/friend requests', /You asked ana/)
  await click(cy, '/friend remove ana', /You withdrew/)
}

async function respectMutesAndIgnores ({ ana, ben, cy }) {
  await ask(ana, '/mute cy', /^Done/)
  await cy.hear(/You are muted/)
  await ask(cy, '/friend add ben', /You are muted/)
  await ask(ana, '/unmute cy', /^Done/)
  await cy.hear(/no longer muted/)
  await ask(ben, '/ignore cy', /You now ignore/)
  await ask(ben, '/friend add cy', /You ignore cy/)
  await ask(cy, '/friend add ben', /You asked ben/)
  await ask(ben, '/friend requests', /no friend requests/)
  assert.equal(told(ben, /cy wants/), 0)
  await ask(cy, '/friend remove ben', /You withdrew/)
  await ask(ben, '/unignore cy', /no longer ignore/)
}

async function choosePrivacy ({ ana, ben, cy }) {
  await ask(ben, '/privacy', /Private messages from: everyone \[friends\] \[nobody\]/)
  await click(ben, '/privacy messages friends', /Private messages from: \[everyone\] friends/)
  await click(ben, '/privacy invites friends', /Parties and duels from/)
  await ask(ben, '/privacy invites some', /^Usage: \/privacy invites everyone\|friends\|nobody/)
  await ask(cy, '/msg ben hello', /ben takes no messages from you/)
  await ask(cy, '/party invite ben', /ben takes no invitations from you/)
  await ask(cy, '/duel ben', /ben takes no invitations from you/)
  await ask(cy, '/privacy messages nobody', /Private messages from/)
  await ask(cy, '/privacy requests nobody', /Friend requests from/)
  await ask(ben, '/friend add cy', /cy takes no friend requests/)
  await ask(ben, '/msg cy hello', /cy takes no messages from you/)
  await ask(ana, '/msg cy staff may', /^To cy/)
  await ask(cy, '/r and be answered', /^To ana/)
  await ask(cy, '/privacy messages everyone', /Private messages from/)
  await ask(cy, '/privacy requests everyone', /Friend requests from/)
}

async function findAndJoinEachOther ({ ana, ben, cy }) {
  await ask(ben, '/play cube', /You are in the queue/)
  await ask(ana, '/friend list', /ben in the queue for Sulphur Cube \[Invite\]$/)
  await moves([ben, cy], 1, () => cy.bot.chat('/play cube'))
  await ask(ana, '/friend list', /ben playing Sulphur Cube \[Invite\] \[Watch\]$/)
  await moves([ana], 1, () => click(ana, '/spectate ben', /You are spectating/))
  await meet(ana, ben)
  await ask(ben, '/friend list', /ana watching Sulphur Cube \[Invite\]$/)
  await click(ana, '/party invite ben', /^Invited/)
  await click(ben, '/party accept ana', /You joined the party/)
  await ask(ana, '/party disband', /disbanded/)
  await ask(ben, '/privacy status nobody', /Show that I am online/)
  await ask(ana, '/friend list', /ben offline/)
  await ask(ben, '/privacy status friends', /Show that I am online/)
  await moves([ana, ben], 1, () => [ana, ben].forEach((p) => p.bot.chat('/leave')))
  await ask(ana, '/friend list', /ben in a lobby/)
  assert.equal(told(ana, /^Friend > /) + told(ben, /^Friend > /), 0, 'a change of server is no login')
}

async function comeAndGo ({ ana, ben, cy }, enter) {
  cy.leave()
  await insist(ana, '/msg cy hello', /Nobody called cy is online/)
  ben.leave()
  await insist(ana, '/friend list', /ben offline/) // which takes as long as a change of server may
  await ask(ana, '/friend add cy', /You asked cy/)
  await enter('ben')
  await ana.hear(/^Friend > ben is online. \[Invite\]$/)
  const back = await enter('cy')
  await back.until('the requests that waited', () => told(back, /You have 1 friend request\./))
  await click(back, '/friend requests', /ana asks you/)
  await click(back, '/friend accept ana', /now friends/)
  await ask(ana, '/friend list', /2 of 2 online/)
  assert.equal(told(ana, /^Friend > /), 1)
}

async function checkWhatLasted ({ ana, ben, cy }) {
  await insist(ana, '/friend list', /2 of 2 online/)
  await ask(cy, '/msg ben hello', /ben takes no messages from you/)
  await ask(ben, '/friend remove ana', /ana is no longer your friend/)
  await ask(ana, '/party invite ben', /ben takes no invitations from you/)
  await ask(ana, '/friend list', /1 of 1 online/)
}

run(async ({ join, args: [configFile, older, newer, again] }) => {
  const enter = (name) => join(name, name === 'ana' ? older : newer, { movesOn: name === 'ben' && !again, prepare: remember })
  const pair = again ? { ana: await enter('ana'), ben: await enter('ben') } : await inTwoLobbies(enter, configFile)
  const cast = { ...pair, cy: await enter('cy') }
  for (const step of again ? [checkWhatLasted] : [becomeFriends, respectMutesAndIgnores, choosePrivacy, findAndJoinEachOther, comeAndGo]) {
    await step(cast, enter)
  }
  return {}
})
