version: 1
actions:
  walk: [W/A/S/D, LeftStick]
  hop: [Space, PadSouth]
  talk: [E, PadWest]
  pause: [Escape, PadStart]
