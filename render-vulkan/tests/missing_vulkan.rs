//! A machine without a driver, or without the validation layer, gets one clear message.

use std::env;
use std::process::Command;

use leveret_core::math::UVec2;
use leveret_render_vulkan::{RenderOptions, Renderer};

/// The loader reads its environment, so the test called `name` runs again in a process where
/// `variables` name an empty folder, and makes its assertion there.
fn assert_start_fails(name: &str, variables: &[&str], expected: &str) {
    const IS_RERUN: &str = "LEVERET_TEST_RERUN";
    if env::var_os(IS_RERUN).is_some() {
        let error =
            Renderer::offscreen(UVec2::ONE, RenderOptions::default().with_validation(true)).err().unwrap().to_string();
        assert!(error.contains(expected) && !error.contains('\n'), "{error}");
        return;
    }
    let empty = tempfile::tempdir().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", name])
        .env(IS_RERUN, "1")
        .envs(variables.iter().map(|variable| (variable, empty.path())))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

#[test]
fn no_driver() {
    assert_start_fails("no_driver", &["VK_DRIVER_FILES", "VK_ICD_FILENAMES"], "no usable Vulkan driver");
}

#[test]
fn no_validation_layer() {
    assert_start_fails("no_validation_layer", &["VK_LAYER_PATH"], "vulkan-validationlayers");
}
