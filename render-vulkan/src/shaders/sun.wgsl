// Directional lights, and the cascaded shadows of the main one.

override SUN_SHADOWS = false;
override FILL_LIGHTS = false;

const NO_MAP = 0xffffffffu;

struct Cascade {
    // Along the sun's axes: the middle of the map, at its far end.
    origin: vec3f,
    layer: u32,
    // From metres to clip space, across the map and in depth.
    scale: f32,
    depth_scale: f32,
    // The distances from the camera over which it gives way to the next, or to no shadow.
    blend_start: f32,
    end: f32,
}

struct Fill {
    toward: vec3f,
    light: vec3f,
}

struct Sun {
    right: vec3f,
    cascade_count: u32,
    down: vec3f,
    fill_count: u32,
    toward: vec3f,
    light: vec3f,
    cascade_ends: vec4f,
    cascades: array<Cascade, 4>,
    fills: array<Fill, 3>,
}

@group(0) @binding(1) var<uniform> sun: Sun;
@group(0) @binding(2) var cascade_maps: texture_depth_2d_array;

fn sunlight(shading: Shading) -> vec3f {
    var light = sun.light * reflected(shading, sun.toward);
    if SUN_SHADOWS {
        if any(light > vec3f(0.0)) {
            light *= sun_visibility(shading);
        }
    }
    if FILL_LIGHTS {
        for (var index = 0u; index < sun.fill_count; index++) {
            light += sun.fills[index].light * reflected(shading, sun.fills[index].toward);
        }
    }
    return light;
}

// Cascades go by distance and not by depth, so that turning the camera changes no shadow.
fn sun_visibility(shading: Shading) -> f32 {
    let range = length(to_eye(shading.position));
    var index = u32(dot(step(sun.cascade_ends, vec4f(range)), vec4f(1.0)));
    if index >= sun.cascade_count {
        return 1.0;
    }
    var dark = 0.0;
    var left = 1.0;
    // With the test at the top, software drivers would run the body once more.
    loop {
        let cascade = sun.cascades[index];
        let passed_on = left * smoothstep(cascade.blend_start, cascade.end, range);
        if cascade.layer != NO_MAP {
            dark += (left - passed_on) * (1.0 - unshadowed(cascade_maps, in_cascade(shading, cascade)));
        }
        continuing {
            left = passed_on;
            index++;
            break if index >= sun.cascade_count || left <= 0.0;
        }
    }
    return saturate(1.0 - dark);
}

fn in_cascade(shading: Shading, cascade: Cascade) -> ShadowPlace {
    let axes = mat3x3f(sun.right, sun.down, sun.toward);
    let texel = 2.0 / (cascade.scale * f32(textureDimensions(cascade_maps).x));
    let place = off_surface(shading, texel) * axes - cascade.origin;
    let normal = shading.mesh_normal * axes;
    let slope = -normal.xy / max(normal.z, SHADOW_GRAZING) * (cascade.depth_scale / cascade.scale);
    return ShadowPlace(cascade.layer, place.xy * cascade.scale, place.z * cascade.depth_scale, slope);
}
