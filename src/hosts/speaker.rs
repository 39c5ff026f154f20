//! Sound output. Without a sound card, or with the `sound` feature off, sounds are silently discarded.

use std::sync::mpsc::{self, Sender};

use crate::devices::Sound;

/// Plays sounds in the background, unless muted.
pub struct Speaker {
    pub muted: bool,
    /// The channel to the playback thread. The first sound starts that thread, which opens the card, so that opening it
    /// never delays a picture.
    player: Option<Sender<Sound>>,
}

impl Speaker {
    pub fn new(muted: bool) -> Self {
        Self { muted, player: None }
    }

    pub fn play(&mut self, sound: Sound) {
        if !self.muted {
            let player = self.player.get_or_insert_with(|| {
                let (sender, sounds) = mpsc::channel();
                std::thread::spawn(move || card::serve(&sounds));
                sender
            });
            _ = player.send(sound);
        }
    }

    /// Mutes or unmutes. Muting also stops any sound that is playing.
    pub fn toggle(&mut self) {
        self.muted = !self.muted;
        self.player = None;
    }
}

#[cfg(not(feature = "sound"))]
mod card {
    pub fn serve(_: &std::sync::mpsc::Receiver<super::Sound>) {}
}

#[cfg(feature = "sound")]
mod card {
    use std::collections::VecDeque;
    use std::sync::mpsc::Receiver;
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
    use cpal::{FromSample, SampleFormat, SizedSample, Stream};

    use super::Sound;

    /// The card is closed after this much quiet, since an open stream costs processor time.
    const IDLE: Duration = Duration::from_secs(4);

    /// The samples still to be played, at the card's own rate.
    type Queue = Arc<Mutex<VecDeque<f32>>>;

    pub fn serve(sounds: &Receiver<Sound>) {
        // ALSA would print its complaints over the user's terminal.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        while let Ok(first) = sounds.recv() {
            let queue = Queue::default();
            let Some((_stream, rate)) = open(&queue) else { return };
            for sound in std::iter::once(first).chain(std::iter::from_fn(|| sounds.recv_timeout(IDLE).ok())) {
                let Ok(mut queue) = queue.lock() else { return };
                let mut samples = Vec::from(std::mem::take(&mut *queue));
                sound.resampled(rate).mix_into(&mut samples, 0);
                *queue = samples.into();
            }
        }
    }

    fn open(queue: &Queue) -> Option<(Stream, u32)> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        let stream = match config.sample_format() {
            SampleFormat::I16 => stream::<i16>(&device, config.config(), queue),
            SampleFormat::I32 => stream::<i32>(&device, config.config(), queue),
            SampleFormat::U16 => stream::<u16>(&device, config.config(), queue),
            _ => stream::<f32>(&device, config.config(), queue),
        }?;
        stream.play().ok()?;
        Some((stream, config.sample_rate()))
    }

    fn stream<T: SizedSample + FromSample<f32>>(
        device: &cpal::Device,
        config: cpal::StreamConfig,
        queue: &Queue,
    ) -> Option<Stream> {
        let queue = Arc::clone(queue);
        let channels = usize::from(config.channels).max(1);
        let fill = move |buffer: &mut [T], _: &_| {
            let Ok(mut queue) = queue.lock() else { return };
            for frame in buffer.chunks_mut(channels) {
                frame.fill(T::from_sample(queue.pop_front().unwrap_or(0.0)));
            }
        };
        device.build_output_stream(config, fill, |_| {}, None).ok()
    }

    impl Sound {
        fn resampled(self, rate: u32) -> Self {
            let step = f64::from(Self::RATE) / f64::from(rate);
            let at = |index: usize| self.samples.get(index).copied().unwrap_or(0.0);
            let between =
                |place: f64| at(place as usize) + (at(place as usize + 1) - at(place as usize)) * place.fract() as f32;
            Self {
                samples: (0..(self.samples.len() as f64 / step) as usize)
                    .map(|index| between(index as f64 * step))
                    .collect(),
            }
        }
    }
}
