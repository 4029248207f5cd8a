// A party of two and a third player play Tag on Minestom three times: undisturbed, with the
// agent killed, and with the server killed. Its argument is a folder, in which it makes a file
// for each thing that the test should do, and waits for the test to remove it.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { run } = require('./player')

const VERSION = '26.1'

// insist asks again until the answer is the one wanted, which may wait for the archive or for the agent.
async function insist (p, line, pattern) {
  const from = p.chat.length
  let asked = 0
  return p.until(`${pattern} after ${line}`, () => {
    if (Date.now() - asked > 1000) {
      asked = Date.now()
      p.bot.chat(line)
    }
    return p.chat.slice(from).map((said) => said.match(pattern)).find(Boolean)
  })
}

run(async ({ join, args: [folder] }) => {
  const have = async (done) => {
    fs.writeFileSync(path.join(folder, done), '')
    await ana.until(done, () => !fs.existsSync(path.join(folder, done)))
  }
  const all = await Promise.all(['ana', 'ben', 'cy'].map((name) => join(name, VERSION)))
  const [ana, ben, cy] = all
  const everyone = (check) => Promise.all(all.map(check))
  const forget = () => all.forEach((p) => { p.chat = [] })
  const whoIsIt = async () => {
    const name = (await everyone((p) => p.hear(/^(\w+) is it!/)))[0][1]
    return all.find((p) => p.name === name)
  }
  const queue = async () => {
    forget()
    await cy.ask('/play tag', /You are in the queue/) // first, since the party could start alone
    ana.bot.chat('/play tag')
    return whoIsIt()
  }
  // finish has whoever is it run someone down, which ends the round.
  const finish = async (it, lobby) => {
    const prey = all.find((p) => p !== it)
    await it.until('a tag', () => {
      if (it.servers === lobby || it.bot._client.state !== 'play') return true
      const target = it.sees(prey)
      if (target && it.bot.entity.onGround && it.bot.entity.isCollidedHorizontally !== undefined) it.head(target.position, 1.5)
      if (target?.position.distanceTo(it.bot.entity.position) < 3) it.bot.attack(target)
      return it.heard(new RegExp(`^${prey.name} is it!`))
    })
    it.bot.clearControlStates()
    const rounds = await everyone(async (p) => Number((await p.hear(/^Round (\d+): you placed #\d of 3/))[1]))
    assert.equal(new Set(rounds).size, 1, 'they were in different matches')
    await everyone((p) => p.standOn(lobby))
    return rounds[0]
  }

  await ana.ask('/party invite ben', /^Invited/)
  await ben.ask('/party accept ana', /You joined the party/)
  let it = await queue()
  ana.bot.chat('darn hello &c{all}')
  ben.bot.chat('/pc just us')
  cy.bot.chat('/msg ben greetings')
  await Promise.all([cy.hear(/\[VIP\] ana.*\*{4} hello &c\{all\}$/), ana.hear(/^Party > .*ben: just us/), ben.hear(/^From .*cy: greetings/)])
  assert.ok(!cy.heard(/just us/))
  const first = await finish(it, 3)
  await insist(it, '/stats', /Tags\D+1\b/)
  await insist(it, '/top tag tags', new RegExp(`${it.name}\\D+1\\b`))
  const transcript = [...it.chat]

  it = await queue()
  await have('kill-agent')
  await insist(ben, '/pc still here', /^Party > .*ben: still here/)
  const second = await finish(it, 5)

  await queue()
  forget()
  await have('kill-server')
  await everyone((p) => p.hear(/^Your match's server was lost\. You are at the front of the queue/))
  await have('start-server')
  it = await whoIsIt()
  const afterCrash = [...ana.chat]
  const third = await finish(it, 9)
  return { rounds: [first, second, third], transcript, afterCrash }
})
