match: "match-4"
round: 4
game: "mace"
outcome: aborted
reason: "stopped by ben"
started: 2026-03-31T12:00:00Z
ended: 2026-03-31T12:00:04Z
ticks: 20
players:
- uuid: 060bbc96-247a-5d2c-85e9-df62adefbb44
  name: "cy"
  kills: 1
  deaths: 0
  damageDealt: 7.5
  damageTaken: 0
  placement: 1
  won: true
  score: 0
  objectives: 0
  experience: 60
- uuid: ef6e055f-38aa-5623-b611-0ceb88e3b079
  name: "ana"
  kills: 0
  deaths: 1
  damageDealt: 0
  damageTaken: 20
  placement: 2
  won: false
  score: 0
  objectives: 0
  experience: 10
