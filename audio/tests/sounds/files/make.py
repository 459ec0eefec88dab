#!/usr/bin/env python3
"""Makes the Ogg files beside it from generated tones. It needs vorbis-tools and opus-tools."""

import math
import os
import struct
import subprocess

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def samples(rate, seconds, *channels):
    """Each channel is a function from whole seconds to hertz."""
    frames = range(int(rate * seconds))
    waves = (math.sin(math.tau * hertz(i // rate) * i / rate) for i in frames for hertz in channels)
    return b"".join(struct.pack("<h", round(wave * 16384)) for wave in waves)


def vorbis(name, rate, seconds, *channels):
    command = f"oggenc -Q -r -q 1 --serial 1 -R {rate} -C {len(channels)} -o {name} -"
    subprocess.run(command.split(), input=samples(rate, seconds, *channels), check=True)


vorbis("tone.ogg", 22050, 0.5, lambda _: 440)
vorbis("stereo.ogg", 44100, 0.5, lambda _: 440, lambda _: 660)
vorbis("surround.ogg", 8000, 0.05, *[lambda _: 440] * 3)
# Long enough to be streamed. Its pitch tells which second is playing.
vorbis("stairs.ogg", 8000, 11, lambda second: 200 + 20 * second)
command = "opusenc --quiet --raw --raw-chan 1 --serial 1 --padding 0 --bitrate 8 - opus.ogg"
subprocess.run(command.split(), input=samples(48000, 0.05, lambda _: 440), check=True)
