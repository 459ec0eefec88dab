# The whole game: its modes, the room, and the UI that outlasts an evening.
resources:
  UiTheme: inn.theme.yaml
  Translations: {default: en, languages: {en: [text/en.ftl], es: [text/es.ftl]}}
  ScreenFade: {opacity: 1, covers_all: true}
  Environment: {clear_color: "#0d0908"}
GameModes:
StateMachine: {start: Title}
Evening: {file: evening.yaml}
SoundBus: menus
Microscene: [FadeScreen: {to: 0, seconds: 0.8}]
children:
  room: {from: room.yaml, SoundBus: effects}
  camera:
    Camera: {vertical_fov: 0.62}
    Transform: {translation: [0, 4.3, 8.6], rotation: {pitch: -20}}
    ToneMapping: Aces
    Bloom: {intensity: 0.35}

  title:
    ShownIn: Title
    Menu: {title: {message: title}, offset: [0, 120], width: 490, panel: false}
    children:
      begin: {MenuItem: {label: {message: begin}, Button: [StartGraph: ~/arrive]}}
      settings: {from: settings.yaml}
      quit: &quit {MenuItem: {label: {message: quit}, Button: [Quit]}}
  pause:
    ShownIn: Paused
    Menu: {title: {message: paused}, back: [RemoveMode]}
    children:
      resume: {MenuItem: {label: {message: resume}, Button: [RemoveMode]}}
      settings: {from: settings.yaml}
      leave:
        MenuItem: {label: {message: leave}}
        Menu: {title: {message: leave-sure}}
        children:
          "no": {MenuItem: {label: {message: leave-no}, Button: [Close]}}
          "yes": {MenuItem: {label: {message: leave-yes}, Button: [StartGraph: ~/depart]}}
      quit: *quit
  loading:
    LoadingScreen: {hint: {message: loading-hint}}

  arrive:
    Microscene:
      enabled: false
      entry: all
      steps:
        all:
          nodes:
            - FadeScreen: {to: 1, seconds: 0.4, covers_all: true}
            - RemoveMode
            - SendEvent: {event: Begin, target: ~/}
            - ChangeMode: {Loading: {then: Playing}}
            - WaitForMode: Playing
            - FadeScreen: {to: 0, seconds: 0.6, covers_all: false}
  depart:
    Microscene:
      enabled: false
      entry: all
      steps:
        all:
          nodes:
            - FadeScreen: {to: 1, seconds: 0.4, covers_all: true}
            - SendEvent: {event: End, target: ~/}
            - SendEvent: {event: {ControlMachine: Clear}, target: ~/}
            - ChangeMode: Title
            - FadeScreen: {to: 0, seconds: 0.6}
