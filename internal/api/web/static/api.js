// The client of the public API, and the shapes of its answers.

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} List
 */

/**
 * @typedef {{players: number, queued: number, matches: number, freeSlots: number}} Network
 * @typedef {{mode: string, title: string, minPlayers: number, maxPlayers: number, teamSize: number, rated: boolean}} Mode
 * @typedef {{game: string, title: string, modes: Mode[], stats: {stat: string, title: string}[], objectives?: string}} Game
 * @typedef {{game: string, mode: string, rating: number, change: number, division?: string, provisional: boolean,
 *   rounds: number, at: string, round?: number}} Rating
 * @typedef {{id: string, state: string, matches: number, capacity: number, players: number}} Shard
 * @typedef {{game: string, mode: string, players: number}} Queue
 * @typedef {{id: string, round: number, game: string, mode: string, state: string, shard: string, players: string[],
 *   bots: number, private: boolean, placed: string}} Match
 * @typedef {{uuid: string, name: string, bot?: boolean, erased?: boolean, placement: number, won: boolean,
 *   kills: number, deaths: number, damageDealt: number, damageTaken: number, score: number, objectives: number, experience: number,
 *   role?: string, left?: boolean, team?: string, stats?: Record<string, number>, rating?: Rating}} Line
 * @typedef {{round: number, game: string, mode: string, rated?: boolean, map?: string, outcome: string, reason?: string, private?: boolean,
 *   ranked: boolean, uncontested?: boolean, ticks: number, started: string, ended: string, winners: string[], players: Line[]}} Round
 * @typedef {{rounds: number, wins: number, kills: number, deaths: number, kd: number, score: number, objectives: number,
 *   stats?: Record<string, number>}} Totals
 * @typedef {Totals & {name: string, uuid: string, level: number, rank: string, experience: number,
 *   progress: number, lastPlayed?: string, games: Record<string, Totals>, ratings?: Rating[]}} Player
 * @typedef {{interval: number, frames: number, maps: {name: string, digest: string, x: number, z: number, changes?: number[][]}[],
 *   teams?: {name: string, title: string, color: string, bed?: {place: number[], gone?: number, brokenBy?: string}}[],
 *   players: {name: string, team?: string, path: number[][]}[],
 *   deaths: {frame: number, victim: string, killer?: string, cause: string, place: number[]}[]}} Track
 * @typedef {{round: number, state: string, notice?: string, track?: Track}} Replay
 * @typedef {{position: number, name: string, uuid: string, value: number, division?: string, provisional?: boolean}} Standing
 * @typedef {List<Standing> & {mode: string, stats: string[]}} Leaderboard
 */

import { spell } from './format.js'

const timeout = 12000
/** For how long the list of games is used again. */
const gamesLast = 30000

/** A request that failed. Its status is 0 if no answer came. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor (status, message) {
    super(message)
    this.status = status
  }
}

/**
 * The address of a route. It is relative to this file's, so the page works under any prefix.
 * @param {string} route
 * @param {Record<string, string>} [query] Empty values are left out.
 */
export const url = (route, query = {}) =>
  new URL(`../api/v1/${route}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`, import.meta.url).href

/**
 * Returns the body of an answer, or throws a Failure.
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function request (address, options) {
  const response = await fetch(address, { signal: AbortSignal.timeout(timeout), ...options }).catch(() => {
    throw new Failure(0, 'the server cannot be reached')
  })
  const body = await response.json().catch(() => null)
  if (response.ok && body !== null) return body
  if (body?.error?.message) throw new Failure(response.status, body.error.message)
  throw new Failure(502, `the server answered with status ${response.status}`) // A reverse proxy's 404 says only that the api is away.
}

/**
 * Reads a public route, whose answer may be a second old. Why a server is down is no concern of a visitor's.
 * @param {string} route
 * @param {Record<string, string>} [query] Empty values are left out.
 * @returns {Promise<any>}
 */
export const get = (route, query) => request(url(route, query), { headers: { 'Cache-Control': 'max-stale=1' } }).catch(error => {
  throw error.status >= 500 ? new Failure(error.status, 'the server is busy or restarting') : error
})

/**
 * Reads every page of a list.
 * @param {string} route
 * @param {typeof get} [read]
 * @returns {Promise<any[]>}
 */
export async function all (route, read = get) {
  const items = []
  let cursor = ''
  do {
    const page = await read(route, { limit: '200', cursor })
    items.push(...page.items)
    cursor = page.next
  } while (cursor)
  return items
}

/** The network's games. */
export class Games {
  /** @param {Game[]} list */
  constructor (list) { this.list = list }

  /** @type {{games: Games, at: number} | undefined} */
  static #latest

  static async load () {
    if (!Games.#latest || performance.now() - Games.#latest.at > gamesLast) Games.#latest = { games: new Games(await all('games')), at: performance.now() }
    return Games.#latest.games
  }

  /** @param {string} name */
  find (name) { return this.list.find(g => g.game === name) }

  /**
   * A game or a mode that has rounds may since have been removed, and then has only its name.
   * @param {string} name
   * @param {string} [mode]
   */
  title (name, mode = '') {
    const game = this.find(name)
    const own = game?.modes.find(m => m.mode === mode)?.title ?? (mode === 'default' ? '' : spell(mode))
    return (game?.title ?? spell(name)) + (own && `: ${own}`)
  }

  /**
   * What a game calls one of its figures.
   * @param {string} name
   * @param {string} stat
   */
  statTitle (name, stat) { return this.find(name)?.stats.find(s => s.stat === stat)?.title ?? spell(stat) }

  /**
   * The game's own figures that any of some records has, in the game's order, and its objectives if it names them.
   * @param {string} name
   * @param {(Line | Totals)[]} records
   * @returns {{title: string, of: (record: Line | Totals) => number}[]}
   */
  ownFigures (name, records) {
    const game = this.find(name)
    const held = records.flatMap(r => Object.keys(r.stats ?? {}).filter(stat => r.stats?.[stat] !== 0))
    const stats = [...new Set([...game?.stats.map(s => s.stat) ?? [], ...held])].filter(stat => held.includes(stat))
    return [
      ...stats.map(stat => ({ title: this.statTitle(name, stat), of: (/** @type {Line | Totals} */ r) => r.stats?.[stat] ?? 0 })),
      ...game?.objectives ? [{ title: game.objectives, of: (/** @type {Line | Totals} */ r) => r.objectives }] : []
    ]
  }

  /**
   * The hue of a game's colour, far from that of the games before it.
   * @param {string} name
   */
  hue (name) { return (12 + 137.5 * this.list.findIndex(g => g.game === name)) % 360 }
}
