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
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc::Receiver;
    use std::sync::{Arc, Mutex};
    use std::time::{Duration, Instant};

    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
    use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

    use super::Sound;

    /// The card is closed after this much quiet, since an open stream costs processor time.
    const IDLE: Duration = Duration::from_secs(4);
    /// A card that cannot be opened is tried again at the first sound after this long.
    const RETRY: Duration = Duration::from_secs(1);
    /// About 10 ms, so that a sound keeps in step with the picture.
    const SHORT_BUFFER: BufferSize = BufferSize::Fixed(512);

    /// What the playback thread shares with the card's own.
    #[derive(Default)]
    struct Shared {
        /// The samples still to be played, at the card's own rate.
        queue: Mutex<VecDeque<f32>>,
        /// The card or its server has gone.
        is_broken: AtomicBool,
    }

    /// An open sound card.
    struct Card {
        _stream: Stream,
        rate: u32,
        shared: Arc<Shared>,
    }

    pub fn serve(sounds: &Receiver<Sound>) {
        // ALSA would print its complaints over the user's terminal.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let mut next_try = Instant::now();
        while let Ok(first) = sounds.recv() {
            let mut card: Option<Card> = None;
            for sound in std::iter::once(first).chain(std::iter::from_fn(|| sounds.recv_timeout(IDLE).ok())) {
                card.take_if(|card| card.shared.is_broken.load(Ordering::Relaxed));
                if card.is_none() && Instant::now() >= next_try {
                    card = Card::open();
                    next_try = Instant::now() + RETRY;
                }
                if let Some(card) = &card {
                    card.play(sound);
                }
            }
        }
    }

    impl Card {
        /// Opens the default card in its own format, or else in any other that it offers.
        fn open() -> Option<Self> {
            let device = cpal::default_host().default_output_device()?;
            let usual = device.default_output_config().ok()?;
            let formats = [usual.sample_format(), SampleFormat::I16, SampleFormat::F32, SampleFormat::I32];
            for format in formats {
                for buffer_size in [SHORT_BUFFER, BufferSize::Default] {
                    let config = StreamConfig { buffer_size, ..usual.config() };
                    let card = match format {
                        SampleFormat::I16 => Self::start::<i16>(&device, config),
                        SampleFormat::I24 => Self::start::<cpal::I24>(&device, config),
                        SampleFormat::I32 => Self::start::<i32>(&device, config),
                        SampleFormat::U8 => Self::start::<u8>(&device, config),
                        SampleFormat::U16 => Self::start::<u16>(&device, config),
                        SampleFormat::F32 => Self::start::<f32>(&device, config),
                        _ => None,
                    };
                    if card.is_some() {
                        return card;
                    }
                }
            }
            None
        }

        fn start<T: SizedSample + FromSample<f32>>(device: &cpal::Device, config: StreamConfig) -> Option<Self> {
            let shared = Arc::new(Shared::default());
            let rate = config.sample_rate;
            let channels = usize::from(config.channels).max(1);
            let source = Arc::clone(&shared);
            let fill = move |buffer: &mut [T], _: &_| {
                let Ok(mut queue) = source.queue.lock() else { return };
                for frame in buffer.chunks_mut(channels) {
                    // A full 1.0 is out of range for a 24-bit sample.
                    frame.fill(T::from_sample(queue.pop_front().unwrap_or(0.0).min(0.9999)));
                }
            };
            let state = Arc::clone(&shared);
            let fail = move |fault: cpal::Error| {
                if !matches!(fault.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged) {
                    state.is_broken.store(true, Ordering::Relaxed);
                }
            };
            let stream = device.build_output_stream(config, fill, fail, None).ok()?;
            stream.play().ok()?;
            Some(Self { _stream: stream, rate, shared })
        }

        /// Mixes a sound into whatever is playing.
        fn play(&self, sound: Sound) {
            let sound = sound.resampled(self.rate);
            if let Ok(mut queue) = self.shared.queue.lock() {
                let mut samples = Vec::from(std::mem::take(&mut *queue));
                sound.mix_into(&mut samples, 0);
                *queue = samples.into();
            }
        }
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
