version: 1
actions:
  jump: [Space, PadSouth]
  walk: [W/A/S/D, LeftStick dead_zone=0.2]
  look: Mouse
  zoom: Wheel scale=2 invert
  save: Ctrl+S
contexts:
  driving:
    starts_on: false
    captures_cursor: true
    actions:
      horn: [H, MouseRight]
  paused:
    modes: [Paused]
    actions:
      resume: Escape
