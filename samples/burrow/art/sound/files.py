"""Levels sounds, and writes them as WAV or Ogg Vorbis."""

import shutil
import struct
import subprocess
import wave

from .dsp import RATE, fade, filtered, looped, normalised

PEAK = 10 ** (-3 / 20)


def find_encoder():
    encoder = shutil.which("oggenc")
    if encoder is None:
        raise SystemExit("The music needs oggenc, which is not on the PATH. Install vorbis-tools.")
    return encoder


def write_effect(path, samples):
    _write_wav(path, fade(_without_rumble(samples), 0.001, 0.02))


def write_short_loop(path, samples):
    _write_wav(path, looped(_without_rumble, samples))


def write_long_loop(encoder, path, channels):
    channels = [looped(_without_rumble, channel) for channel in channels]
    interleaved = [sample for frame in zip(*channels) for sample in frame]
    raw = ["--raw", f"--raw-chan={len(channels)}", f"--raw-rate={RATE}"]
    # The serial number would otherwise be random.
    command = [encoder, "--quiet", *raw, "--quality=3", "--serial=1", f"--output={path}", "-"]
    subprocess.run(command, input=_pcm(interleaved), check=True)


def _without_rumble(samples):
    return filtered(samples, "high", 35)


def _pcm(samples):
    return struct.pack(f"<{len(samples)}h", *map(round, normalised(samples, PEAK * 32767)))


def _write_wav(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(_pcm(samples))
