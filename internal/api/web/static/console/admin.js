// The client of the admin routes, and the shapes of their answers.

/** @import { List, Network, Shard } from '../api.js' */

import { request, url } from '../api.js'

/**
 * @typedef {{name?: string, uuid?: string}} Account
 * @typedef {{id: string, name: string, uuid: string, groups: string[], permissions: string[], expires: string}} Session
 * @typedef {{number: number, at: string, kind: string, by: string, player?: Account, reason?: string, until?: string,
 *   group?: string, report?: number, read?: string, address?: string}} Action
 * @typedef {{round?: number, moment?: number}} Moment Its milliseconds are from the start of play.
 * @typedef {Action & Moment & {chat: (Moment & {at: string, text: string, filtered?: boolean})[], closed?: Action | null}} Report
 * @typedef {{player: Account, online: boolean, staff: boolean, ban?: Action, mute?: Action}} Standing
 * @typedef {{player: Account, group: string, by: string, at: string, until?: string, reason?: string}} Grant
 * @typedef {{groups: string[], staff: boolean, grants: Grant[]}} Membership
 * @typedef {Network & {resultsWaiting: number, redisFull: boolean, maintenance: boolean, whitelist: boolean,
 *   servers: (Shard & {role: string})[], failedLinks: {proxy: string, server: string, reason: string}[]}} Status
 * @typedef {{id: string, player: Account, by: string, at: string, expires: string}} SignIn
 * @typedef {{game: string, name: string, revision: string, by: string, at: string, lacks: string[]}} StoredMap
 * @typedef {{world: {blocks: string, markers: string}, worlds: number, picture: string, size: number[],
 *   markers: {name: string, count: number, guessed: boolean}[], lacks: string[], notes: string[]}} Preview
 */

/** As long as the api gives its slowest routes. */
const patience = 30 * 60 * 1000

/**
 * Makes a route of a template, with each value as one part of its path.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export const route = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent))

/**
 * @param {string} path Under admin/.
 * @param {Record<string, string>} [query]
 */
export const read = (path, query) => request(url(`admin/${path}`, query), {})

const [pageLength, longestPage] = [25, 200]
/** @type {Map<string, number>} How many items are shown of each list that "Show more" has made longer. */
const lengths = new Map()

/**
 * Returns what loads the pages of a list. Without a cursor it loads all that has been shown, so that no refresh shortens the list.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @returns {(cursor?: string) => Promise<List<any>>}
 */
export const pages = (path, query) => async (cursor = '') => {
  const key = url(path, query)
  const length = () => lengths.get(key) ?? pageLength
  if (cursor) {
    lengths.set(key, length() + pageLength)
    return read(path, { ...query, limit: String(pageLength), cursor })
  }
  const items = []
  do {
    const page = await read(path, { ...query, limit: String(Math.min(length() - items.length, longestPage)), cursor })
    items.push(...page.items)
    cursor = page.next
  } while (cursor && items.length < length())
  return { items, next: cursor || null }
}

/**
 * Calls a route that changes something, or may be slow. No other site can send its header.
 * @param {string} method
 * @param {string} path Under admin/.
 * @param {object} [body]
 * @param {Record<string, string>} [query]
 */
export const send = (method, path, body, query) => request(url(`admin/${path}`, query), {
  method, body: JSON.stringify(body), headers: { 'Content-Type': 'application/json', 'Roundhouse-Console': '1' }, signal: AbortSignal.timeout(patience)
})

/** @param {Account} [account] */
export const nameOf = account => account?.name ?? account?.uuid ?? 'an erased player'

/**
 * Names change hands, so routes are given the UUID where there is one.
 * @param {Account} account
 */
export const idOf = account => account.uuid ?? account.name ?? ''
