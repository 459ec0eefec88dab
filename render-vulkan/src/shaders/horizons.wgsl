// Finds how much of the sky each point of a depth image sees. In a few slices through the line of sight it looks for
// the horizon on either side, and integrates the light between the two, as ground-truth ambient occlusion does.

const PI = 3.14159265;
// The search reaches no farther than this part of the picture's height.
const WIDEST = 0.25;
// What rises from the surface by less than this sine is rounding, or the next facet of a curve.
const FLAT = 0.08;
// How fast a horizon sinks over open ground. No quality has fewer steps than this.
const THINNING = 2.0;
// The distance that stands for nothing at all.
const NOWHERE = 1e15;

struct Settings {
    radius: f32,
    intensity: f32,
    // The pixels of the view along each side of one of the result.
    stride: u32,
    slices: u32,
    // On each side of a slice.
    steps: u32,
}

@group(0) @binding(1) var<uniform> settings: Settings;
@group(0) @binding(2) var depths: texture_depth_2d;
@group(0) @binding(3) var noisy: texture_2d<f32>;

// 0 beyond the picture, as it is where nothing was drawn.
fn depth_at(at: vec2f) -> f32 {
    let within = clamp(at, vec2f(0.5), view.size - 0.5);
    return select(0.0, textureLoad(depths, vec2u(within), 0), all(within == at));
}

// In the camera's space.
fn point_at(at: vec2f, depth: f32) -> vec3f {
    let point = view.view_from_clip * vec4f(at / view.size * 2.0 - 1.0, depth, 1.0);
    return point.xyz / max(point.w, 1e-12);
}

// One pixel along the surface. Depth changes evenly across a plane, so the side on which it does is the same surface.
fn along_surface(at: vec2f, depth: f32, way: vec2f) -> vec3f {
    let before = depth_at(at - way);
    let after = depth_at(at + way);
    let bend_before = abs(2.0 * before - depth_at(at - 2.0 * way) - depth) + f32(before == 0.0) * 4.0;
    let bend_after = abs(2.0 * after - depth_at(at + 2.0 * way) - depth) + f32(after == 0.0) * 4.0;
    let side = select(1.0, -1.0, bend_before < bend_after);
    let next = select(after, before, bend_before < bend_after);
    return (point_at(at + way * side, select(next, depth, next == 0.0)) - point_at(at, depth)) * side;
}

// The light from between the line of sight and a horizon, for a normal at the angle `tilt`.
fn arc(horizon: f32, tilt: f32) -> f32 {
    return cos(tilt) + 2.0 * horizon * sin(tilt) - cos(2.0 * horizon - tilt);
}

struct Spot {
    at: vec2f,
    point: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
    radius: f32,
}

// The cosine of the angle from the line of sight to the horizon. It is `open` if nothing rises above the surface.
fn horizon(spot: Spot, reach: vec2f, open: f32, jitter: f32) -> f32 {
    var highest = open;
    let first = reach / max(abs(reach.x), abs(reach.y));
    for (var taken = 0u; taken < settings.steps; taken++) {
        let part = (f32(taken) + jitter) / f32(settings.steps);
        let at = floor(spot.at + first + reach * part * sqrt(part)) + 0.5;
        let depth = depth_at(at);
        let offset = point_at(at, depth) - spot.point;
        let direction = safe_normalize(offset);
        // What is far in front of a surface must not shade it.
        let nearness = saturate(2.5 - 2.5 * dot(offset, direction) / spot.radius) * f32(depth > 0.0);
        let rises = saturate(dot(direction, spot.normal) / FLAT - 1.0);
        let found = mix(open, dot(direction, spot.toward_eye), nearness * rises);
        // Lower ground beyond the horizon shows that what made it is thin, and lets light in behind it.
        highest = max(found, mix(highest, found, nearness * (1.0 - rises) * THINNING / f32(settings.steps)));
    }
    return clamp(highest, -1.0, 1.0);
}

@fragment
fn search(pixel: Pixel) -> @location(0) vec2f {
    let cell = vec2u(pixel.clip.xy);
    let at = vec2f(cell * settings.stride) + 0.5;
    let depth = depth_at(at);
    if depth == 0.0 {
        return vec2f(1.0, NOWHERE);
    }
    let point = point_at(at, depth);
    let toward_eye = select(safe_normalize(-point), vec3f(0.0, 0.0, 1.0), view.is_orthographic != 0u);
    let right = safe_normalize(along_surface(at, depth, vec2f(1.0, 0.0)));
    let down = safe_normalize(along_surface(at, depth, vec2f(0.0, 1.0)));
    let width = pixel_width(-point.z);
    let pixels = clamp(settings.radius / width, 1e-3, view.size.y * WIDEST);
    let spot = Spot(at, point, safe_normalize(cross(down, right)), toward_eye, pixels * width);

    // Each square of 4 by 4 has every turn and every start once, so the blur leaves no pattern.
    let turn = (f32(((cell.x + cell.y) & 3u) * 4u + (cell.x & 3u)) + 0.5) / 16.0;
    let jitter = (f32(((cell.x * 2u + cell.y) & 3u) * 4u + ((cell.x + cell.y * 2u) & 3u)) + 0.5) / 16.0;
    var seen = 0.0;
    var whole = 0.0;
    for (var slice = 0u; slice < settings.slices; slice++) {
        let angle = (f32(slice) + turn) / f32(settings.slices) * PI;
        let way = vec2f(cos(angle), sin(angle));
        let axis = safe_normalize(cross(vec3f(way.x, -way.y, 0.0), toward_eye));
        let in_slice = vec2f(dot(spot.normal, cross(toward_eye, axis)), max(dot(spot.normal, toward_eye), 1e-4));
        let tilt = atan2(in_slice.x, in_slice.y);
        let forth = acos(horizon(spot, way * pixels, -sin(tilt), jitter));
        let back = acos(horizon(spot, -way * pixels, sin(tilt), jitter));
        seen += length(in_slice) * (arc(forth, tilt) + arc(-back, tilt));
        whole += length(in_slice) * 4.0 * (cos(tilt) + tilt * sin(tilt));
    }
    // Dividing by what the same slices of an open plane give makes a plane come out as 1 at any slant.
    return vec2f(saturate(seen / whole), -point.z);
}

fn noisy_at(cell: vec2i) -> vec2f {
    let within = clamp(cell, vec2i(0), vec2i(textureDimensions(noisy)) - 1);
    return select(vec2f(1.0, NOWHERE), textureLoad(noisy, within, 0).xy, all(within == cell));
}

// Averages one period of the pattern, leaving out what lies off the surface.
fn blurred(cell: vec2i, way: vec2i) -> vec2f {
    let own = noisy_at(cell);
    let near = array(noisy_at(cell - way * 2), noisy_at(cell - way), noisy_at(cell + way), noisy_at(cell + way * 2));
    let rises = vec4f(near[0].y, near[1].y, near[2].y, near[3].y) - own.y;
    // Where the two sides disagree, the gentler one is this surface.
    let slope = select(rises.z, -rises.y, abs(rises.y) < abs(rises.z));
    let width = pixel_width(own.y) * f32(settings.stride);
    let tolerance = width * 3.0 + min(abs(slope), width * 16.0);
    let weights = saturate(2.0 - 2.0 * abs(rises - slope * vec4f(-2.0, -1.0, 1.0, 2.0)) / tolerance) * vec4f(0.5, 1.0, 1.0, 0.5);
    let sum = own.x + dot(weights, vec4f(near[0].x, near[1].x, near[2].x, near[3].x));
    return vec2f(sum / (1.0 + dot(weights, vec4f(1.0))), own.y);
}

@fragment
fn blur_across(pixel: Pixel) -> @location(0) vec2f {
    return blurred(vec2i(pixel.clip.xy), vec2i(1, 0));
}

@fragment
fn blur_down(pixel: Pixel) -> @location(0) vec2f {
    return blurred(vec2i(pixel.clip.xy), vec2i(0, 1));
}

@fragment
fn blur_down_and_finish(pixel: Pixel) -> @location(0) vec2f {
    // The search misses what is hidden or falls between its steps, and this makes up for it.
    const BOOST = 1.5;
    let result = blurred(vec2i(pixel.clip.xy), vec2i(0, 1));
    return vec2f(pow(max(result.x, 1e-4), settings.intensity * BOOST), result.y);
}
