// From the scene's light to bytes of sRGB.

override ACES = false;
override AGX = false;
override CLIP = false;
override GLOW = false;
override DITHER = false;

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var glow: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@fragment
fn tone(pixel: Pixel) -> @location(0) vec4f {
    let at = floor(pixel.uv * vec2f(textureDimensions(scene)));
    let drawn = textureLoad(scene, vec2u(at), 0);
    let light = clamp(drawn.rgb, vec3f(0.0), vec3f(65504.0));
    let without_glow = mapped(light);
    var shown = mix(saturate(light), without_glow, saturate(drawn.a));
    var inexact = saturate(drawn.a);
    if GLOW {
        // What is unlit is changed by as much as the glow would change it if it were lit.
        let added = textureSampleLevel(glow, bilinear, (at + 0.5) * 0.5 / vec2f(textureDimensions(glow)), 0.0).rgb;
        shown += mapped(light + added) - without_glow;
        inexact = max(inexact, saturate(peak_of(added) * 1e4));
    }
    var encoded = srgb_encoded(saturate(shown));
    if DITHER {
        encoded += (ordered_noise(vec2u(at)) - 0.5) * inexact / 255.0;
    }
    return vec4f(encoded, 1.0);
}

fn mapped(light: vec3f) -> vec3f {
    if ACES {
        return aces(light);
    } else if AGX {
        return agx(light);
    } else if CLIP {
        return saturate(light);
    }
    return neutral(light);
}

fn srgb_encoded(linear: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(linear, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(linear * 12.92, curved, linear > vec3f(0.0031308));
}

// Bayer's pattern of 4 by 4, between 0 and 1.
fn ordered_noise(at: vec2u) -> f32 {
    let crossed = at.x ^ at.y;
    return (f32((crossed & 1u) * 8u + (at.y & 1u) * 4u + (crossed & 2u) + (at.y & 2u) / 2u) + 0.5) / 16.0;
}

// Stephen Hill's fit of the ACES transforms for an sRGB display, brightened so that middle grey stays near its place.
fn aces(light: vec3f) -> vec3f {
    const INTO = mat3x3f(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const OUT_OF = mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    let wide = INTO * light * 1.5;
    let curved = (wide * (wide + 0.0245786) - 0.000090537) / (wide * (0.983729 * wide + 0.432951) + 0.238081);
    return saturate(OUT_OF * curved);
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve.
fn agx(light: vec3f) -> vec3f {
    const INTO = mat3x3f(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const OUT_OF = mat3x3f(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    const DARKEST_STOP = -12.47393;
    const STOPS = 16.5;
    let x = saturate((log2(max(INTO * light, vec3f(1e-10))) - DARKEST_STOP) / STOPS);
    let curved = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(clamp(OUT_OF * curved, vec3f(1e-10), vec3f(1.0)), vec3f(2.2));
}
