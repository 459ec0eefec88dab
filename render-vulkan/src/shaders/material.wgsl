// Reads a metallic-roughness material and its maps.

override UNLIT = false;
override BASE_COLOR_MAP = false;
override METALLIC_ROUGHNESS_MAP = false;
override NORMAL_MAP = false;
override OCCLUSION_MAP = false;
override EMISSIVE_MAP = false;

// The rows of a map's transform. Their fourth number is 1 for the second set of coordinates.
struct Placement {
    u: vec4f,
    v: vec4f,
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    base_color_map: Placement,
    metallic_roughness_map: Placement,
    normal_map: Placement,
    occlusion_map: Placement,
    emissive_map: Placement,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var base_color_sampler: sampler;
@group(1) @binding(3) var metallic_roughness_texture: texture_2d<f32>;
@group(1) @binding(4) var metallic_roughness_sampler: sampler;
@group(1) @binding(5) var normal_texture: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_texture: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;

// A point of a mesh, in world space.
struct Fragment {
    // In pixels from the top left.
    pixel: vec2f,
    position: vec3f,
    // Of the side that is seen. Zero if the mesh has none.
    normal: vec3f,
    tangent: vec4f,
    uv: vec2f,
    second_uv: vec2f,
    // The vertices' colour times the entity's tint.
    color: vec4f,
    is_front: bool,
}

// What light meets there.
struct Surface {
    color: vec4f,
    metallic: f32,
    roughness: f32,
    normal: vec3f,
    occlusion: f32,
    emissive: vec3f,
}

fn map_uv(fragment: Fragment, placement: Placement) -> vec2f {
    let uv = vec3f(select(fragment.uv, fragment.second_uv, placement.u.w != 0.0), 1.0);
    return vec2f(dot(placement.u.xyz, uv), dot(placement.v.xyz, uv));
}

fn standard_surface(fragment: Fragment) -> Surface {
    let color = material.base_color * fragment.color;
    var surface = Surface(color, material.metallic, material.roughness, fragment.normal, 1.0, material.emissive);
    if BASE_COLOR_MAP {
        surface.color *= textureSample(base_color_texture, base_color_sampler, map_uv(fragment, material.base_color_map));
    }
    if METALLIC_ROUGHNESS_MAP {
        let uv = map_uv(fragment, material.metallic_roughness_map);
        let finish = textureSample(metallic_roughness_texture, metallic_roughness_sampler, uv);
        surface.roughness *= finish.g;
        surface.metallic *= finish.b;
    }
    if NORMAL_MAP {
        let uv = map_uv(fragment, material.normal_map);
        let mapped = textureSample(normal_texture, normal_sampler, uv).xyz * 2.0 - 1.0;
        surface.normal = bent_normal(fragment, uv, vec3f(mapped.xy * material.normal_scale, mapped.z));
    }
    if OCCLUSION_MAP {
        let open = textureSample(occlusion_texture, occlusion_sampler, map_uv(fragment, material.occlusion_map)).r;
        surface.occlusion = mix(1.0, open, material.occlusion_strength);
    }
    if EMISSIVE_MAP {
        surface.emissive *= textureSample(emissive_texture, emissive_sampler, map_uv(fragment, material.emissive_map)).rgb;
    }
    return surface;
}

// From a normal map's right, up and out to the world. A back has the reverse of its front's normal.
fn bent_normal(fragment: Fragment, uv: vec2f, mapped: vec3f) -> vec3f {
    let side = select(-1.0, 1.0, fragment.is_front);
    let out = fragment.normal * side;
    // Where the mesh has no tangents, they follow from how the coordinates change across the screen.
    let across = dpdx(uv);
    let down = dpdy(uv);
    let turn = sign(across.x * down.y - across.y * down.x);
    let along_u = (dpdx(fragment.position) * down.y - dpdy(fragment.position) * across.y) * turn;
    let along_v = (dpdy(fragment.position) * across.x - dpdx(fragment.position) * down.x) * turn;
    let derived = vec4f(along_u, -dot(cross(out, safe_normalize(along_u)), along_v));
    let tangent = select(derived, fragment.tangent, fragment.tangent.w != 0.0);
    let right = safe_normalize(tangent.xyz - out * dot(out, tangent.xyz));
    let up = cross(out, right) * sign(tangent.w);
    return safe_normalize(right * mapped.x + up * mapped.y + out * mapped.z) * side;
}
