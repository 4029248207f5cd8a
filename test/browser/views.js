// Checks each view against the answers in fixtures.js, at a desktop's width and at phones'.
// With SCREENSHOTS set to a folder, it leaves a picture of each there.
const assert = require('node:assert/strict')
const { answers, longName } = require('./fixtures')

const region = (page, name) => page.getByRole('region', { name, exact: true })
const sees = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor()
const follow = (within, name) => within.getByRole('link', { name, exact: true }).first().click()
const choices = (page, name) => page.getByRole('navigation', { name }).getByRole('link').allInnerTexts()

/** Has the page's requests answered from the table that it returns. */
async function pretend (page) {
  const api = answers()
  await page.unrouteAll()
  await page.route('**/api/v1/**', route => {
    const url = new URL(route.request().url())
    const answer = api[url.pathname.split('/api/v1/')[1]] ?? 404
    const body = typeof answer === 'function' ? answer(url.searchParams) : answer
    return route.fulfill(typeof body === 'number' ? { status: body, json: { error: { message: 'it is not there' } } } : { json: body })
  })
  return api
}

/** Goes to a view, and waits until it shows some text. */
async function open (page, hash, shows) {
  await page.evaluate(hash => { location.hash = '#/nowhere/' + hash }, hash)
  await sees(page, 'There is no such page')
  await page.evaluate(hash => { location.hash = '#/' + hash }, hash)
  await sees(page.locator('main'), shows)
}

async function fits (page, name) {
  const cut = await page.evaluate(() => [...document.querySelectorAll('html, .table, .player > span')].filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent))
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${page.viewportSize().width}.png`, fullPage: true })
  assert.deepEqual(cut, [], `${name} at ${page.viewportSize().width} px`)
}

async function aRoundShowsWhatDecidedIt (page) {
  await open(page, 'rounds/50', 'The highest score at the time limit')
  await sees(page, 'Bed Wars: Doubles')
  const results = region(page, 'Results')
  await results.getByRole('columnheader', { name: 'Score' }).waitFor()
  await results.getByRole('cell', { name: '1,250', exact: true }).waitFor()
  for (const text of ['Aqua', 'Builder', 'Beds broken', '−17']) await sees(results, text)
  await fits(page, 'round')
}

async function aReplayCanBeUsed (page, phone) {
  await open(page, 'rounds/50?t=12&follow=cy', '0:12 / 1:00')
  const [replay, maps] = [region(page, 'Replay'), page.locator('.views canvas:visible')]
  assert.ok((await replay.getByRole('slider').boundingBox()).width > 240)
  assert.equal(await maps.count(), phone ? 1 : 2)
  if (phone) {
    assert.equal(await maps.getAttribute('aria-label'), 'dawn from above', 'the world of the player who is followed')
    await replay.getByLabel('World', { exact: true }).selectOption('0')
    assert.equal(await maps.getAttribute('aria-label'), 'overworld from above')
  }
  const nameHeight = await maps.first().evaluate(canvas => {
    const pen = canvas.getContext('2d')
    return Number(pen.font.match(/(\d+)px/)[1]) * pen.getTransform().a * canvas.clientWidth / canvas.width
  })
  assert.ok(nameHeight > 11.9, `names are ${nameHeight} px high`)
  assert.ok(await contrast(replay.locator('.later').first()) >= 4.5)

  await replay.getByRole('button', { name: 'killed cy' }).last().click()
  const box = await replay.getByRole('img', { name: 'dawn from above' }).boundingBox()
  assert.ok(box.y >= 0 && box.y + box.height <= page.viewportSize().height, 'the map is in view')
  assert.match(await replay.getByRole('link', { name: 'Link to this moment' }).getAttribute('href'), /^#\/rounds\/50\?t=50/)
  await fits(page, 'replay')
}

/** The contrast of an element's text against its card, as WCAG defines it. */
const contrast = text => text.evaluate(element => {
  const [style, card] = [getComputedStyle(element), getComputedStyle(element.closest('.card'))]
  const [ink, paper] = [style.color, card.backgroundColor].map(colour => colour.match(/[\d.]+/g).slice(0, 3).map(v => v / 255))
  const light = rgb => rgb.map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4).reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05)
  const ratio = light(ink.map((v, i) => paper[i] + (v - paper[i]) * style.opacity)) / light(paper)
  return Math.max(ratio, 1 / ratio)
})

async function listsShowWinnersAndTimesAndKeepTheirPlace (page) {
  await open(page, '', 'Latest rounds')
  await region(page, 'Latest rounds').getByRole('link', { name: '#7', exact: true }).waitFor()
  for (const text of [longName, '5m ago']) await sees(region(page, 'Latest rounds'), text)
  await sees(region(page, 'Queues'), 'Bed Wars: Doubles')
  await fits(page, 'live')

  await open(page, 'rounds', 'Finished matches')
  await page.getByRole('button', { name: 'Show more' }).click()
  const row = page.getByRole('link', { name: '#50', exact: true })
  await row.scrollIntoViewIfNeeded()
  const place = await row.boundingBox()
  await row.click()
  await sees(page, 'Won by')
  await page.goBack()
  assert.deepEqual(await row.boundingBox(), place)
}

async function boardsOfferOnlyWhatTheGameHas (page) {
  await open(page, 'leaderboards/bed-wars?stat=beds-broken', 'Bed Wars: Solo')
  assert.deepEqual(await choices(page, 'Figure'), ['Wins', 'Kills', 'Beds broken'])
  await follow(page, 'Slender')
  await sees(page, 'Nobody is on this board yet')
  assert.deepEqual([await choices(page, 'Figure'), await choices(page, 'Mode')], [['Wins', 'Kills'], []])
  await follow(page, 'Bed Wars')
  await follow(page, 'Doubles')
  await follow(page, 'Rating')
  await sees(region(page, 'Bed Wars: Doubles'), 'Gold')
  await fits(page, 'leaderboard')
}

async function aProfileIsFreshWhenAskedForAgain (page, _, api) {
  await open(page, 'players/ana', 'Level 4')
  await sees(region(page, 'By game'), 'Beds broken 17')
  await page.getByRole('img', { name: 'From 1,200 to 1,320 over 7 rounds' }).waitFor()
  await fits(page, 'profile')
  const search = async name => {
    await page.getByRole('searchbox').fill(name)
    await page.keyboard.press('Enter')
  }
  api['players/ana'].level = 5
  await search('ana')
  await sees(page, 'Level 5')
  await search('newcomer')
  await sees(region(page, 'Playing their first round'), 'Bed Wars: Solo')
  await search('.')
  await sees(page, 'Nothing is called "."')

  await open(page, 'rounds', '#90')
  api.rounds = { items: [], next: null }
  await follow(page, 'Rounds')
  await sees(page, 'No rounds yet')
}

async function aReplayIsAskedForAgain (page, api) {
  const replay = api['rounds/50/replay']
  api['rounds/50/replay'] = 503
  await open(page, 'rounds/50', 'The replay did not load')
  api['rounds/50/replay'] = replay
  await page.getByRole('slider').waitFor()
}

async function aClickOutlastsARedraw (page, api) {
  await open(page, '', 'Latest rounds')
  await page.getByRole('link', { name: 'All rounds' }).hover()
  await page.mouse.down()
  api.network.players++
  await page.waitForResponse('**/api/v1/network?*')
  await page.waitForTimeout(300) // Time for the redraw that must not come.
  await page.mouse.up()
  await sees(page, 'Finished matches')
}

module.exports = async function checkViews (page) {
  for (const [width, colorScheme] of [[1280, 'light'], [390, 'dark'], [320, 'light']]) {
    await page.setViewportSize({ width, height: 740 })
    await page.emulateMedia({ colorScheme })
    const api = await pretend(page)
    for (const check of [aRoundShowsWhatDecidedIt, aReplayCanBeUsed, listsShowWinnersAndTimesAndKeepTheirPlace, boardsOfferOnlyWhatTheGameHas, aProfileIsFreshWhenAskedForAgain]) {
      await check(page, width < 760, api)
    }
  }
  for (const check of [aReplayIsAskedForAgain, aClickOutlastsARedraw]) await check(page, await pretend(page))
}
