version: 1
sky: night # day, dusk, night, nether or end
biome: swamp
# Each marker is [x, y, z] or [x, y, z, yaw, pitch], with y at the feet.
markers:
  "spawn":
    - [-0.5, 1, 2.5, 90, 0]
