"""The game's colours, as (r, g, b, a) in linear light."""


def rgb(code, alpha=1.0):
    """The colour that a picker shows as 0xRRGGBB."""
    shown = [(code >> shift & 255) / 255 for shift in (16, 8, 0)]
    return (*(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shown), alpha)


def mix(a, b, share):
    return tuple(p + (q - p) * share for p, q in zip(a, b))


def shade(colour, factor):
    return (*(min(1.0, c * factor) for c in colour[:3]), colour[3])


GRASS = rgb(0x7FA645)
GRASS_LIGHT = rgb(0xA3BD52)
GRASS_DARK = rgb(0x5A8A3C)
GRASS_DRY = rgb(0xC4BC62)
MOSS = rgb(0x6F8F3E)
EARTH = rgb(0x8F6642)
EARTH_DARK = rgb(0x64452F)
PATH = rgb(0xCFA86E)
SAND = rgb(0xE0C68E)
ROCK = rgb(0x9C9488)
ROCK_LIGHT = rgb(0xBFB5A2)
ROCK_DARK = rgb(0x726D6C)
WATER = rgb(0x4A9BA6)
WATER_DEEP = rgb(0x2E6A82)
FOAM = rgb(0xE6F3EC)

LEAF = rgb(0x5E9440)
LEAF_LIGHT = rgb(0x8DB54A)
LEAF_DARK = rgb(0x3F7040)
LEAF_GOLD = rgb(0xDDAE3E)
LEAF_RUST = rgb(0xC86E34)
PINE = rgb(0x356049)
BARK = rgb(0x6E4B33)
BIRCH = rgb(0xE6DECB)

POPPY = rgb(0xDE4A36)
BUTTERCUP = rgb(0xF7CE46)
DAISY = rgb(0xFBF5E6)
BLUEBELL = rgb(0x7585D6)
FOXGLOVE = rgb(0xE088B0)
LAVENDER = rgb(0xA385CC)
FLOWERS = (POPPY, BUTTERCUP, DAISY, BLUEBELL, FOXGLOVE, LAVENDER)

WOOD = rgb(0xA9763F)
WOOD_LIGHT = rgb(0xD2A465)
WOOD_DARK = rgb(0x5F402B)
STRAW = rgb(0xE2B95A)
STRAW_DARK = rgb(0xB98A3C)
ROPE = rgb(0xD6BE8C)
PLASTER = rgb(0xF0E0BC)
BRICK = rgb(0xB25E42)
IRON = rgb(0x48464E)
TIN = rgb(0xAAB4BC)
BRASS = rgb(0xE3AC3C)
LAMPLIGHT = rgb(0xFFB550)
PUMPKIN = rgb(0xE8802A)

RED = rgb(0xCE3A30)
BLUE = rgb(0x4A74B4)
TEAL = rgb(0x35857F)
PLUM = rgb(0x6B3A6E)
PINK = rgb(0xEBA39A)
CREAM = rgb(0xF7E9CC)
WHITE = rgb(0xFFFDF6)
INK = rgb(0x261C1E)
