"""Sources, envelopes, filters and mixing. A sound is a list of floats, and times are in seconds."""

from itertools import accumulate
from math import cos, exp, sin, tau

RATE = 22050
# Partials stop short of half the rate, so that none folds back out of tune.
HIGHEST = RATE * 0.45


def count(seconds):
    return round(seconds * RATE)


def silence(seconds):
    return [0.0] * count(seconds)


def noise(seconds, random):
    return [random.random() * 2 - 1 for _ in range(count(seconds))]


def curve(points, length):
    """Spreads values evenly over so many samples, easing from each to the next."""
    values = []
    for index in range(length):
        point, along = divmod(index / length * (len(points) - 1), 1)
        start, end = points[int(point)], points[int(point) + 1]
        values.append(start + (end - start) * along * along * (3 - 2 * along))
    return values


def tone(pitches, harmonics=(1,)):
    """An oscillator, given its frequency at each sample and the strength of each harmonic."""
    phases = list(accumulate(pitch * tau / RATE for pitch in pitches))
    samples = [0.0] * len(phases)
    for number, strength in enumerate(harmonics[: int(HIGHEST / max(pitches))], 1):
        samples = [sample + strength * sin(phase * number) for sample, phase in zip(samples, phases)]
    return samples


def glide(seconds, pitches, harmonics=(1,)):
    return tone(curve(pitches, count(seconds)), harmonics)


def vibrato(pitches, depth, speed, onset=0.01):
    return [
        pitch * (1 + depth * min(1, index / RATE / onset) * sin(tau * speed * index / RATE))
        for index, pitch in enumerate(pitches)
    ]


def struck(seconds, pitch, modes, attack=0.002):
    """Something that rings. Each mode is a multiple of the pitch, a strength and a time of decay."""
    samples = silence(seconds)
    for multiple, strength, life in modes:
        if pitch * multiple < HIGHEST:
            turn, loss = tau * pitch * multiple / RATE, -1 / (life * RATE)
            for index in range(min(len(samples), count(life * 9))):
                samples[index] += strength * exp(loss * index) * sin(turn * index)
    return fade(samples, attack, seconds / 4)


def pulses(seconds, speeds, random, roughness):
    """Uneven clicks, so many a second: wood that sticks and slips, or a throat."""
    samples, phase = [], 0.0
    for speed in curve(speeds, count(seconds)):
        phase += speed / RATE
        samples.append(1 - roughness * random.random() if phase >= 1 else 0.0)
        if phase >= 1:
            phase -= 1 + roughness * (random.random() - 0.5) * 0.3
    return samples


def shaped(samples, levels):
    return [sample * level for sample, level in zip(samples, curve(levels, len(samples)))]


def decayed(samples, life, attack=0.002):
    return fade(
        [sample * exp(-index / (life * RATE)) for index, sample in enumerate(samples)], attack, len(samples) / RATE / 4
    )


def fade(samples, attack, release):
    samples = list(samples)
    for index, level in enumerate(curve((0, 1), count(attack))):
        samples[index] *= level
    for index, level in enumerate(curve((0, 1), count(release))):
        samples[-1 - index] *= level
    return samples


def normalised(samples, peak=1.0):
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def filtered(samples, kind, pitch, sharpness=0.707):
    """A two-pole filter that passes what is "low", "high" or in a "band"."""
    cosine, width = cos(tau * pitch / RATE), sin(tau * pitch / RATE) / (2 * sharpness)
    low, high = (1 - cosine) / 2, (1 + cosine) / 2
    forward = {"low": (low, 2 * low, low), "high": (high, -2 * high, high), "band": (width, 0, -width)}[kind]
    b0, b1, b2, a1, a2 = (term / (1 + width) for term in (*forward, -2 * cosine, 1 - width))
    output, first, second = [], 0.0, 0.0
    for sample in samples:
        value = b0 * sample + first
        first, second = b1 * sample - a1 * value + second, b2 * sample - a2 * value
        output.append(value)
    return output


def resonated(samples, resonances):
    """Passes a sound through a hollow body. Each resonance is a pitch, a sharpness and a strength."""
    return layers(
        *((0, strength, filtered(samples, "band", pitch, sharpness)) for pitch, sharpness, strength in resonances)
    )


def add(track, start, gain, samples):
    """Mixes into a track. What runs past its end comes round to its beginning, so a loop has no seam."""
    at = count(start) % len(track)
    while samples:
        part, samples = samples[: len(track) - at], samples[len(track) - at :]
        track[at : at + len(part)] = [old + gain * new for old, new in zip(track[at : at + len(part)], part)]
        at = 0


def layers(*parts):
    """Mixes parts, each a start, a peak level and a sound."""
    track = [0.0] * max(count(start) + len(samples) for start, _, samples in parts)
    for start, level, samples in parts:
        add(track, start, level, normalised(samples))
    return track


def looped(effect, samples, memory=0.5):
    """Applies an effect as though the loop had been playing already."""
    lead = samples[-count(memory) :]
    return effect(lead + samples)[len(lead) :]


def reverberation(samples, seconds, spread=0):
    """The echoes alone, dying by 60 dB in so many seconds. Give each ear a different spread."""
    source = filtered(filtered(samples, "low", 3200), "high", 180)
    echoes = [0.0] * len(samples)
    for delay in (661, 743, 827, 929, 1031, 1151):
        add(echoes, 0, 0.17, _echoed(source, delay + spread, 0.001 ** (delay / RATE / seconds)))
    for delay in (277, 113, 41):
        echoes = [0.64 * late - 0.6 * early for early, late in zip(echoes, _echoed(echoes, delay + spread, 0.6))]
    return echoes


def in_the_open(samples, seconds=0.8, level=0.25):
    return [dry + level * wet for dry, wet in zip(samples, reverberation(samples, seconds))]


def _echoed(samples, delay, feedback):
    output = [0.0] * delay
    for at in range(0, len(samples), delay):
        output += [new + feedback * old for new, old in zip(samples[at : at + delay], output[at:])]
    return output[: len(samples)]
