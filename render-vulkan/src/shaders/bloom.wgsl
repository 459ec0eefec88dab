// The levels of the glow. A pixel of one covers exactly four of the one before, whose size may be odd, and every
// filter gives each pixel the same weight in all. So the glow keeps its strength as a light moves.

// No pixel counts for more than this, so that a glint which comes and goes does not flash.
const BRIGHTEST = 128.0;
// Light this far above the threshold counts half, so that the glow starts gently.
const SOFTNESS = 0.5;

struct Settings {
    intensity: f32,
    threshold: f32,
}

@group(0) @binding(0) var finer: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var<uniform> settings: Settings;
// The finer level's part of the sum.
@group(0) @binding(4) var<uniform> share: f32;

// Beyond its edges an image is black. Repeating them would make a light on one glow far too much.
fn inside(at: vec2f) -> f32 {
    let part = saturate(min(at, vec2f(textureDimensions(finer)) - at) + 0.5);
    return part.x * part.y;
}

fn glowing(at: vec2f) -> vec3f {
    let drawn = textureLoad(finer, vec2u(clamp(at, vec2f(0.0), vec2f(textureDimensions(finer)) - 0.5)), 0);
    // One pixel that is not a number would blot out the picture.
    let light = select(vec3f(0.0), min(drawn.rgb, vec3f(65504.0)), drawn.rgb > vec3f(0.0));
    let peak = max(max(light.r, light.g), max(light.b, 1e-6));
    let excess = max(peak - max(settings.threshold, 1.0 - drawn.a), 0.0);
    let counted = excess * excess / (excess + SOFTNESS) * BRIGHTEST / (excess + BRIGHTEST);
    return light * (counted / peak * inside(at));
}

fn glowing_row(middle: vec2f) -> vec3f {
    let inner = glowing(middle - vec2f(0.5, 0.0)) + glowing(middle + vec2f(0.5, 0.0));
    return inner * 3.0 + glowing(middle - vec2f(1.5, 0.0)) + glowing(middle + vec2f(1.5, 0.0));
}

// Weighs 4 by 4 pixels as 1, 3, 3, 1. Each meets the threshold alone, before it is averaged with darker ones.
@fragment
fn extract(pixel: Pixel) -> @location(0) vec4f {
    let middle = pixel.clip.xy * 2.0;
    let inner = glowing_row(middle - vec2f(0.0, 0.5)) + glowing_row(middle + vec2f(0.0, 0.5));
    let sum = inner * 3.0 + glowing_row(middle - vec2f(0.0, 1.5)) + glowing_row(middle + vec2f(0.0, 1.5));
    return vec4f(sum * (settings.intensity / 64.0), 0.0);
}

fn finer_at(at: vec2f) -> vec3f {
    return textureSampleLevel(finer, bilinear, at / vec2f(textureDimensions(finer)), 0.0).rgb * inside(at);
}

// A sample from here takes one part of a pixel and five of the next.
const OUTER = 5.0 / 3.0;

fn finer_row(middle: vec2f) -> vec3f {
    return finer_at(middle) * 20.0 + (finer_at(middle - vec2f(OUTER, 0.0)) + finer_at(middle + vec2f(OUTER, 0.0))) * 6.0;
}

// Weighs 6 by 6 pixels as 1, 5, 10, 10, 5, 1.
@fragment
fn shrink(pixel: Pixel) -> @location(0) vec4f {
    let middle = pixel.clip.xy * 2.0;
    let outer = finer_row(middle - vec2f(0.0, OUTER)) + finer_row(middle + vec2f(0.0, OUTER));
    return vec4f((finer_row(middle) * 20.0 + outer * 6.0) / 1024.0, 0.0);
}

fn coarser_at(at: vec2f) -> vec3f {
    return textureSampleLevel(coarser, bilinear, at / vec2f(textureDimensions(coarser)), 0.0).rgb;
}

@fragment
fn grow(pixel: Pixel) -> @location(0) vec4f {
    let at = pixel.clip.xy * 0.5;
    let wide = coarser_at(at - 0.5) + coarser_at(at + 0.5) + coarser_at(at + vec2f(0.5, -0.5)) + coarser_at(at + vec2f(-0.5, 0.5));
    return vec4f(mix(wide * 0.25, textureLoad(finer, vec2u(pixel.clip.xy), 0).rgb, share), 0.0);
}
