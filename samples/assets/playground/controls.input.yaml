version: 1
actions:
  # Apart, so that steering does not take from the pedal.
  forward: [S/W, LeftStickY, LeftTrigger/RightTrigger]
  right: [A/D, LeftStickX]
  jump: [Space, PadSouth]
  door: [E, PadWest]
  reset: [R, PadNorth]

  # Radians in a second, and for each pixel.
  look: [ArrowUp/ArrowLeft/ArrowDown/ArrowRight scale=2, RightStick scale=2.5]
  dragged: Mouse scale=0.005
  drag: MouseLeft
  zoom: [Wheel, PadDown/PadUp scale=8]

  lines: [L, LeftBumper]
  overview: [V, RightBumper]
  quit: [Escape, PadSelect]
