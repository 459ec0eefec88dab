#![allow(unsafe_code, reason = "the validation layer reports through a C callback")]

use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;

use crate::error::{RenderError, Result};

/// One mistake can repeat for every draw call.
const MAX_MESSAGES: usize = 16;

/// What the validation layer has said. It outlives the instance, to hear about teardown.
#[derive(Clone, Default)]
pub(crate) struct ValidationLog(Arc<Mutex<Vec<String>>>);

impl ValidationLog {
    /// Fails if anything has ever been reported.
    pub fn check(&self) -> Result<()> {
        let messages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if messages.is_empty() { Ok(()) } else { Err(RenderError::Validation(messages.clone())) }
    }

    /// Drops complaints about a swapchain's extent. An X11 window can be resized between being
    /// measured and getting its swapchain, which Vulkan calls invalid and no program can prevent.
    pub fn excuse_resize_race(&self) {
        let is_the_race =
            |message: &String| message.contains("VUID-VkSwapchainCreateInfoKHR") && message.contains("imageExtent");
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain(|message| !is_the_race(message));
    }

    /// Describes a messenger, which must not outlive this log.
    pub fn messenger(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::GENERAL | Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(record))
            .user_data(Arc::as_ptr(&self.0).cast_mut().cast())
    }
}

unsafe extern "system" fn record(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes valid data with null-terminated strings, and the pointer given in
    // `messenger`, whose log the instance keeps alive.
    let (name, message, log) =
        unsafe { ((*data).message_id_name_as_c_str(), (*data).message_as_c_str(), &*log.cast::<Mutex<Vec<String>>>()) };
    // The loader remarks on other vendors' drivers and on environment variables, not on our calls.
    let is_about_the_machine = kind == vk::DebugUtilsMessageTypeFlagsEXT::GENERAL && name == Some(c"Loader Message");
    let mut messages = log.lock().unwrap_or_else(PoisonError::into_inner);
    if !is_about_the_machine && messages.len() < MAX_MESSAGES {
        let [name, message] = [name, message].map(|text| text.map(CStr::to_string_lossy).unwrap_or_default());
        messages.push(format!("{name}: {message}"));
    }
    vk::FALSE
}
