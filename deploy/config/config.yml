# Every role reads this file, and finds other files beside it.
# Each key is optional; `roundhouse init -` prints them all.
admins: []
