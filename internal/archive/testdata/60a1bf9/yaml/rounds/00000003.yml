match: "match-3"
round: 3
game: "mace"
outcome: won
started: 2026-03-31T12:00:00Z
ended: 2026-03-31T12:00:03Z
ticks: 20
players:
- uuid: 4a3d2ef7-e594-574c-a229-70e7d1146a21
  name: "ben"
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
