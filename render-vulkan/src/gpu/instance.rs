#![allow(unsafe_code, reason = "creates and destroys a Vulkan instance")]

use std::ffi::{CStr, c_char};
use std::ops::Deref;
use std::rc::Rc;

use ash::{ext, vk};

use super::{ValidationLog, library, portability};
use crate::error::{During, RenderError, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

pub(crate) struct Instance {
    raw: ash::Instance,
    messenger: Option<(ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    pub log: ValidationLog,
    pub entry: ash::Entry,
}

impl Instance {
    /// `surface_extensions` are static, null-terminated names, as `ash-window` gives them.
    pub fn new(surface_extensions: &[*const c_char], validate: bool) -> Result<Rc<Self>> {
        let entry = library::load()?;
        let log = ValidationLog::default();
        let mut messenger = log.messenger();
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let application = vk::ApplicationInfo::default().engine_name(c"Leveret").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let mut extensions = surface_extensions.to_vec();

        // SAFETY: the call has no preconditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }.during("list its extensions")?;
        if let Some((extension, flag)) = portability::enumeration(&offered) {
            extensions.push(extension.as_ptr());
            info = info.flags(flag);
        }
        if validate {
            extensions.extend([ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()]);
            // A messenger in this chain covers the instance's own creation and destruction.
            info = info.enabled_layer_names(&layers).push_next(&mut features).push_next(&mut messenger);
        }

        // SAFETY: all that `info` points to is alive, and `log` is kept as long as the instance.
        let raw =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) }.map_err(explain)?;
        let mut instance = Self { raw, messenger: None, log, entry };
        if validate {
            let utils = ext::debug_utils::Instance::new(&instance.entry, &instance.raw);
            // SAFETY: the extension is enabled, and the messenger is destroyed before the log.
            let messenger = unsafe { utils.create_debug_utils_messenger(&instance.log.messenger(), None) };
            instance.messenger = Some((utils, messenger.during("listen to the validation layer")?));
        }
        Ok(Rc::new(instance))
    }
}

fn explain(code: vk::Result) -> RenderError {
    RenderError::NoDriver(match code {
        vk::Result::ERROR_LAYER_NOT_PRESENT => return RenderError::NoValidationLayer,
        vk::Result::ERROR_INCOMPATIBLE_DRIVER => "the Vulkan loader found none".to_owned(),
        vk::Result::ERROR_EXTENSION_NOT_PRESENT => "none was found that supports this kind of window".to_owned(),
        _ => format!("Vulkan did not start ({code:?})"),
    })
}

impl Deref for Instance {
    type Target = ash::Instance;

    fn deref(&self) -> &ash::Instance {
        &self.raw
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces hold an `Rc` of this instance, so they are all gone.
        unsafe {
            if let Some((utils, messenger)) = &self.messenger {
                utils.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}
