# Every role reads this file, and finds other files beside it.
# Each key is optional; `roundhouse init -` prints them all.
admins: []
maps:
  cache: /map-cache # a volume, since this folder is read-only in the containers
