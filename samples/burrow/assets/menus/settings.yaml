# An item that opens the settings. The title and the pause menu both have it.
MenuItem:
Menu:
children:
  volume: {MenuItem: {Setting: {Volume: master}}}
  music: {MenuItem: {Setting: {Volume: music}}}
  fullscreen: {MenuItem: {Setting: Fullscreen}}
  vsync: {MenuItem: {Setting: Vsync}}
  cap: {MenuItem: {Setting: FrameCap}}
  scale: {MenuItem: {Setting: UiScale}}
  Controls:
    MenuItem:
    Menu:
    children:
      all: {MenuItem: Controls}
      reset: {MenuItem: ResetControls}
      back: {MenuItem: Back}
  back: {MenuItem: Back}
