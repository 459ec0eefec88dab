version: 1
contexts:
  playing:
    modes: [Playing]
    captures_cursor: true
    actions:
      move: [W/A/S/D, LeftStick]
      look: [Mouse scale=0.003, RightStick scale=2.5 dead_zone=0.15]
      jump: [Space, PadSouth]
      sneak: [ShiftLeft, LeftTrigger]
      use: [E, PadWest]
      pause: [Escape, PadStart]
  watching:
    modes: [Cutscene]
    captures_cursor: true
    actions:
      skip: [Escape, PadStart]
  menus:
    actions:
      menu_confirm: [Enter, Space, E, PadSouth, PadWest]
