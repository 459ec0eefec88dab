//! How to get each thing, on each system.

use std::env;

const MANAGERS: [(&str, &str); 3] =
    [("apt-get", "sudo apt install"), ("dnf", "sudo dnf install"), ("pacman", "sudo pacman -S")];

#[derive(Clone, Copy)]
pub enum Fix {
    Anywhere(&'static str),
    BySystem {
        /// For apt, dnf and pacman.
        packages: [&'static str; 3],
        windows: &'static str,
        macos: &'static str,
    },
}

const fn on_linux(packages: [&'static str; 3]) -> Fix {
    Fix::BySystem { packages, windows: "", macos: "" }
}

pub const RUST: Fix = Fix::Anywhere("install Rust from https://rustup.rs, and open a new terminal");
pub const NEWER_RUST: Fix = Fix::Anywhere("rustup update stable && rustup default stable");
pub const MSVC_RUST: Fix = Fix::Anywhere("rustup default stable-x86_64-pc-windows-msvc");
pub const COMPILER: Fix = Fix::BySystem {
    packages: ["g++", "gcc-c++", "gcc"],
    windows: "install Visual Studio's Build Tools, with \"Desktop development with C++\"",
    macos: "xcode-select --install",
};
pub const CLANG: Fix =
    Fix::BySystem { packages: ["clang"; 3], windows: "winget install LLVM.LLVM", macos: "xcode-select --install" };
pub const COMPILER_SETTING: Fix = Fix::Anywhere("correct that setting, or install the compiler that it names");
pub const USE_GCC: Fix =
    Fix::Anywhere(concat!("put `CXX_", env!("TARGET"), " = \"g++\"` under `[env]` in the game's .cargo/config.toml"));
pub const PKG_CONFIG: Fix = on_linux(["pkg-config", "pkgconf-pkg-config", "pkgconf"]);
pub const ALSA_HEADERS: Fix = on_linux(["libasound2-dev", "alsa-lib-devel", "alsa-lib"]);
pub const UDEV_HEADERS: Fix = on_linux(["libudev-dev", "systemd-devel", "systemd-libs"]);
pub const VULKAN: Fix = Fix::BySystem {
    packages: [
        "libvulkan1 mesa-vulkan-drivers",
        "vulkan-loader mesa-vulkan-drivers",
        "vulkan-icd-loader vulkan-intel vulkan-radeon vulkan-swrast",
    ],
    windows: "install the latest driver from your GPU's maker",
    macos: "brew install molten-vk vulkan-loader",
};
pub const GPU_DRIVER: Fix = Fix::Anywhere("if this machine has a GPU, install its latest Vulkan driver");
pub const BROKEN_DRIVER: Fix = Fix::Anywhere(
    "update or remove the Vulkan driver or layer at fault. With VK_LOADER_DEBUG=all, a game names each as it loads",
);
pub const VALIDATION: Fix = Fix::BySystem {
    packages: ["vulkan-validationlayers", "vulkan-validation-layers", "vulkan-validation-layers"],
    windows: "winget install KhronosGroup.VulkanSDK",
    macos: "brew install vulkan-validationlayers",
};
pub const DESKTOP: Fix = Fix::Anywhere("run it from a desktop, or give a game --headless --screenshot FILE");
pub const WINDOW_LIBRARIES: Fix = on_linux([
    "libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0",
    "libX11 libX11-xcb libXcursor libXi libxkbcommon-x11 libwayland-client",
    "libx11 libxcursor libxi libxkbcommon-x11 wayland",
]);
pub const SOUND: Fix = Fix::BySystem {
    packages: ["pipewire-alsa"; 3],
    windows: "choose an output in Settings, under System and Sound",
    macos: "choose an output in System Settings, under Sound",
};

impl Fix {
    /// On a Linux whose package manager is not known, there is one for each that is.
    pub fn for_this_system(self) -> Vec<String> {
        match self {
            Self::Anywhere(fix) => vec![fix.into()],
            Self::BySystem { windows, .. } if cfg!(windows) => vec![windows.into()],
            Self::BySystem { macos, .. } if cfg!(target_os = "macos") => vec![macos.into()],
            Self::BySystem { packages, .. } => {
                let known = MANAGERS.iter().position(|(program, _)| is_on_path(program));
                let indices = known.map_or(0..MANAGERS.len(), |index| index..index + 1);
                indices.map(|index| format!("{} {}", MANAGERS[index].1, packages[index])).collect()
            }
        }
    }
}

pub fn is_on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}
