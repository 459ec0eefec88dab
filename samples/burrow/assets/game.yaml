# What outlasts an adventure: the modes, the valley's fixed things, and the menus.
resources:
  UiTheme: menus/burrow.theme.yaml
  Translations: {default: en, languages: {en: [story/en.ftl]}}
  ScreenFade: {opacity: 1, covers_all: true, color: "#1c140e"}
  Layers: [hero, folk, loose, slim, sensor]
  Environment:
    sky: {look: {Gradient: {zenith: "#6f9fd8", horizon: "#ffd9a8", ground: "#8a7a55"}}, intensity: 0.9}
    fog: {half_distance: 130, start: 25}
  Goddess: {keep: [Topic, Idle, Plate]}
GameModes:
StateMachine: {start: Title}
Adventure: {prefab: adventure.yaml}
Microscene:
  - PlayMusic: {sound: sounds/home.ogg, volume: 0.6}
  - FadeScreen: {to: 0, seconds: 1}
children:
  valley: {from: valley.yaml}
  title camera:
    from: props/camera.yaml
    Transform: {translation: [7.5, 11.2, -155], rotation: {yaw: 42, pitch: 0}}
  menus: {from: menus/menus.yaml}

  # The menus start these, which enables them.
  begin:
    enabled: false
    Microscene:
      - FadeScreen: {to: 1, seconds: 0.5, covers_all: true}
      - RemoveMode
      - ChangeMode: Playing
      - SendEvent: {event: Begin, target: ~/}
  resume:
    enabled: false
    Microscene:
      - FadeScreen: {to: 1, seconds: 0.5, covers_all: true}
      - SendEvent: {event: LoadGame}
      # Only a load that fails comes this far.
      - FadeScreen: {to: 0}
  leave:
    enabled: false
    Microscene:
      - FadeScreen: {to: 1, seconds: 0.5, covers_all: true}
      - SendEvent: {event: End, target: ~/}
      - ClearModes
      - ChangeMode: Title
      - PlayMusic: {sound: sounds/home.ogg, volume: 0.6, fade: 1}
      - FadeScreen: {to: 0, seconds: 0.8}
