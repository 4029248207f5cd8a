// Runs packets through minecraft-protocol, for the tests of internal/wire/mc.
//
// Standard input is a list of jobs, one for each version:
//   { protocol, decode: [{ state, hex }], encode: [{ name, params }], probes: [{ x, y, z }] }
// Standard output has a result for each, or null if the library lacks that version:
//   { decoded: [{ name, ...fields } or { error }], encoded: [hex or null], ids }
const fs = require('node:fs')
const minecraftData = require('minecraft-data')
const { createDeserializer, createSerializer, supportedVersions } = require('minecraft-protocol')
const loadChunk = require('prismarine-chunk')
const nbt = require('prismarine-nbt')

const nbtTypes = new Set(['compound', 'string'])

// plain makes a decoded value fit for JSON.
function plain (value) {
  if (typeof value === 'bigint' || typeof value?.valueOf() === 'bigint') return Number(value.valueOf())
  if (Buffer.isBuffer(value)) return value.toString('hex')
  if (Array.isArray(value)) return value.map(plain)
  if (value === null || typeof value !== 'object') return value ?? null
  if (nbtTypes.has(value.type) && 'value' in value) return plain(nbt.simplify(value))
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, plain(field)]))
}

// chunk reads an overworld column as mineflayer does, and looks at the probes.
function chunk (version, packet, probes) {
  const Chunk = loadChunk(version)
  const column = new Chunk({ minY: -64, worldHeight: 384 })
  column.load(packet.chunkData)
  const longs = (mask) => mask.map((long) => Array.from(long))
  column.loadParsedLight(packet.skyLight, packet.blockLight, longs(packet.skyLightMask),
    longs(packet.blockLightMask), longs(packet.emptySkyLightMask), longs(packet.emptyBlockLightMask))
  const heights = packet.heightmaps.value?.MOTION_BLOCKING.value ?? packet.heightmaps[1].data
  return {
    x: packet.x,
    z: packet.z,
    blockEntities: packet.blockEntities,
    firstHeight: heights[0][1] & 511,
    heightLongs: heights.length,
    sections: column.sections.slice(8, 10).map((s) => ({ blocks: s.solidBlockCount, fluids: s.fluidCount })),
    probes: probes.map((at) => ({
      block: minecraftData(version).blocksByStateId[column.getBlockStateId(at)].name,
      biome: column.getBiome(at)
    }))
  }
}

function decode (version, { state, hex }, probes) {
  const bytes = Buffer.from(hex, 'hex')
  try {
    const { data, metadata } = createDeserializer({ state, version }).parsePacketBuffer(bytes)
    if (metadata.size !== bytes.length) return { error: `${data.name}: read ${metadata.size} of ${bytes.length} bytes` }
    return { packet: data.name, ...plain(data.name === 'map_chunk' ? chunk(version, data.params, probes) : data.params) }
  } catch (error) {
    return { error: `${hex.slice(0, 80)}: ${error.message}` }
  }
}

function encode (version, { name, params }) {
  const { play, types } = minecraftData(version).protocol
  if (!play.toServer.types[`packet_${name}`] && !types[`packet_common_${name}`]) return null
  if (params.acknowledged) params.acknowledged = Buffer.from(params.acknowledged)
  return createSerializer({ state: 'play', version }).createPacketBuffer({ name, params }).toString('hex')
}

// ids gives the library's own numbers, which the expected values refer to by name.
function ids (data) {
  const byName = (list, id = (entry) => entry.id) =>
    Object.fromEntries(list.map((entry) => [entry.name.toLowerCase(), id(entry)]))
  const keys = (name) => Object.fromEntries(data.entitiesByName[name].metadataKeys.map((key, index) => [key, index]))
  const entities = ['player', 'zombie', 'item', 'firework_rocket', 'arrow', 'fishing_bobber', 'item_display', 'text_display', 'interaction']
  return {
    ...Object.fromEntries(entities.map((name) => [`${name}_data`, keys(name)])),
    biome: byName(data.biomesArray),
    block: byName(data.blocksArray),
    state: byName(data.blocksArray, (block) => block.defaultState),
    effect: byName(data.effectsArray),
    enchant: byName(data.enchantmentsArray),
    entity: byName(data.entitiesArray),
    item: byName(data.itemsArray),
    sound: byName(data.soundsArray, (sound) => sound.id - 1)
  }
}

const results = JSON.parse(fs.readFileSync(0, 'utf8')).map((job) => {
  const version = supportedVersions.find((name) => minecraftData.versionsByMinecraftVersion.pc[name]?.version === job.protocol)
  if (!version) return null
  return {
    decoded: job.decode.map((packet) => decode(version, packet, job.probes)),
    encoded: job.encode.map((packet) => encode(version, packet)),
    ids: ids(minecraftData(version))
  }
})
process.stdout.write(JSON.stringify(results))
