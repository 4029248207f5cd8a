// Answers of the API that a short test could not bring about: many rounds, teams, two worlds.

const mode = (name, title, more) => ({ mode: name, title, minPlayers: 2, maxPlayers: 8, teamSize: 0, rated: false, maps: [], ...more })
const games = [
  { game: 'bed-wars', title: 'Bed Wars', modes: [mode('solo', 'Solo'), mode('doubles', 'Doubles', { rated: true })], stats: [{ stat: 'beds-broken', title: 'Beds broken' }] },
  { game: 'slender', title: 'Slender', modes: [mode('default', '')], stats: [], objectives: 'Pages' }
]

const longName = 'Bartholomew_2009'
const rating = (value, change) => ({ game: 'bed-wars', mode: 'doubles', rating: value, change, division: 'Gold', provisional: false, rounds: 30 })
const line = (name, team, placement, more) => ({
  uuid: name, name, team, placement, won: placement === 1, kills: 3, deaths: 1, damageDealt: 41.5, damageTaken: 20, score: 0, objectives: 0, experience: 60, stats: { 'beds-broken': 0 }, ...more
})

const round = number => ({
  round: number, game: 'bed-wars', mode: 'doubles', map: 'lighthouse', outcome: 'won', reason: 'the highest score at the time limit', ranked: true, rated: true, ticks: 1200,
  started: '2026-03-31T11:59:00Z', ended: new Date(Date.now() - 300000).toISOString(), winners: [longName, 'ana'],
  players: [
    line(longName, 'light-blue', 1, { kills: 0, score: 1250, stats: { 'beds-broken': 2 }, rating: rating(1512, 14) }),
    line('ana', 'light-blue', 1, { role: 'builder', rating: rating(1320, 21) }),
    line('cy', 'red', 2, { kills: 9, score: 40, left: true, rating: rating(1488, -17) })
  ]
})

const hunted = (name, objectives) => line(name, 'survivors', 1, { role: 'survivor', kills: 0, objectives, stats: undefined })
const slenderRound = {
  ...round(51), game: 'slender', mode: 'default', reason: 'all pages found', rated: false,
  players: [hunted(longName, 5), hunted('ana', 3), line('cy', 'slender', 2, { role: 'slender', stats: undefined })]
}

const frames = 300
const walk = (x, crossesAt) => Array.from({ length: frames }, (_, f) => [f < crossesAt ? 0 : 1, x + 4 * f, 2 * f - x, 270, 80])
// A player who is dead has an empty pose.
const track = {
  interval: 200, frames, maps: ['overworld', 'dawn'].map(name => ({ name, digest: '0', x: 0, z: 0 })),
  players: [{ name: longName, path: walk(0, 100) }, { name: 'ana', path: walk(300, frames) }, { name: 'cy', path: walk(-200, 50).fill([], 280) }],
  deaths: Array.from({ length: 30 }, (_, i) => ({ frame: 120 + 5 * i, victim: 'cy', killer: longName, cause: 'player_attack', place: [1, 280 + 20 * i, 440 + 10 * i] }))
}

const report = number => ({ number, player: { name: `Suspect${number}`, uuid: `${number}` }, by: 'ana', at: '2026-03-31T11:59:00Z', reason: 'rude' })

const totals = { rounds: 40, wins: 12, kills: 90, deaths: 45, kd: 2, score: 0, objectives: 0 }
const list = (items, next = null) => ({ items, next })

/** Returns a fresh set of answers, by route. Each is a body, or a function of the query that gives one or a status. */
function answers () {
  return {
    games: list(games),
    network: { players: 5, queued: 1, matches: 1, freeSlots: 9 },
    shards: list([]),
    queues: list([{ game: 'bed-wars', mode: 'doubles', players: 1 }]),
    matches: list([{ round: 99, game: 'bed-wars', mode: 'solo', state: 'ACTIVE', shard: 'shard-1', players: ['Newcomer', 'Bot-1'], bots: 1, placed: new Date().toISOString() }]),
    rounds: query => {
      const [from, limit] = [Number(query.get('cursor') ?? 90), Number(query.get('limit'))]
      const byEnd = query.get('order') === 'ended' && from === 90 ? [round(7)] : [] // Round 7 was long.
      return list([...byEnd, ...Array.from({ length: limit - byEnd.length }, (_, i) => round(from - i))], String(from - limit))
    },
    'rounds/50': round(50),
    'rounds/50/replay': { round: 50, state: 'ready', track },
    'rounds/51': slenderRound,
    'players/ana': {
      name: 'ana', uuid: 'ana', level: 4, rank: 'Novice', experience: 900, progress: 0.4, ...totals,
      games: { 'bed-wars': { ...totals, stats: { 'beds-broken': 17 } } }, ratings: [rating(1320, 21)]
    },
    'players/ana/rounds': list([round(50)]),
    'players/ana/ratings': list([1320, 1299, 1310, 1270, 1240, 1255, 1200].map(value => rating(value, 0))),
    'admin/session': { name: 'Mo', expires: '2026-04-01T00:00:00Z', permissions: ['moderation.log', 'moderation.close-report'] },
    'admin/reports': query => {
      const from = Number(query.get('cursor') ?? 90)
      const items = Array.from({ length: Number(query.get('limit')) }, (_, i) => report(from - i))
      return list(items, String(from - items.length))
    },
    'leaderboards/slender': query => query.get('stat') === 'beds-broken' ? 400 : { mode: 'default', stats: ['wins', 'kills'], ...list([]) },
    'leaderboards/bed-wars': query => ({
      mode: query.get('mode') ?? 'solo',
      stats: ['wins', 'kills', 'beds-broken', ...query.get('mode') === 'doubles' ? ['rating'] : []],
      ...list([{ position: 1, name: longName, uuid: longName, ...query.get('stat') === 'rating' ? { value: 1512, division: 'Gold' } : { value: 17 } }])
    })
  }
}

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

module.exports = { pretend, longName }
