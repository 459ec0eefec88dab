// Reads shadow maps, for the sun and for lamps.

override SOFT_SHADOWS = false;

// How many of a map's pixels a point steps off its surface, so that the surface does not shadow itself.
const SHADOW_LIFT = 0.8;
// The cosine below which a surface counts as no steeper to the light.
const SHADOW_GRAZING = 0.1;

@group(0) @binding(3) var shadow_sampler: sampler_comparison;

// A point as a light sees it.
struct ShadowPlace {
    layer: u32,
    // From -1 to 1.
    clip: vec2f,
    depth: f32,
    // How the depth of its surface changes with `clip`.
    slope: vec2f,
}

// `texel` is the width of a map's pixel there. Far from the origin, rounding may be coarser than that.
fn off_surface(shading: Shading, texel: f32) -> vec3f {
    let rounding = dot(abs(shading.position), vec3f(2e-7));
    return shading.position + shading.mesh_normal * (texel * SHADOW_LIFT + rounding);
}

// Three filtered samples that together weigh six pixels of a row by a bell curve, or two that weigh four.
struct ShadowTaps {
    offsets: vec3f,
    weights: vec3f,
}

fn shadow_taps(pixel: f32) -> ShadowTaps {
    let firsts = vec3f(0.0, 2.0, 4.0) - (shadow_reach() - 1.0) - fract(pixel - 0.5);
    let second = shadow_bell(firsts + 1.0);
    let both = shadow_bell(firsts) + second;
    return ShadowTaps(firsts + second / max(both, vec3f(1e-6)), both / dot(both, vec3f(1.0)));
}

fn shadow_reach() -> f32 {
    return select(2.0, 3.0, SOFT_SHADOWS);
}

fn shadow_bell(offsets: vec3f) -> vec3f {
    let height = saturate(1.0 - offsets * offsets / (shadow_reach() * shadow_reach()));
    return height * height;
}

// Where the surface rises toward the light, the depth that is compared rises with it. So the filter can be wide and
// the lift small, and shadows stay attached to what casts them.
fn shadow_tap(maps: texture_depth_2d_array, place: ShadowPlace, offset: vec2f) -> f32 {
    let depth = saturate(place.depth + max(dot(place.slope, offset), 0.0));
    return textureSampleCompareLevel(maps, shadow_sampler, (place.clip + offset) * 0.5 + 0.5, place.layer, depth);
}

fn shadow_row(maps: texture_depth_2d_array, place: ShadowPlace, across: ShadowTaps, y: f32) -> f32 {
    var lit = shadow_tap(maps, place, vec2f(across.offsets[0], y)) * across.weights[0]
        + shadow_tap(maps, place, vec2f(across.offsets[1], y)) * across.weights[1];
    if SOFT_SHADOWS {
        lit += shadow_tap(maps, place, vec2f(across.offsets[2], y)) * across.weights[2];
    }
    return lit;
}

// The share of the light that arrives.
fn unshadowed(maps: texture_depth_2d_array, place: ShadowPlace) -> f32 {
    let half_side = f32(textureDimensions(maps).x) * 0.5;
    let across = shadow_taps((place.clip.x + 1.0) * half_side);
    let down = shadow_taps((place.clip.y + 1.0) * half_side);
    let x = ShadowTaps(across.offsets / half_side, across.weights);
    let y = down.offsets / half_side;
    var lit = shadow_row(maps, place, x, y[0]) * down.weights[0] + shadow_row(maps, place, x, y[1]) * down.weights[1];
    if SOFT_SHADOWS {
        lit += shadow_row(maps, place, x, y[2]) * down.weights[2];
    }
    return lit;
}
