use ash::vk;
use leveret_core::math::UVec2;

const DRIVER: &str = if cfg!(target_os = "macos") {
    "MoltenVK 1.3 or later, from the Vulkan SDK or with `brew install molten-vk vulkan-loader`"
} else if cfg!(windows) {
    "the latest driver from your GPU's maker"
} else {
    "your GPU's driver, or Mesa's software one (Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers)"
};

/// Why a [`Renderer`](crate::Renderer) failed. Each displays as a complete message.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// There is no Vulkan loader, or no driver that can do the job.
    #[error("no usable Vulkan driver: {0}. Install {DRIVER}")]
    NoDriver(String),
    /// Validation was asked for, but its layer is not installed.
    #[error(
        "Vulkan validation needs the layer VK_LAYER_KHRONOS_validation, which is missing. \
         Install it (Debian, Ubuntu and Homebrew: vulkan-validationlayers; Windows: the Vulkan SDK)"
    )]
    NoValidationLayer,
    /// The validation layer gave these warnings or errors.
    #[error("Vulkan validation failed:\n{}", .0.join("\n"))]
    Validation(Vec<String>),
    /// The window cannot be drawn to.
    #[error("cannot draw to the window: {0}")]
    Window(String),
    /// The device cannot make a picture of this size.
    #[error("cannot draw {}x{} pixels: this device takes from 1x1 to {}x{}", size.x, size.y, max.x, max.y)]
    #[non_exhaustive]
    Size {
        /// What was asked for.
        size: UVec2,
        /// The device's limit.
        max: UVec2,
    },
    /// The camera's settings or transform describe no view.
    #[error("cannot draw through the camera on {entity}: {cause}")]
    #[non_exhaustive]
    Camera {
        /// The path of its entity.
        entity: String,
        /// What is wrong with it.
        cause: String,
    },
    /// There is more to draw than the device's largest buffer can hold.
    #[error("cannot make room for {count} {what}: this device takes {max}")]
    #[non_exhaustive]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many need room.
        count: usize,
        /// The device's limit.
        max: usize,
    },
    /// A screenshot was asked for before any frame was drawn.
    #[error("there is no picture, because no frame has been drawn")]
    NoFrame,
    /// The GPU was reset or removed.
    #[error("the GPU was lost: its driver crashed or restarted, or it was unplugged")]
    DeviceLost,
    /// Vulkan refused something, most likely for lack of memory.
    #[error("Vulkan could not {action}: {cause}")]
    #[non_exhaustive]
    Vulkan {
        /// What was being done.
        action: &'static str,
        /// What went wrong.
        cause: String,
    },
}

pub(crate) type Result<T, E = RenderError> = std::result::Result<T, E>;

/// Says what a failed call was for.
pub(crate) trait During<T> {
    fn during(self, action: &'static str) -> Result<T>;
}

impl<T> During<T> for Result<T, vk::Result> {
    fn during(self, action: &'static str) -> Result<T> {
        self.map_err(|code| match code {
            vk::Result::ERROR_DEVICE_LOST => RenderError::DeviceLost,
            _ => RenderError::Vulkan { action, cause: format!("{code} ({code:?})") },
        })
    }
}

impl<T> During<T> for gpu_allocator::Result<T> {
    fn during(self, action: &'static str) -> Result<T> {
        self.map_err(|error| RenderError::Vulkan { action, cause: error.to_string() })
    }
}
