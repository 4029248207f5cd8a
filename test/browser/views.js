// Checks each view against the answers in fixtures.js, at a desktop's width and at phones'.
const assert = require('node:assert/strict')
const { pretend, longName } = require('./fixtures')
const { region, sees, follow, open, fits, contrast } = require('./tools')

const choices = (page, name) => page.getByRole('navigation', { name }).getByRole('link').allInnerTexts()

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
  await page.getByRole('button', { name: 'Show more' }).press('Enter')
  await page.locator('tbody a:focus').waitFor()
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

async function namesInAReplayDoNotCoverEachOther (page, _, api) {
  const { track } = api['rounds/50/replay']
  const crowd = Array.from({ length: 8 }, (_, i) => ({ name: `Player${i}`, path: Array(track.frames).fill([0, 300 + i, 300, 0, 100]) }))
  api['rounds/50/replay'].track = { ...track, players: crowd }
  await open(page, 'rounds/50?t=1&follow=player7', '0:01 / 1:00')
  const canvas = page.getByRole('img', { name: 'overworld from above' })
  await canvas.evaluate(canvas => {
    const pen = canvas.getContext('2d')
    canvas.written = {}
    pen.fillText = (name, _, y) => { canvas.written[name] = y / Number(pen.font.match(/(\d+)px/)[1]) }
  })
  await page.getByRole('slider').press('ArrowRight')
  await page.waitForFunction(canvas => 'Player7' in canvas.written, await canvas.elementHandle())
  const lines = Object.values(await canvas.evaluate(canvas => canvas.written)).sort((a, b) => a - b)
  assert.ok(lines.length > 2 && lines.slice(1).every((line, i) => line - lines[i] >= 1), `names are on the lines ${lines}`)

  api['rounds/50/replay'].track = { ...track, frames: 0, players: [], deaths: [] }
  await open(page, 'rounds/50', 'The round ended before play began')
  api['rounds/50/replay'].track = track
}

module.exports = async function checkViews (page, base) {
  await page.goto(base)
  for (const [width, colorScheme] of [[1280, 'light'], [390, 'dark'], [320, 'light']]) {
    await page.setViewportSize({ width, height: 740 })
    await page.emulateMedia({ colorScheme })
    const api = await pretend(page)
    for (const check of [
      aRoundShowsWhatDecidedIt, aRoundNamesRolesAndObjectives, aReplayCanBeUsed, namesInAReplayDoNotCoverEachOther,
      listsShowWinnersAndTimesAndKeepTheirPlace, boardsOfferOnlyWhatTheGameHas, aProfileIsFreshWhenAskedForAgain
    ]) await check(page, width < 760, api)
  }
  await page.close()
}
