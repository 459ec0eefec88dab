# The framework's own words. A game translates or changes one by giving a message the same id.

leveret-language-name = English
leveret-loading = Loading
leveret-back = Back
leveret-on = On
leveret-off = Off
leveret-percent = { $percent }%

## Settings

leveret-fullscreen = Fullscreen
leveret-vsync = Vertical sync
leveret-frame-cap = Frame limit
leveret-no-cap = None
leveret-runs-minimised = Run while minimised
leveret-ui-scale = Interface size
leveret-language = Language
leveret-subtitles = Subtitles
leveret-volume = Volume

## Controls

leveret-keyboard = Keyboard
leveret-gamepad = Gamepad
leveret-unbound = Not bound
leveret-reset-controls = Reset to defaults
leveret-rebind-hint = Choose a button to change it. { $clear } clears it.
leveret-listening = Press a button for “{ $action }”. Escape cancels.
leveret-listening-direction = { $action }: press a button for { $direction ->
        [up] up
        [down] down
        [left] left
        [right] right
        [negative] less, or left
       *[positive] more, or right
    }. Escape cancels.
leveret-conflict = This is also the button for “{ $action }”.
