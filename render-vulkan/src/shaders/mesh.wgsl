// The entry points that draw meshes.

// The most that the scene's half floats hold, with room to blend.
const BRIGHTEST = 3e4;

// `passes/material.rs` adds fields from location 8 for a game's shader.
struct Varying {
    // Invariant, since cutouts are drawn twice and must come to the same depth.
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    // With several samples a pixel, its centre may lie outside the triangle, where these would be out of range.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uvs: vec4f,
}

struct Attributes {
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) second_uv: vec2f,
    @location(5) color: vec4f,
    @location(6) slot: u32,
}

fn placed(in: Attributes) -> Varying {
    let record = records[in.slot];
    let corner = in_world(Corner(in.position, in.normal, in.tangent), in.vertex, record);
    var out: Varying;
    out.position = corner.position;
    out.normal = corner.normal;
    out.color = in.color * tint(record);
    out.tangent = corner.tangent;
    out.uvs = vec4f(in.uv, in.second_uv);
    out = hooked_vertex(out, in.position, record);
    out.clip = view.clip_from_world * vec4f(out.position, 1.0);
    return out;
}

@vertex
fn mesh_vertex(in: Attributes) -> Varying {
    return placed(in);
}

@vertex
fn depth_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec3f,
    @location(6) slot: u32,
) -> @builtin(position) vec4f {
    let corner = in_world(Corner(position, vec3f(0.0), vec4f(0.0)), vertex, records[slot]);
    return view.clip_from_world * vec4f(corner.position, 1.0);
}

fn fragment_of(in: Varying, is_front: bool) -> Fragment {
    let normal = safe_normalize(select(-in.normal, in.normal, is_front));
    return Fragment(in.clip.xy, in.position, normal, in.tangent, in.uvs.xy, in.uvs.zw, in.color, is_front);
}

// The light that reaches the eye, and then 1 if it is to be tone mapped.
fn shade(fragment: Fragment, surface: Surface) -> vec4f {
    return through_fog(light_leaving(fragment, surface), fragment.position);
}

fn light_leaving(fragment: Fragment, surface: Surface) -> vec4f {
    if UNLIT {
        return vec4f(in_range(surface.color.rgb), 0.0);
    }
    // glTF leaves points and lines unlit unless they have normals.
    if all(fragment.normal == vec3f(0.0)) {
        return vec4f(in_range(surface.color.rgb + surface.emissive), 0.0);
    }
    let shading = shading_of(fragment, surface);
    var light = surface.emissive;
    light += sunlight(shading);
    light += lamplight(shading);
    light += ambient_light(shading, min(surface.occlusion, screen_occlusion(shading)));
    return vec4f(in_range(light * view.exposure), 1.0);
}

// One pixel that is not a number would spread through every blur.
fn in_range(light: vec3f) -> vec3f {
    return select(vec3f(0.0), min(light, vec3f(BRIGHTEST)), light > vec3f(0.0));
}

@fragment
fn opaque_fragment(in: Varying, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fragment = fragment_of(in, is_front);
    return shade(fragment, hooked_surface(in, fragment));
}

// Separate, because a shader that can discard loses the early depth test.
@fragment
fn masked_fragment(in: Varying, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fragment = fragment_of(in, is_front);
    let surface = hooked_surface(in, fragment);
    let color = shade(fragment, surface);
    if surface.color.a < material.alpha_cutoff {
        discard;
    }
    return color;
}

// The share of this pixel in which alpha reaches the cutoff.
fn coverage(alpha: f32) -> f32 {
    let change = fwidth(alpha);
    let above = alpha - material.alpha_cutoff;
    return select(f32(above >= 0.0), saturate(above / max(change, 1e-4) + 0.5), change > 1e-4 && material.alpha_cutoff > 0.0);
}

// With several samples a pixel, these two take the place of `masked_fragment`.
@fragment
fn coverage_fragment(in: Varying, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return vec4f(coverage(hooked_surface(in, fragment_of(in, is_front)).color.a));
}

@fragment
fn covered_fragment(in: Varying, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fragment = fragment_of(in, is_front);
    let surface = hooked_surface(in, fragment);
    let share = coverage(surface.color.a);
    let color = shade(fragment, surface);
    // Something else may have the very same depth, as overlapping sprites do.
    if share == 0.0 {
        discard;
    }
    return color;
}

// For `Blend::COVER`. How much of a pixel is covered and how much of that is lit differ, as fog may not be tone mapped.
struct Covering {
    @location(0) @blend_src(0) color: vec4f,
    @location(0) @blend_src(1) opacity: vec4f,
}

@fragment
fn blended_fragment(in: Varying, @builtin(front_facing) is_front: bool) -> Covering {
    let fragment = fragment_of(in, is_front);
    let surface = hooked_surface(in, fragment);
    let opacity = saturate(surface.color.a);
    return Covering(shade(fragment, surface) * opacity, vec4f(opacity));
}

@fragment
fn masked_depth_fragment(in: Varying, @builtin(front_facing) is_front: bool) {
    if hooked_surface(in, fragment_of(in, is_front)).color.a < material.alpha_cutoff {
        discard;
    }
}
