version: 1
actions:
  walk: [W/A/S/D, LeftStick]
  jump: [Space, PadSouth]
  # Radians in a second.
  look: [ArrowUp/ArrowLeft/ArrowDown/ArrowRight scale=2, RightStick scale=2.5]
  drag: [MouseLeft, MouseRight]
  # Radians for each pixel.
  dragged: Mouse scale=0.005
  quit: [Escape, PadSelect]
