// Calls a game's full-screen effect. Names that start with `api__` are the interface, in the assets' `shader/wgsl`.

// Whether the picture holds sRGB, and not the scene's light.
override TONE_MAPPED = false;

// The depth of what is infinitely far.
const FARTHEST = 1e6;
// The most that half floats hold, with room to add.
const BRIGHTEST = 3e4;

@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;
@group(0) @binding(3) var picture_depth: texture_depth_2d;

// The sum of the scene's alpha over all that the effect has read, and the sum of its weights. So what is shown without
// tone mapping stays so wherever an effect moves it, and the effect knows nothing of that.
var<private> lit: vec2f;

fn decoded(color: vec3f) -> vec3f {
    if TONE_MAPPED {
        return select(color / 12.92, pow((max(color, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), color > vec3f(0.04045));
    }
    return color;
}

fn api__color_at(uv: vec2f) -> vec3f {
    let texel = textureSampleLevel(picture, picture_sampler, uv, 0.0);
    lit += vec2f(texel.a, 1.0);
    return decoded(texel.rgb);
}

fn texel_at(uv: vec2f) -> vec2u {
    return vec2u(clamp(uv * view.size, vec2f(0.0), view.size - 1.0));
}

fn in_view(uv: vec2f) -> vec3f {
    let depth = textureLoad(picture_depth, texel_at(uv), 0);
    let place = view.view_from_clip * vec4f(uv * 2.0 - 1.0, depth, 1.0);
    return place.xyz / max(place.w, 1.0 / FARTHEST);
}

fn api__depth_at(uv: vec2f) -> f32 {
    return -in_view(uv).z;
}

fn api__position_at(uv: vec2f) -> vec3f {
    return view.eye + (vec4f(in_view(uv), 0.0) * view.view_from_world).xyz;
}

@fragment
fn effect_fragment(in: Pixel) -> @location(0) vec4f {
    let texel = textureLoad(picture, texel_at(in.uv), 0);
    var pixel: api__Pixel;
    pixel.color = decoded(texel.rgb);
    pixel.uv = in.uv;
    let own = api__effect(pixel);
    // One pixel that is not a number would spread through every blur.
    let color = select(vec3f(0.0), min(own, vec3f(BRIGHTEST)), own > vec3f(0.0));
    if TONE_MAPPED {
        let shown = saturate(color);
        return vec4f(select(shown * 12.92, 1.055 * pow(shown, vec3f(1.0 / 2.4)) - 0.055, shown > vec3f(0.0031308)), 1.0);
    }
    return vec4f(color, select(texel.a, lit.x / max(lit.y, 1.0), lit.y > 0.0));
}
