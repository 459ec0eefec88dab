// Point and spot lights. A pixel visits only those that `clusters.rs` found to reach its part of the view.

override LAMPS = false;
override LAMP_SHADOWS = false;
override LAMP_SLIDES = false;

const NO_SLIDE = 0xffffffffu;

struct Lamp {
    position: vec3f,
    range: f32,
    light: vec3f,
    // From the cosine's excess over `cos_outer` to the share of the light.
    cone_scale: f32,
    forward: vec3f,
    cos_outer: f32,
    right: vec3f,
    tan_outer: f32,
    slide: u32,
    // A bit for each face that has a shadow map. Their layers follow one another.
    faces: u32,
    first_map: u32,
    is_cube: u32,
    // From a face's space to its clip space, in which depth is `depth_scale / z - depth_offset`.
    focal_length: f32,
    depth_scale: f32,
    depth_offset: f32,
}

struct Clusters {
    tiles: vec2u,
    slices: u32,
    start: f32,
    depth_scale: f32,
    slice_scale: f32,
    // For each slice of plain lamps, and then of filtered ones: where its masks start, how many words a tile has, and
    // the lamp of their first bit. Then the masks.
    words: array<u32>,
}

@group(0) @binding(4) var<storage> lamps: array<Lamp>;
@group(0) @binding(5) var<storage> clusters: Clusters;
@group(0) @binding(6) var lamp_maps: texture_depth_2d_array;
@group(0) @binding(7) var lamp_slides: texture_2d_array<f32>;
@group(0) @binding(8) var slide_sampler: sampler;

fn lamplight(shading: Shading) -> vec3f {
    var light = vec3f(0.0);
    if LAMPS {
        let depth = max(dot(shading.position - view.eye, view.forward) - clusters.start, 0.0);
        let slice = min(u32(log2(1.0 + depth * clusters.depth_scale) * clusters.slice_scale), clusters.slices - 1u);
        let place = min(vec2u(shading.pixel / view.size * vec2f(clusters.tiles)), clusters.tiles - 1u);
        let tile = place.y * clusters.tiles.x + place.x;
        light = light_of_cluster(shading, slice, tile, false);
        if LAMP_SHADOWS || LAMP_SLIDES {
            light += light_of_cluster(shading, clusters.slices + slice, tile, true);
        }
    }
    return light;
}

// A place in a cluster's masks.
struct LampCursor {
    word: u32,
    end: u32,
    // The lamps that are still to come of the last word read, and the number of its first.
    bits: u32,
    first_lamp: u32,
}

// Leaves `bits` at 0 only if no lamp is left.
fn seek_lamp(start: LampCursor) -> LampCursor {
    var cursor = start;
    loop {
        if cursor.bits == 0u && cursor.word < cursor.end {
            cursor = LampCursor(cursor.word + 1u, cursor.end, clusters.words[cursor.word], cursor.first_lamp + 32u);
        }
        continuing {
            break if cursor.bits != 0u || cursor.word >= cursor.end;
        }
    }
    return cursor;
}

fn light_of_cluster(shading: Shading, slice: u32, tile: u32, is_filtered: bool) -> vec3f {
    let count = clusters.words[3u * slice + 1u];
    let masks = clusters.words[3u * slice] + tile * count;
    var cursor = seek_lamp(LampCursor(masks, masks + count, 0u, clusters.words[3u * slice + 2u] - 32u));
    var light = vec3f(0.0);
    if cursor.bits != 0u {
        loop {
            light += light_of_lamp(shading, cursor.first_lamp + firstTrailingBit(cursor.bits), is_filtered);
            continuing {
                cursor.bits &= cursor.bits - 1u;
                cursor = seek_lamp(cursor);
                break if cursor.bits == 0u;
            }
        }
    }
    return light;
}

// The falloff and the cone are those of glTF's punctual lights.
fn light_of_lamp(shading: Shading, index: u32, is_filtered: bool) -> vec3f {
    let to_lamp = lamps[index].position - shading.position;
    let squared = max(dot(to_lamp, to_lamp), 1e-12);
    let toward = to_lamp * inverseSqrt(squared);
    let range = lamps[index].range;
    let spent = min(squared / (range * range), 1.0);
    let cone = saturate((-dot(toward, lamps[index].forward) - lamps[index].cos_outer) * lamps[index].cone_scale);
    let share = (1.0 - spent * spent) * cone * cone / squared;
    if share <= 0.0 || dot(toward, shading.normal) <= 0.0 {
        return vec3f(0.0);
    }
    var light = lamps[index].light * share * reflected(shading, toward);
    if is_filtered {
        let lamp = lamps[index];
        if LAMP_SLIDES && lamp.slide != NO_SLIDE {
            light *= slide_color(shading, lamp);
        }
        if LAMP_SHADOWS && lamp.faces != 0u {
            light *= lamp_visibility(shading, lamp);
        }
    }
    return light;
}

// Right, down and forward.
fn lamp_axes(lamp: Lamp) -> mat3x3f {
    return mat3x3f(lamp.right, cross(lamp.forward, lamp.right), lamp.forward);
}

fn slide_color(shading: Shading, lamp: Lamp) -> vec3f {
    let place = (shading.position - lamp.position) * lamp_axes(lamp);
    let half_width = max(place.z * lamp.tan_outer, 1e-12);
    // There are no derivatives inside the loop, so the level follows from what a pixel covers of the surface.
    let clip_w = (view.clip_from_world * vec4f(shading.position, 1.0)).w;
    let slant = sqrt(max(abs(dot(shading.mesh_normal, shading.toward_eye)), 0.05));
    let covered = clip_w / (abs(view.clip_from_view[1][1]) * view.size.y * slant * half_width);
    let level = log2(max(covered * f32(textureDimensions(lamp_slides).x), 1.0));
    return textureSampleLevel(lamp_slides, slide_sampler, place.xy / half_width * 0.5 + 0.5, lamp.slide, level).rgb;
}

fn lamp_visibility(shading: Shading, lamp: Lamp) -> f32 {
    let axes = lamp_axes(lamp);
    let texel = 2.0 / (lamp.focal_length * f32(textureDimensions(lamp_maps).x));
    var place = (off_surface(shading, texel * distance(shading.position, lamp.position)) - lamp.position) * axes;
    var normal = shading.mesh_normal * axes;
    var face = 0u;
    if lamp.is_cube != 0u {
        // The faces are +Z, -Z, +X, -X, +Y and -Y.
        let size = abs(place);
        if size.x > max(size.y, size.z) {
            face = 2u;
            place = place.yzx;
            normal = normal.yzx;
        } else if size.y > size.z {
            face = 4u;
            place = place.zxy;
            normal = normal.zxy;
        }
        if place.z < 0.0 {
            face++;
            place *= vec3f(-1.0, 1.0, -1.0);
            normal *= vec3f(-1.0, 1.0, -1.0);
        }
    }
    if ((lamp.faces >> face) & 1u) == 0u || place.z <= 0.0 {
        return 1.0;
    }
    let layer = lamp.first_map + countOneBits(lamp.faces & ((1u << face) - 1u));
    let height = max(-dot(normal, place), SHADOW_GRAZING * length(place));
    let slope = -normal.xy * lamp.depth_scale / (lamp.focal_length * height);
    let depth = lamp.depth_scale / place.z - lamp.depth_offset;
    return unshadowed(lamp_maps, ShadowPlace(layer, place.xy * lamp.focal_length / place.z, depth, slope));
}
