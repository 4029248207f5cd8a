{
  "kind": "friend",
  "key": "ana/ben",
  "player": {
    "uuid": "ef6e055f-38aa-5623-b611-0ceb88e3b079",
    "name": "ana"
  },
  "other": {
    "uuid": "4a3d2ef7-e594-574c-a229-70e7d1146a21",
    "name": "ben"
  },
  "value": {
    "version": 1
  }
}
