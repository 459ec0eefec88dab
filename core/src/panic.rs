//! Catching panics in game code, so that they never interrupt a change or unwind through the pool.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A caught panic. Unlike a bare payload, whose destructor is game code too, dropping it never unwinds.
pub(crate) struct Panic(Option<Box<dyn Any + Send>>);

#[inline(always)]
pub(crate) fn catch<T>(body: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(body)).map_err(|payload| Panic(Some(payload)))
}

impl Panic {
    pub fn message(&self) -> String {
        let payload = self.0.as_deref();
        let text = payload.and_then(|payload| payload.downcast_ref::<&str>().copied());
        let text = text.or_else(|| payload?.downcast_ref::<String>().map(String::as_str));
        text.unwrap_or("(no message)").to_owned()
    }

    #[cold]
    pub fn resume(mut self) -> ! {
        resume_unwind(self.0.take().expect("only taken here and when dropped"))
    }
}

impl Drop for Panic {
    #[cold]
    fn drop(&mut self) {
        if let Err(again) = catch_unwind(AssertUnwindSafe(|| drop(self.0.take()))) {
            // Only a plain message is known to be harmless to drop.
            if !again.is::<&str>() && !again.is::<String>() {
                std::mem::forget(again);
            }
        }
    }
}
