//! Whether there is a device to play sound on.

#[cfg(any(windows, target_os = "macos"))]
pub fn open_output() -> Result<String, String> {
    use cpal::traits::{DeviceTrait, HostTrait};

    let device = cpal::default_host().default_output_device().ok_or("there is no output device")?;
    device.default_output_config().map_err(|cause| format!("the output device does not answer ({cause})"))?;
    Ok("there is an output device".into())
}

/// ALSA is loaded here and not linked, so that the command installs without its headers.
#[cfg(not(any(windows, target_os = "macos")))]
#[allow(unsafe_code, reason = "calls ALSA")]
pub fn open_output() -> Result<String, String> {
    use std::ffi::{c_char, c_int, c_void};
    use std::{io, ptr};

    type Open = unsafe extern "C" fn(*mut *mut c_void, *const c_char, c_int, c_int) -> c_int;
    const PLAYBACK: c_int = 0;
    const WITHOUT_BLOCKING: c_int = 1;

    // SAFETY: this is the system's ALSA, and `Open` is how it declares the function. The library is never unloaded, and
    // the device is closed as the process ends.
    let code = unsafe {
        let alsa = libloading::Library::new("libasound.so.2").map_err(|cause| cause.to_string())?;
        let open = Box::leak(Box::new(alsa)).get::<Open>(b"snd_pcm_open\0").map_err(|cause| cause.to_string())?;
        open(&mut ptr::null_mut(), c"default".as_ptr(), PLAYBACK, WITHOUT_BLOCKING)
    };
    match io::Error::from_raw_os_error(code.saturating_neg()) {
        _ if code >= 0 => Ok("ALSA's default output opens".into()),
        cause if cause.kind() == io::ErrorKind::NotFound => Err("ALSA finds no output device".into()),
        cause => Err(format!("ALSA's default output does not open: {cause}")),
    }
}
