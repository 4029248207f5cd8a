// Checks the web page and the staff console of a network that has played no round yet.
// Usage: node page.js CHROMIUM PUBLIC_URL PRIVATE_URL ADMIN_TOKEN MAP_FILE
const assert = require('node:assert/strict')
const readline = require('node:readline')
const { chromium } = require('playwright-core')
const { region, sees, follow } = require('./tools')
const checkConsole = require('./console')
const checkRefreshes = require('./refreshes')
const checkViews = require('./views')

const [executablePath, base, privateBase, token, map] = process.argv.slice(2)
const quiet = ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync']
const loser = 'Ben_the_16_chars'

const input = readline.createInterface({ input: process.stdin })
const answers = input[Symbol.asyncIterator]()

/** Has the Go test move the network on, and waits until it has. */
async function cue (...words) {
  console.log(words.join('\t'))
  await answers.next()
}

async function isTheOwners (page) {
  await page.goto(base)
  const brand = page.getByRole('link', { name: 'Block & Haven' })
  assert.equal(await brand.locator('img').evaluate(async logo => { await logo.decode(); return logo.naturalWidth }), 48)
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  const copy = page.getByRole('button', { name: 'Copy' })
  assert.equal(await copy.evaluate(button => getComputedStyle(button).backgroundColor), 'rgb(63, 182, 168)')
  await copy.press('Enter')
  await sees(page, 'Copied')
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'play.example.com')
}

async function followsARound (page) {
  await page.goto(base)
  await sees(page, 'No match is running')
  await sees(page, 'No rounds yet')
  await sees(region(page, 'Shards'), '0 of 50 matches')
  assert.doesNotMatch(await page.innerText('main'), /127\.0\.0\.1/)

  await cue('queue')
  await sees(region(page, 'Queues'), '1 waiting')
  await cue('play')
  await sees(region(page, 'Matches'), 'Playing')
  await follow(region(page, 'Matches'), loser)
  await follow(region(page, 'Playing their first round'), 'Mace Roulette')
  await sees(region(page, 'Being played'), loser)
  await cue('end')
  await region(page, 'Results').getByRole('row', { name: `2 ${loser}` }).waitFor()
  await region(page, 'Results').getByRole('columnheader', { name: 'Passes' }).waitFor()
  await region(page, 'Replay').getByRole('slider').waitFor()
  assert.equal(await page.title(), 'Round 1 · Block & Haven')

  await follow(page, 'ana')
  await region(page, 'Rounds').getByRole('row', { name: '#1 Mace Roulette Won' }).waitFor()
  await follow(page, 'Leaderboards')
  await follow(page, 'This week')
  await sees(region(page, 'Mace Roulette'), 'This week')
  await page.getByRole('row', { name: '1 ana 1' }).waitFor()
  await follow(page, 'Slender')
  await sees(page, 'Nobody is on this board yet')
  assert.match(page.url(), /leaderboards\/slender\?.*period=week/)
}

async function fitsAPhone (page) {
  await page.setViewportSize({ width: 360, height: 740 })
  for (const [hash, shows] of [['', '#1'], ['rounds', 'Finished matches'], ['rounds/1', 'Won by'], [`players/${loser}`, 'By game'], ['leaderboards', 'All time']]) {
    await page.goto(`${base}#/${hash}`)
    await sees(page.locator('main'), shows)
    const tooWide = await page.evaluate(() => [...document.querySelectorAll('html, .table')].filter(e => e.scrollWidth > e.clientWidth).length)
    assert.equal(tooWide, 0, `#/${hash} scrolls sideways`)
  }
}

// No real player can have such a name, so the answers are altered on their way.
async function keepsNamesAsTextAndTurnsPages (page) {
  const markup = '<b>bold</b>'
  const { items: [round] } = await (await page.request.get(`${base}api/v1/rounds`)).json()
  round.players.forEach(line => { line.name = markup })
  await page.route('**/api/v1/rounds?*', route => route.fulfill({
    json: route.request().url().includes('cursor=on') ? { items: [round], next: null } : { items: [{ ...round, round: 2 }], next: 'on' }
  }))
  await follow(page, 'Rounds')
  await page.getByRole('button', { name: 'Show more' }).click()
  await page.getByRole('row', { name: `#1 Mace Roulette ${markup}` }).waitFor()
  assert.equal(await page.locator('tbody tr').count(), 2)
  assert.equal(await page.getByRole('button', { name: 'Show more' }).count(), 0)
  await page.unrouteAll()

  await page.getByRole('searchbox').fill(markup)
  await page.keyboard.press('Enter')
  await sees(page, `No player "${markup}" has played a round`)
  assert.equal(await page.locator('b').count(), 0)
}

async function explainsFailuresAndRecovers (page) {
  await page.goto(`${base}#/rounds/77`)
  await sees(page, 'No round 77 has finished')
  await page.goto(`${base}#/nowhere`)
  await sees(page, 'There is no such page')

  await page.route('**/api/**', route => route.abort())
  await follow(page, 'Live')
  await sees(page, 'The server cannot be reached')
  await page.unrouteAll()
  await sees(page, 'Latest rounds')

  await page.route('**/api/**', route => route.abort())
  await sees(page.getByRole('status'), 'This may be out of date')
  await sees(page, 'Latest rounds')
}

async function checkPublicPage (page) {
  assert.equal((await page.request.get(`${base}admin/`)).status(), 404, 'the console is not public')
  for (const check of [isTheOwners, followsARound, fitsAPhone, keepsNamesAsTextAndTurnsPages, explainsFailuresAndRecovers]) await check(page)
  await page.close()
}

async function main () {
  const browser = await chromium.launch({ executablePath, args: quiet })
  const faults = []
  const newPage = async options => {
    const page = await browser.newPage(options)
    page.setDefaultTimeout(90000)
    page.on('pageerror', error => faults.push(error.message))
    page.on('request', request => [base, privateBase].some(own => request.url().startsWith(own)) || faults.push(`asked for ${request.url()}`))
    page.on('console', message => { // Breaches of the policy are told here.
      if (message.type() === 'error' && !message.location().url.includes('/api/')) faults.push(message.text())
    })
    return page
  }
  const onTheNetwork = async () => {
    await checkPublicPage(await newPage())
    await checkConsole({ newPage, cue, base: privateBase, token, map })
  }
  const onFixtures = async () => {
    await checkViews(await newPage(), base)
    await checkRefreshes(await newPage(), base, privateBase)
  }
  try {
    await Promise.all([onTheNetwork(), onFixtures()]) // Both spend most of their time waiting for a refresh.
    assert.deepEqual(faults, [])
    await cue('passed')
  } catch (error) {
    console.error(error, faults, ...await Promise.all(browser.contexts().flatMap(c => c.pages()).map(page => page.innerText('body'))))
    process.exitCode = 1
  } finally {
    input.close()
    await browser.close()
  }
}

main()
