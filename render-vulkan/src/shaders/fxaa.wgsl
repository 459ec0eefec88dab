// Smooths a finished picture by the method of FXAA: it follows each edge to the ends of its step, and blends a pixel
// with the one across the edge by where in the step it lies.

// An edge is a difference in brightness of at least this, and this part of the brighter side.
const FAINTEST_EDGE = 0.03;
const RELATIVE_EDGE = 0.125;
// How much a pixel that stands out from all around it is blended.
const SPECK_BLEND = 0.3;
const SEARCH_STEPS = 10;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

fn color_at(at: vec2f) -> vec3f {
    return textureSampleLevel(picture, bilinear, at / vec2f(textureDimensions(picture)), 0.0).rgb;
}

fn brightness_at(at: vec2f) -> f32 {
    return dot(color_at(at), vec3f(0.299, 0.587, 0.114));
}

// How far the edge goes on from `start`, and by how much the brightness there differs from the edge's `level`.
fn end_of_step(start: vec2f, along: vec2f, level: f32, contrast: f32) -> vec2f {
    var reached = vec2f(0.0);
    for (var taken = 0; taken < SEARCH_STEPS && abs(reached.y) < contrast * 0.25; taken++) {
        reached.x += max(f32(taken) - 3.0, 1.0);
        reached.y = brightness_at(start + along * reached.x) - level;
    }
    return reached;
}

@fragment
fn fxaa(pixel: Pixel) -> @location(0) vec4f {
    const X = vec2f(1.0, 0.0);
    const Y = vec2f(0.0, 1.0);
    let at = floor(pixel.uv * vec2f(textureDimensions(picture))) + 0.5;
    let own = brightness_at(at);
    // Left, right, above and below.
    let sides = vec4f(brightness_at(at - X), brightness_at(at + X), brightness_at(at - Y), brightness_at(at + Y));
    let brightest = max(own, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    let range = brightest - min(own, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if range < max(FAINTEST_EDGE, brightest * RELATIVE_EDGE) {
        return vec4f(color_at(at), 1.0);
    }

    let top = vec3f(brightness_at(at - Y - X), sides.z, brightness_at(at - Y + X));
    let bottom = vec3f(brightness_at(at + Y - X), sides.w, brightness_at(at + Y + X));
    let middle = vec3f(sides.x, own, sides.y);
    const BEND = vec3f(1.0, -2.0, 1.0);
    const TENT = vec3f(1.0, 2.0, 1.0);
    let bend_across = vec3f(dot(top, BEND), dot(middle, BEND), dot(bottom, BEND));
    let is_level = dot(abs(top + bottom - 2.0 * middle), TENT) >= dot(abs(bend_across), TENT);
    let rises = select(sides.xy, sides.zw, is_level) - own;
    let is_before = abs(rises.x) >= abs(rises.y);
    let rise = select(rises.y, rises.x, is_before);
    let over = select(X, Y, is_level) * select(1.0, -1.0, is_before);

    let back = end_of_step(at + over * 0.5, -select(Y, X, is_level), own + rise * 0.5, abs(rise));
    let forth = end_of_step(at + over * 0.5, select(Y, X, is_level), own + rise * 0.5, abs(rise));
    let nearer = select(forth, back, back.x < forth.x);
    // Only the half of a step that ends by turning into the other side's colour is blended.
    let for_step = select(0.0, 0.5 - (nearer.x - 0.5) / (back.x + forth.x - 1.0), nearer.y * rise > 0.0);

    let around = (dot(top + bottom, TENT) + 2.0 * (sides.x + sides.y)) / 12.0;
    // Beside a straight edge a third of what is around differs, and that is left sharp.
    let for_speck = min((abs(around - own) / range - 1.0 / 3.0) * 1.5, SPECK_BLEND);
    return vec4f(color_at(at + over * saturate(max(for_step, for_speck))), 1.0);
}
