# An item that opens the settings. The title menu and the pause menu both have it.
MenuItem: {label: {message: settings}}
Menu:
children:
  language: {MenuItem: {Setting: Language}}
  scale: {MenuItem: {Setting: UiScale}}
  subtitles: {MenuItem: {Setting: Subtitles}}
  volume: {MenuItem: {Setting: {Volume: master}}}
  fullscreen: {MenuItem: {Setting: Fullscreen}}
  vsync: {MenuItem: {Setting: Vsync}}
  cap: {MenuItem: {Setting: FrameCap}}
  controls:
    MenuItem: {label: {message: controls}}
    Menu:
    children:
      walk: {MenuItem: {label: {message: walk}, Binding: walk}}
      hop: {MenuItem: {label: {message: hop}, Binding: hop}}
      talk: {MenuItem: {label: {message: talk}, Binding: talk}}
      pause: {MenuItem: {label: {message: pause}, Binding: pause}}
      reset: {MenuItem: ResetControls}
      back: {MenuItem: Back}
  back: {MenuItem: Back}
