// The entry points that draw particles and their trails. They are shaded as meshes are, so they share that program.

override PARTICLE_PICTURE = false;
override PARTICLE_TRAIL_PICTURE = false;
override PARTICLE_FRAMES_FADE = false;
override PARTICLE_PREMULTIPLIED = false;
override PARTICLE_SOFT = false;

// Leaves room in the scene's half floats for many to add up.
const PARTICLE_BRIGHTEST = 500.0;

struct ParticleLook {
    // The flipbook's columns and rows.
    grid: vec2f,
    softness: f32,
}

@group(1) @binding(20) var<uniform> particle_look: ParticleLook;
@group(1) @binding(21) var particle_sampler: sampler;
@group(1) @binding(22) var particle_picture: texture_2d<f32>;
@group(1) @binding(23) var particle_trail_picture: texture_2d<f32>;
@group(1) @binding(24) var particle_solid_depth: texture_2d<f32>;

struct ParticleVarying {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From the middle of the particle, or of the ribbon here.
    @location(1) outward: vec3f,
    // Metres to the right of the middle, half of the width, the way from top to bottom, and metres from a ribbon's
    // head. The first two are divided for each pixel, which keeps a picture straight on a ribbon that narrows.
    @location(2) place: vec4f,
    @location(3) color: vec4f,
    // The frame, the next, how far it has faded into that, and the particle's size. A ribbon's frame is -1.
    @location(4) @interpolate(flat) look: vec4f,
}

@vertex
fn particle_vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) top: vec4f,
    @location(1) top_side: vec3f,
    @location(2) top_color: vec4f,
    @location(3) bottom: vec4f,
    @location(4) bottom_side: vec3f,
    @location(5) bottom_color: vec4f,
    @location(6) look: vec4f,
) -> ParticleVarying {
    let is_bottom = corner >= 2u;
    let way = f32(corner & 1u) * 2.0 - 1.0;
    let edge = select(top, bottom, is_bottom);
    let side = select(top_side, bottom_side, is_bottom);
    let position = edge.xyz + side * way;
    let middle = select((top.xyz + bottom.xyz) * 0.5, edge.xyz, look.x < 0.0);
    return ParticleVarying(
        view.clip_from_world * vec4f(position, 1.0),
        position,
        position - middle,
        vec4f(length(side) * way, length(side), edge.w, select(look.y, look.z, is_bottom)),
        select(top_color, bottom_color, is_bottom),
        look,
    );
}

fn particle_frame(frame: f32, uv: vec2f) -> vec4f {
    let grid = particle_look.grid;
    let row = floor((frame + 0.5) / grid.x);
    // Half a texel in from the frame's edges, so that its neighbours do not show.
    let margin = min(0.5 * grid / vec2f(textureDimensions(particle_picture)), vec2f(0.5));
    let within = min(max(uv, margin), 1.0 - margin);
    return textureSample(particle_picture, particle_sampler, (vec2f(frame - row * grid.x, row) + within) / grid);
}

fn particle_white(alpha: f32) -> vec4f {
    return vec4f(vec3f(select(1.0, alpha, PARTICLE_PREMULTIPLIED)), alpha);
}

// As it is in a picture, so multiplied by its alpha only for `PARTICLE_PREMULTIPLIED`.
fn particle_texel(in: ParticleVarying) -> vec4f {
    let is_ribbon = in.look.x < 0.0;
    let across = clamp(in.place.x / max(in.place.y, 1e-12), -1.0, 1.0);
    let uv = vec2f(across * 0.5 + 0.5, saturate(in.place.z));
    let from_middle = vec2f(across, select(uv.y * 2.0 - 1.0, 0.0, is_ribbon));
    let inside = saturate(1.0 - dot(from_middle, from_middle));
    var of_particle = particle_white(inside * inside);
    if PARTICLE_PICTURE {
        of_particle = particle_frame(in.look.x, uv);
        if PARTICLE_FRAMES_FADE {
            let next = particle_frame(in.look.y, uv);
            let mixed = mix(of_particle, next, in.look.z);
            // What is clear in one frame lends no colour to the other.
            let weighted = mix(of_particle.rgb * of_particle.a, next.rgb * next.a, in.look.z) / max(mixed.a, 1e-6);
            of_particle = vec4f(select(weighted, mixed.rgb, PARTICLE_PREMULTIPLIED), mixed.a);
        }
    }
    // A plain ribbon fades in as its particle's dot fades out, so that there is no seam.
    let from_head = saturate(in.place.w / max(in.look.w * 0.5, 1e-12));
    let under_dot = (1.0 - from_head * from_head) * (1.0 - from_head * from_head);
    var of_ribbon = particle_white(inside * inside * (1.0 - under_dot));
    if PARTICLE_TRAIL_PICTURE {
        of_ribbon = textureSample(particle_trail_picture, particle_sampler, uv.yx);
    }
    return select(of_particle, of_ribbon, is_ribbon);
}

// The part of its light that comes through the fog.
fn particle_clarity(in: ParticleVarying) -> f32 {
    if !FOG {
        return 1.0;
    }
    let back = to_eye(in.position);
    return fog_clarity(in.position + back, -safe_normalize(back), length(back));
}

// Its colour multiplied by its opacity, and that.
fn particle_color(in: ParticleVarying) -> vec4f {
    let texel = particle_texel(in);
    var opacity = saturate(in.color.a);
    if PARTICLE_SOFT {
        let depth = textureLoad(particle_solid_depth, vec2u(in.clip.xy), 0).r;
        let solid = view.view_from_clip * vec4f(0.0, 0.0, depth, 1.0);
        // It is behind the solid only at the edge of that, in samples which see past it.
        let gap = abs(-solid.z / max(solid.w, 1e-12) - dot(in.position - view.eye, view.forward));
        opacity *= saturate(gap / max(particle_look.softness * in.look.w, 1e-6));
    }
    let color = max(in.color.rgb, vec3f(0.0)) * texel.rgb * select(texel.a, 1.0, PARTICLE_PREMULTIPLIED);
    return vec4f(color, texel.a) * opacity;
}

// Shades it as a rough ball.
fn particle_light(in: ParticleVarying, color: vec3f) -> vec3f {
    let normal = safe_normalize(in.outward + safe_normalize(to_eye(in.position)) * in.look.w * 0.25);
    let fragment = Fragment(in.clip.xy, in.position, normal, vec4f(0.0), vec2f(0.0), vec2f(0.0), vec4f(1.0), true);
    let white = light_leaving(fragment, Surface(vec4f(1.0), 0.0, 1.0, normal, 1.0, vec3f(0.0))).rgb;
    // Particles are tone mapped whether or not they are lit, so all are exposed.
    return min(in_range(color * white * select(1.0, view.exposure, UNLIT)), vec3f(PARTICLE_BRIGHTEST)) * particle_clarity(in);
}

@fragment
fn covering_particle_fragment(in: ParticleVarying) -> Covering {
    let color = particle_color(in);
    // What it covers includes the fog in front of it.
    let fog = through_fog(vec4f(0.0, 0.0, 0.0, 1.0), in.position);
    return Covering(vec4f(particle_light(in, color.rgb), 0.0) + fog * color.a, vec4f(color.a));
}

// The more light that it adds to a pixel, the more of that is tone mapped.
@fragment
fn adding_particle_fragment(in: ParticleVarying) -> @location(0) vec4f {
    let light = particle_light(in, particle_color(in).rgb);
    return vec4f(light, saturate(max(max(light.r, light.g), light.b)));
}

@fragment
fn tinting_particle_fragment(in: ParticleVarying) -> @location(0) vec4f {
    let color = particle_color(in) * particle_clarity(in);
    return vec4f(min(in_range(color.rgb + 1.0 - color.a), vec3f(1.0)), 1.0);
}
