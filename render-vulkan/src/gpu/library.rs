//! Finds the system's Vulkan library.

#![allow(unsafe_code, reason = "loads the Vulkan library")]

use std::env;
use std::path::{Path, PathBuf};

use crate::error::{RenderError, Result};

const LOADER: &str = "libvulkan.1.dylib";
/// It can stand in for the loader, but then there are no layers.
const MOLTEN_VK: &str = "libMoltenVK.dylib";
/// Where the Vulkan SDK, Homebrew and MacPorts install. macOS searches none of them by itself.
const INSTALLED: [&str; 3] = ["/usr/local/lib", "/opt/homebrew/lib", "/opt/local/lib"];

pub(super) fn load() -> Result<ash::Entry> {
    if cfg!(target_os = "macos") {
        let (program, sdk) = (env::current_exe().ok(), env::var_os("VULKAN_SDK").map(PathBuf::from));
        return load_first(&places_on_macos(program.as_deref(), sdk.as_deref()));
    }
    // SAFETY: this is the system's Vulkan loader, and the entry keeps it loaded while it is used.
    unsafe { ash::Entry::load() }
        .map_err(|error| RenderError::NoDriver(format!("the Vulkan loader cannot be opened ({error})")))
}

/// What a game ships with comes first. After that, any loader is better than MoltenVK alone.
fn places_on_macos(program: Option<&Path>, sdk: Option<&Path>) -> Vec<PathBuf> {
    let beside = program.and_then(Path::parent);
    let shipped = Vec::from_iter(beside.into_iter().flat_map(|folder| [folder.into(), folder.join("../Frameworks")]));
    // A name with no folder is looked for along `DYLD_LIBRARY_PATH`.
    let sdk = sdk.filter(|folder| folder.is_absolute()).map(|folder| folder.join("lib"));
    let system = Vec::from_iter(sdk.into_iter().chain([PathBuf::new()]).chain(INSTALLED.map(PathBuf::from)));
    let searches = [(&shipped, LOADER), (&shipped, MOLTEN_VK), (&system, LOADER), (&system, MOLTEN_VK)];
    searches.into_iter().flat_map(|(folders, name)| folders.iter().map(move |folder| folder.join(name))).collect()
}

fn load_first(places: &[PathBuf]) -> Result<ash::Entry> {
    let mut objection = None;
    for place in places {
        // SAFETY: a library of this name is Vulkan's, and the entry keeps it loaded while it is used.
        match unsafe { ash::Entry::load_from(place) } {
            Ok(entry) => return Ok(entry),
            // It may be for another processor.
            Err(error) if place.exists() => {
                objection.get_or_insert_with(|| format!("{} cannot be opened ({error})", place.display()));
            }
            Err(_) => {}
        }
    }
    Err(RenderError::NoDriver(objection.unwrap_or_else(|| {
        format!(
            "there is no {LOADER} or {MOLTEN_VK} beside the game, in $VULKAN_SDK/lib or in {}",
            INSTALLED.join(", ")
        )
    })))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_games_own_library_comes_first_and_then_any_loader() {
        let places = places_on_macos(Some("/Caves.app/Contents/MacOS/caves".as_ref()), Some("/sdk/macOS".as_ref()));
        let in_order = [
            "/Caves.app/Contents/MacOS/libvulkan.1.dylib",
            "/Caves.app/Contents/MacOS/../Frameworks/libMoltenVK.dylib",
            "/sdk/macOS/lib/libvulkan.1.dylib",
            "libvulkan.1.dylib",
            "/usr/local/lib/libvulkan.1.dylib",
            "/opt/homebrew/lib/libvulkan.1.dylib",
            "/sdk/macOS/lib/libMoltenVK.dylib",
            "/opt/homebrew/lib/libMoltenVK.dylib",
        ];
        let ranks = in_order.map(|wanted| places.iter().position(|place| place == Path::new(wanted)).expect(wanted));
        assert!(ranks.is_sorted(), "{places:?}");
    }

    #[test]
    fn an_empty_sdk_variable_names_no_folder() {
        assert_eq!(places_on_macos(None, Some("".as_ref())), places_on_macos(None, None));
    }

    #[test]
    fn a_library_that_will_not_open_is_named_unless_a_later_one_does() {
        let folder = tempfile::tempdir().unwrap();
        let (missing, broken) = (folder.path().join("missing"), folder.path().join("broken"));
        std::fs::write(&broken, "not a library").unwrap();
        let message = |places: &[PathBuf]| load_first(places).err().unwrap().to_string();
        assert!(message(std::slice::from_ref(&missing)).contains("/opt/homebrew/lib"));
        assert!(message(&[missing.clone(), broken.clone()]).contains("broken cannot be opened"));
        #[cfg(target_os = "linux")]
        assert!(load_first(&[missing, broken, "libvulkan.so.1".into()]).is_ok());
    }
}
