// Runs flying-squid on a flat world, offline, at the address given.
const { createMCServer } = require('flying-squid')
const defaults = require('flying-squid/config/default-settings.json')

const [host, port] = process.argv[2].split(':')
createMCServer({
  ...defaults,
  host,
  port: Number(port),
  'online-mode': false,
  'max-players': 20,
  'view-distance': 4,
  logging: false,
  worldFolder: undefined,
  generation: { name: 'superflat', options: {} }
}).on('listening', () => console.log('ready'))
