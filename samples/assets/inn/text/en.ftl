title = The Hare and Lantern
begin = Step inside
settings = Settings
controls = Controls
quit = Quit
paused = Paused
resume = Resume
leave = Back to the title
leave-sure = Leave the inn?
leave-no = Stay a while
leave-yes = Out into the rain
loading-hint = It is warmest by the hearth.

walk = Walk
hop = Hop
talk = Talk
pause = Pause

## The HUD

coins = { $count ->
        [one] { $count } coin
       *[other] { $count } coins
    }
warmth = Warmth
aim = { $bed ->
        [true] Warm yourself by the fire
       *[false] Find a bed for the night
    }
prompt = [{ $button }] Talk

## Subtitles. The conversations have their English in their scripts.

carter = The carter
carter-rain = Three days of rain, and my turnips out in all of it.
carter-song = I have heard that song better sung by a gate.
carter-wheel = If anyone finds a wheel on the road, it is mine.
