// Checks each view against the answers in fixtures.js, at a desktop's width and at phones'.
const assert = require('node:assert/strict')
const { answers, longName } = require('./fixtures')
const { region, sees, follow, open, fits, contrast } = require('./tools')

const choices = (page, name) => page.getByRole('navigation', { name }).getByRole('link').allInnerTexts()

/** Has the page's requests answered from the table that it returns. */
async function pretend (page) {
  const api = answers()
  await page.unrouteAll()
  await page.route('**/api/v1/**', route => {
    const url = new URL(route.request().url())
    const answer = api[url.pathname.split('/api/v1/')[1]] ?? 404
    const body = typeof answer === 'function' ? answer(url.searchParams) : answer
    const { status, message } = typeof body === 'number' ? { status: body, message: 'it is not there' } : body
    return route.fulfill(status ? { status, json: { error: { message } } } : { json: body })
  })
  await page.reload() // The page keeps the list of games for a while.
  return api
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

async function aRoundNamesRolesAndObjectives (page) {
  await open(page, 'rounds/51', 'All pages found')
  const results = region(page, 'Results')
  await results.getByRole('columnheader', { name: 'Pages' }).waitFor()
  await results.getByRole('row', { name: 'cy Slender' }).waitFor()
  await results.getByRole('row', { name: `${longName} Survivor` }).getByRole('cell', { name: '5', exact: true }).waitFor()
  await fits(page, 'slender')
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
  await open(page, 'rounds/50?t=999&follow=cy', '1:00 / 1:00') // cy is dead by the last frame.
  await open(page, 'rounds/50?t=30', '0:30 / 1:00')
  if (phone) assert.equal(await maps.getAttribute('aria-label'), 'dawn from above', 'the world where most players are')
}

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
  await sees(page, 'Trying again')
  api['rounds/50/replay'] = 429
  await page.waitForResponse(response => response.status() === 429)
  api['rounds/50/replay'] = replay
  await page.getByRole('slider').waitFor()
}

async function aRoundWithoutAReplaySaysSoAndStopsAsking (page, api) {
  let asked = 0
  api['rounds/50/replay'] = () => ++asked && { status: 404, message: 'round 50 was played on other software, which records no replay' }
  await open(page, 'rounds/50', 'Round 50 was played on other software')
  for (let before = 0; before !== asked;) {
    before = asked
    await page.waitForTimeout(2500) // Longer than between two refreshes.
    assert.ok(asked <= 5, `it has asked ${asked} times`)
  }
}

async function theKeyboardKeepsItsPlaceInARedraw (page, api) {
  await open(page, '', 'Latest rounds')
  await page.getByRole('link', { name: 'All rounds' }).focus()
  api.network.players = 4321
  await sees(page, '4,321')
  await page.keyboard.press('Enter')
  await sees(page, 'Finished matches')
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

module.exports = async function checkViews (page, base) {
  await page.goto(base)
  for (const [width, colorScheme] of [[1280, 'light'], [390, 'dark'], [320, 'light']]) {
    await page.setViewportSize({ width, height: 740 })
    await page.emulateMedia({ colorScheme })
    const api = await pretend(page)
    for (const check of [aRoundShowsWhatDecidedIt, aRoundNamesRolesAndObjectives, aReplayCanBeUsed, listsShowWinnersAndTimesAndKeepTheirPlace, boardsOfferOnlyWhatTheGameHas, aProfileIsFreshWhenAskedForAgain]) {
      await check(page, width < 760, api)
    }
    if (width === 390) continue // These wait for timers, so one phone does.
    for (const check of [aReplayIsAskedForAgain, aRoundWithoutAReplaySaysSoAndStopsAsking, theKeyboardKeepsItsPlaceInARedraw, aClickOutlastsARedraw]) await check(page, await pretend(page))
  }
  await page.close()
}
