# It is placed in game.yaml, beside the microscenes that it starts.
MenuTick:
SoundBus: menus
SoundEmitter: {sound: ../sounds/tick.wav, autoplay: false, volume: 0.5}
children:
  title:
    ShownIn: Title
    Menu: {title: Burrow, anchor: Left, offset: [70, 0], width: 340, dims: false}
    children:
      Continue: {NeedsSave: , MenuItem: {Button: [StartGraph: ~/../resume]}}
      New game: {MenuItem: {Button: [StartGraph: ~/../begin], hint: Will replace any saved game.}}
      Settings: {from: settings.yaml}
      Quit: {MenuItem: {Button: [Quit]}}
  pause:
    ShownIn: Paused
    Menu: {title: Paused, back: [RemoveMode]}
    children:
      Resume: {MenuItem: {Button: [RemoveMode]}}
      Save: {MenuItem: {Button: [RemoveMode, Send: SaveGame], hint: Lighting a lamp saves too.}}
      Settings: {from: settings.yaml}
      Back to the title: {MenuItem: {Button: [StartGraph: ~/../leave], hint: Continue goes on from the last save.}}

  notices:
    BehaviourTree:
      root:
        policy: Any
        parallel:
          - [WaitForEvent: Saved, Enable: saved, Wait: 2, Disable: saved]
          - [WaitForEvent: SaveFailed, Enable: not saved, Wait: 6, Disable: not saved]
          - [WaitForEvent: LoadFailed, Enable: not loaded, Wait: 6, Disable: not loaded]
    children:
      not saved: &notice
        enabled: false
        Hud: {anchor: BottomRight, panel: true}
        HudText: {text: The game could not be saved., size: 20}
      saved: {<<: *notice, ShownIn: Playing, HudText: {text: Saved, size: 20}}
      not loaded: {<<: *notice, HudText: {text: The save could not be read., size: 20}}
