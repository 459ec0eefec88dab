// The neutral tone curve. It works on a colour's peak, which is its brightest channel.

// Up to here, colours are left alone.
const KNEE = 0.75;

fn peak_of(light: vec3f) -> f32 {
    return max(light.r, max(light.g, light.b));
}

// How far below 1 a peak is shown. Unlike what is shown, this stays precise for very bright light.
fn headroom(peak: f32) -> f32 {
    return select(1.0 - peak, (1.0 - KNEE) * (1.0 - KNEE) / (max(peak, KNEE) + 1.0 - 2.0 * KNEE), peak > KNEE);
}

fn peak_with_headroom(room: f32) -> f32 {
    return select(1.0 - room, (1.0 - KNEE) * (1.0 - KNEE) / room + 2.0 * KNEE - 1.0, room < 1.0 - KNEE);
}

// How far toward white a peak is shown. It stops short of 1, so that it can be undone.
fn paleness(peak: f32) -> f32 {
    let excess = max(peak - 2.0, 0.0);
    return 0.98 * excess * excess / (excess * excess + 64.0);
}

fn neutral(light: vec3f) -> vec3f {
    let peak = max(peak_of(light), KNEE);
    return mix(light / peak, vec3f(1.0), paleness(peak)) * (1.0 - headroom(peak));
}
