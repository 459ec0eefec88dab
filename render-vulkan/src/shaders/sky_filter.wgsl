// Turns the sky into the cubes that light the scene.

// Of the directions that a rough reflection is gathered from.
const SAMPLES = 48u;
// The side of the level that diffuse light is summed over.
const COARSE_SIDE = 8u;

struct Part {
    face: f32,
    roughness: f32,
    side: f32,
}

@group(1) @binding(0) var<uniform> part: Part;
@group(1) @binding(1) var sharp: texture_cube<f32>;
@group(1) @binding(2) var sharp_sampler: sampler;

// A point on a cube of side 2.
fn on_face(face: u32, uv: vec2f) -> vec3f {
    let p = uv * 2.0 - 1.0;
    let points = array(
        vec3f(1.0, -p.y, -p.x),
        vec3f(-1.0, -p.y, p.x),
        vec3f(p.x, 1.0, p.y),
        vec3f(p.x, -1.0, -p.y),
        vec3f(p.x, -p.y, 1.0),
        vec3f(-p.x, -p.y, -1.0),
    );
    return points[face];
}

@fragment
fn capture(pixel: Pixel) -> @location(0) vec4f {
    let point = on_face(u32(part.face), pixel.uv);
    let color = sky_color(normalize(point), 2.0 / (part.side * length(point)));
    return vec4f(select(vec3f(0.0), min(color, vec3f(6e4)), color > vec3f(0.0)), 1.0);
}

// Follows GGX's lobe, and reads each direction from a level as coarse as the gaps between them.
@fragment
fn reflections(pixel: Pixel) -> @location(0) vec4f {
    let normal = normalize(on_face(u32(part.face), pixel.uv));
    let right = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.999), normal));
    let up = cross(normal, right);
    let side = f32(textureDimensions(sharp).x);
    let texel_area = 4.0 * PI / (6.0 * side * side);
    let alpha_squared = pow(part.roughness, 4.0);
    var sum = vec4f(0.0);
    for (var index = 0u; index < SAMPLES; index++) {
        let share = (f32(index) + 0.5) / f32(SAMPLES);
        let turn = f32(index) * 2.39996323;
        let cos_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let halfway = (right * cos(turn) + up * sin(turn)) * sqrt(saturate(1.0 - cos_squared)) + normal * sqrt(cos_squared);
        let direction = reflect(-normal, halfway);
        let narrowness = cos_squared * (alpha_squared - 1.0) + 1.0;
        let area = 4.0 * PI * narrowness * narrowness / (alpha_squared * f32(SAMPLES));
        let level = max(0.5 * log2(area / texel_area) + 0.5, 0.0);
        sum += vec4f(textureSampleLevel(sharp, sharp_sampler, direction, level).rgb, 1.0) * saturate(dot(normal, direction));
    }
    return sum / sum.a;
}

@fragment
fn mirror(pixel: Pixel) -> @location(0) vec4f {
    return textureSampleLevel(sharp, sharp_sampler, on_face(u32(part.face), pixel.uv), 0.0);
}

@fragment
fn diffusion(pixel: Pixel) -> @location(0) vec4f {
    let normal = normalize(on_face(u32(part.face), pixel.uv));
    let level = log2(f32(textureDimensions(sharp).x / COARSE_SIDE));
    var sum = vec4f(0.0);
    for (var index = 0u; index < 6u * COARSE_SIDE * COARSE_SIDE; index++) {
        let texel = vec2u(index, index / COARSE_SIDE) % COARSE_SIDE;
        let point = on_face(index / (COARSE_SIDE * COARSE_SIDE), (vec2f(texel) + 0.5) / f32(COARSE_SIDE));
        // The cosine times the texel's solid angle.
        let weight = max(dot(normal, point), 0.0) / (dot(point, point) * dot(point, point));
        sum += vec4f(textureSampleLevel(sharp, sharp_sampler, point, level).rgb, 1.0) * weight;
    }
    return sum / sum.a;
}
