//! The sound device, kept open by a thread of its own.
//!
//! kira's own backend is not used: it gives up on a device that is lost, may panic when one changes, and opens it on
//! threads where ALSA cannot be kept from printing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::backend::BLOCK;

pub(super) const USUAL_RATE: u32 = 48_000;
/// How long the first frame that has sound waits to learn whether there is a device.
const PATIENCE: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(2);

pub(super) struct Device {
    /// `Ok` each time that it opens, and the cause each time that it does not or is lost.
    news: Receiver<Result<(), String>>,
    is_lost: bool,
    has_warned: bool,
    warning: Option<String>,
    link: Link,
}

/// What the game, the keeper and the stream's callbacks share.
#[derive(Clone)]
struct Link {
    renderer: Arc<Mutex<Renderer>>,
    /// Wakes the keeper, with the stream's error or to close.
    alarm: SyncSender<Option<cpal::Error>>,
    is_closing: Arc<AtomicBool>,
}

impl Device {
    pub fn open(renderer: Renderer) -> Self {
        let ((tell, news), (alarm, alarms)) = (mpsc::channel(), mpsc::sync_channel(1));
        let link = Link { renderer: Arc::new(Mutex::new(renderer)), alarm, is_closing: Arc::default() };
        let mut device = Self { news, is_lost: false, has_warned: false, warning: None, link: link.clone() };
        match thread::Builder::new().name("sound device".into()).spawn(move || link.keep_open(&tell, &alarms)) {
            Ok(_) => device.news.recv_timeout(PATIENCE).into_iter().for_each(|news| device.hear(news)),
            Err(error) => device.hear(Err(error.to_string())),
        }
        device
    }

    pub fn is_lost(&mut self) -> bool {
        while let Ok(news) = self.news.try_recv() {
            self.hear(news);
        }
        self.is_lost
    }

    /// There is one in a run, at most.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn hear(&mut self, news: Result<(), String>) {
        self.is_lost = news.is_err();
        if let Err(cause) = news
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.warning = Some(format!("there is no sound device, so the game is silent until one appears: {cause}"));
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.link.is_closing.store(true, Ordering::SeqCst);
        _ = self.link.alarm.try_send(None);
    }
}

impl Link {
    fn keep_open(&self, tell: &Sender<Result<(), String>>, alarms: &Receiver<Option<cpal::Error>>) {
        // A stream that has failed may have raised the alarm again before it was dropped.
        let is_wanted = || {
            alarms.try_iter().for_each(drop);
            !self.is_closing.load(Ordering::SeqCst)
        };
        while is_wanted() {
            quieten_alsa();
            let fault = match self.stream() {
                Ok(_stream) => {
                    _ = tell.send(Ok(()));
                    let opened = Instant::now();
                    match alarms.recv() {
                        Ok(Some(fault)) if opened.elapsed() < RETRY_AFTER => fault,
                        // After a steady run, the system may only have switched to another device.
                        _ => continue,
                    }
                }
                Err(fault) => fault,
            };
            _ = tell.send(Err(fault.to_string()));
            if is_wanted() {
                _ = alarms.recv_timeout(RETRY_AFTER);
            }
        }
    }

    fn stream(&self) -> Result<Stream, cpal::Error> {
        // `default_host` panics if ALSA's configuration is broken.
        let host = cpal::host_from_id(*cpal::ALL_HOSTS.first().ok_or(ErrorKind::HostUnavailable)?)?;
        let device = host.default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        let config = device.default_output_config()?;
        if let Ok(mut renderer) = self.renderer.lock() {
            renderer.on_change_sample_rate(config.sample_rate());
        }
        let build = match config.sample_format() {
            SampleFormat::I16 => Self::build::<i16>,
            SampleFormat::I24 => Self::build::<cpal::I24>,
            SampleFormat::I32 => Self::build::<i32>,
            SampleFormat::U8 => Self::build::<u8>,
            SampleFormat::U16 => Self::build::<u16>,
            _ => Self::build::<f32>,
        };
        let stream = build(self, &device, config.config())?;
        stream.play()?;
        Ok(stream)
    }

    fn build<T: SizedSample + FromSample<f32>>(
        &self,
        device: &cpal::Device,
        config: StreamConfig,
    ) -> Result<Stream, cpal::Error> {
        let (Self { renderer, alarm, .. }, channels) = (self.clone(), config.channels.max(1));
        let (mut mixed, mut is_quiet) = (vec![0.0; BLOCK * usize::from(channels)], false);
        let fill = move |out: &mut [T], _: &_| {
            if !std::mem::replace(&mut is_quiet, true) {
                quieten_alsa();
            }
            // Nothing else holds it while a stream runs.
            let Ok(mut renderer) = renderer.try_lock() else { return out.fill(T::EQUILIBRIUM) };
            renderer.on_start_processing();
            for block in out.chunks_mut(mixed.len()) {
                renderer.process(&mut mixed[..block.len()], channels);
                block.iter_mut().zip(&mixed).for_each(|(out, &sample)| *out = T::from_sample(sample));
            }
        };
        let fail = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                _ = alarm.try_send(Some(error));
            }
        };
        device.build_output_stream(config, fill, fail, None)
    }
}

/// Sends what ALSA would print on this thread to a buffer, which the next call frees.
fn quieten_alsa() {
    #[cfg(any(target_os = "linux", target_os = "dragonfly", target_os = "freebsd", target_os = "netbsd"))]
    drop(alsa::Output::local_error_handler());
}
