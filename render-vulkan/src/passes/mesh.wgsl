// Draws meshes for the camera and for the sun's shadow map. `uniforms.rs` mirrors the structs.

struct Globals {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    // For an orthographic view, the direction toward the camera and then 1. Otherwise 0.
    parallel_toward_eye: vec4f,
    eye: vec3f,
    // 0 when there are no shadows.
    shadow_distance: f32,
    toward_sun: vec3f,
    shadow_texel: f32,
    sun_light: vec4f,
    sky_light: vec4f,
    ground_light: vec4f,
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    u_row: vec3f,
    metallic: f32,
    v_row: vec3f,
    roughness: f32,
    unlit: u32,
    second_uv: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var base_color_texture: texture_2d<f32>;
@group(1) @binding(1) var base_color_sampler: sampler;
var<immediate> material: Material;

// `pipelines.rs` gives each entry point only the locations that it reads.
struct Placed {
    @location(0) position: vec3f,
    @location(1) row_x: vec4f,
    @location(2) row_y: vec4f,
    @location(3) row_z: vec4f,
}

struct Painted {
    @location(4) uv: vec2f,
    @location(5) second_uv: vec2f,
    @location(6) color: vec4f,
    @location(7) tint: vec4f,
}

fn world_position(placed: Placed) -> vec4f {
    let local = vec4f(placed.position, 1.0);
    return vec4f(dot(placed.row_x, local), dot(placed.row_y, local), dot(placed.row_z, local), 1.0);
}

fn safe_normalize(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

// The cofactor matrix is the inverse transpose times the determinant, which a mirror makes negative.
fn world_normal(placed: Placed, normal: vec3f) -> vec3f {
    let x = placed.row_x.xyz;
    let y = placed.row_y.xyz;
    let z = placed.row_z.xyz;
    let turned = vec3f(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
    return safe_normalize(select(turned, -turned, dot(x, cross(y, z)) < 0.0));
}

fn texture_coordinates(painted: Painted) -> vec2f {
    let uv = vec3f(select(painted.uv, painted.second_uv, material.second_uv != 0u), 1.0);
    return vec2f(dot(material.u_row, uv), dot(material.v_row, uv));
}

fn vertex_color(painted: Painted) -> vec4f {
    return material.base_color * painted.color * painted.tint;
}

@vertex
fn shadow_vertex(placed: Placed) -> @builtin(position) vec4f {
    return globals.shadow_from_world * world_position(placed);
}

struct Cutout {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) alpha: f32,
}

@vertex
fn masked_shadow_vertex(placed: Placed, painted: Painted) -> Cutout {
    let clip = globals.shadow_from_world * world_position(placed);
    return Cutout(clip, texture_coordinates(painted), vertex_color(painted).a);
}

@fragment
fn masked_shadow_fragment(cutout: Cutout) {
    let alpha = cutout.alpha * textureSample(base_color_texture, base_color_sampler, cutout.uv).a;
    if alpha < material.alpha_cutoff {
        discard;
    }
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // With several samples a pixel, its centre may lie outside the triangle, where these would be out of range.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
}

@vertex
fn surface_vertex(placed: Placed, painted: Painted, @location(8) normal: vec3f) -> Surface {
    let position = world_position(placed);
    return Surface(
        globals.clip_from_world * position,
        position.xyz,
        world_normal(placed, normal),
        texture_coordinates(painted),
        vertex_color(painted),
    );
}

fn base_color(surface: Surface) -> vec4f {
    return surface.color * textureSample(base_color_texture, base_color_sampler, surface.uv);
}

@fragment
fn opaque_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shade(surface, base_color(surface).rgb, is_front);
}

// Separate, because a shader that can discard loses the early depth test.
@fragment
fn masked_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = base_color(surface);
    if color.a < material.alpha_cutoff {
        discard;
    }
    return shade(surface, color.rgb, is_front);
}

fn shade(surface: Surface, color: vec3f, is_front: bool) -> vec4f {
    if material.unlit != 0u {
        return vec4f(color, 1.0);
    }
    // glTF leaves points and lines unlit unless they have normals.
    if all(surface.normal == vec3f(0.0)) {
        return vec4f(color + material.emissive, 1.0);
    }
    let normal = safe_normalize(select(-surface.normal, surface.normal, is_front));
    let parallel = globals.parallel_toward_eye;
    let toward_eye = safe_normalize(mix(globals.eye - surface.position, parallel.xyz, parallel.w));
    let diffuse = color * (1.0 - material.metallic);
    let reflectance = mix(vec3f(0.04), color, material.metallic);

    let sunlight = globals.sun_light.rgb * saturate(dot(normal, globals.toward_sun))
        * sun_visibility(surface.position, normal);
    let direct = (diffuse + highlight(normal, toward_eye, reflectance)) * sunlight;

    let mirrored = mix(reflect(-toward_eye, normal), normal, material.roughness * material.roughness);
    let at_the_rim = max(vec3f(1.0 - material.roughness), reflectance);
    let reflected = fresnel(reflectance, at_the_rim, dot(normal, toward_eye)) * ambient_light(mirrored);

    let light = direct + diffuse * ambient_light(normal) + reflected + material.emissive;
    return vec4f(compress_highlights(light), 1.0);
}

fn ambient_light(direction: vec3f) -> vec3f {
    return mix(globals.ground_light.rgb, globals.sky_light.rgb, direction.y * 0.5 + 0.5);
}

fn fresnel(head_on: vec3f, at_the_rim: vec3f, cosine: f32) -> vec3f {
    let away = 1.0 - saturate(cosine);
    return mix(head_on, at_the_rim, away * away * away * away * away);
}

// GGX with Smith visibility, times π so that it is on the same scale as the diffuse colour.
fn highlight(normal: vec3f, toward_eye: vec3f, reflectance: vec3f) -> vec3f {
    let halfway = safe_normalize(toward_eye + globals.toward_sun);
    let facing_half = saturate(dot(normal, halfway));
    let facing_sun = saturate(dot(normal, globals.toward_sun));
    let facing_eye = saturate(dot(normal, toward_eye));
    let alpha = material.roughness * material.roughness;
    let spread = alpha / (facing_half * facing_half * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / max(mix(2.0 * facing_sun * facing_eye, facing_sun + facing_eye, alpha), 1e-4);
    return spread * spread * visibility * fresnel(reflectance, vec3f(1.0), dot(toward_eye, halfway));
}

fn sun_visibility(position: vec3f, normal: vec3f) -> f32 {
    let range = distance(position, globals.eye);
    if range >= globals.shadow_distance {
        return 1.0;
    }
    // Stepping off the surface by the filter's reach keeps it from shadowing itself.
    let lifted = position + normal * globals.shadow_texel * 1.5;
    let clip = (globals.shadow_from_world * vec4f(lifted, 1.0)).xyz;
    let uv = clip.xy * 0.5 + 0.5;
    let depth = saturate(clip.z);
    let reach = 0.6 / f32(textureDimensions(shadow_map).x);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(reach, reach), depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(reach, -reach), depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-reach, reach), depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-reach, -reach), depth);
    let fade = smoothstep(0.85, 1.0, range / globals.shadow_distance);
    return mix(lit * 0.25, 1.0, fade);
}

// Leaves colours alone up to a knee, then bends them toward 1 with their hue kept.
fn compress_highlights(light: vec3f) -> vec3f {
    const KNEE = 0.75;
    let peak = max(max(light.r, light.g), max(light.b, KNEE));
    let excess = peak - KNEE;
    let compressed = KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    return light * (compressed / peak);
}
