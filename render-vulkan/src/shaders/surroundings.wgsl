// What is known of the sky everywhere in the scene, and fog.

override SKY_LIGHT = false;
override FOG = false;

// Fog takes the sky's colour from no lower than this, so that the ground does not darken it.
const FOG_ELEVATION = 0.08;

struct Surroundings {
    // Ambient light from above and below, without `SKY_LIGHT`.
    sky_light: vec4f,
    ground_light: vec4f,
    clear_color: vec3f,
    sky_intensity: f32,
    // The cosine and sine of its rotation.
    sky_turn: vec2f,
    // The level of `sky_reflections` for a roughness of 1.
    roughest_level: f32,
    is_sky_visible: u32,
    fog_color: vec3f,
    has_fog_color: u32,
    // Both in halvings a metre.
    fog_density: f32,
    fog_thinning: f32,
    fog_start: f32,
    fog_base: f32,
}

@group(0) @binding(20) var<uniform> surroundings: Surroundings;
// Blurred more at each level, as rougher surfaces reflect it.
@group(0) @binding(21) var sky_reflections: texture_cube<f32>;
// What a white matt surface that faces each way gives off.
@group(0) @binding(22) var sky_diffusion: texture_cube<f32>;
@group(0) @binding(23) var sky_sampler: sampler;

fn in_sky_space(direction: vec3f) -> vec3f {
    let turn = surroundings.sky_turn;
    return vec3f(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
}

fn sky_reflection(direction: vec3f, roughness: f32) -> vec3f {
    let level = roughness * surroundings.roughest_level;
    return textureSampleLevel(sky_reflections, sky_sampler, in_sky_space(direction), level).rgb * surroundings.sky_intensity;
}

// With the scene's alpha: like the clear colour, a given colour is shown as it is.
fn fog_color(ray: vec3f) -> vec4f {
    var background = vec4f(surroundings.clear_color, 0.0);
    if SKY_LIGHT {
        let raised = vec3f(ray.x, max(ray.y, FOG_ELEVATION), ray.z);
        background = select(background, vec4f(min(sky_reflection(raised, 0.05) * view.exposure, vec3f(3e4)), 1.0), surroundings.is_sky_visible != 0u);
    }
    return select(background, vec4f(surroundings.fog_color, 0.0), surroundings.has_fog_color != 0u);
}

// The share of the light that gets back along a ray from so far away.
fn fog_clarity(origin: vec3f, ray: vec3f, reach: f32) -> f32 {
    let inside = max(reach - surroundings.fog_start, 0.0);
    let first = (origin.y + ray.y * surroundings.fog_start - surroundings.fog_base) * surroundings.fog_thinning;
    let climb = ray.y * inside * surroundings.fog_thinning;
    // The mean of 2^-height along the way, taken from its thicker end so that nothing overflows.
    let spread = max(abs(climb), 1e-3);
    let mean = exp2(min(-first - min(climb, 0.0), 30.0)) * (1.0 - exp2(-spread)) / (spread * log(2.0));
    return exp2(-min(surroundings.fog_density * inside * mean, 100.0));
}

fn through_fog(light: vec4f, position: vec3f) -> vec4f {
    if !FOG {
        return light;
    }
    let back = to_eye(position);
    let ray = -safe_normalize(back);
    return mix(fog_color(ray), light, fog_clarity(position + back, ray, length(back)));
}
