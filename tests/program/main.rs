//! Tests of the real binary.

#![cfg(target_os = "linux")]

mod bloop;
mod console;
mod docs;
mod dojo;
mod editor;
mod files;
mod install;
mod lines;
mod mishaps;
mod monitor;
mod perlwar;
mod printing;
mod rotate;
mod screens;
mod serial;
mod serve;
mod sounds;
#[path = "../support/mod.rs"]
mod support;
mod terminfo;
mod tumble;
mod window;
mod xterm;

/// Fails with the whole text on show.
#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
}

/// The keys of a script that clicks these hot spots, which have blanks between them.
fn clicks(names: &str) -> String {
    names.split(' ').map(|name| format!("{{CLICK {name}}}")).collect()
}

/// A PNG's width, height and pixels as 0xRRGGBB.
fn read_png(path: &std::path::Path) -> (usize, usize, Vec<u32>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(3).map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect();
    (info.width as usize, info.height as usize, pixels)
}
