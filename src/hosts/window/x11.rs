//! What X11 needs beyond what winit does.

use anyhow::{Result, ensure};
use winit::event_loop::EventLoopBuilder;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

/// Chooses X11 wherever there is a server, even under Wayland, since it gets the desktop's own title bar.
///
/// It also looks for the keyboard's libraries, because winit panics without them.
pub fn prefer(builder: &mut EventLoopBuilder<()>) -> Result<()> {
    ensure!(xkbcommon_dl::xkbcommon_option().is_some(), "the library libxkbcommon is missing");
    if super::is_set("DISPLAY") {
        ensure!(xkbcommon_dl::x11::xkbcommon_x11_option().is_some(), "the library libxkbcommon-x11 is missing");
        builder.with_x11();
    } else {
        ensure!(cfg!(feature = "wayland"), "there is no X server, and this was built without the feature `wayland`");
    }
    Ok(())
}

/// Takes the focus if no window has it, as when there is no window manager. winit reads no keys until it has.
pub fn take_unclaimed_focus(window: &winit::window::Window) -> Result<()> {
    if let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() {
        let (server, _) = x11rb::connect(None)?;
        if server.get_input_focus()?.reply()?.focus <= u32::from(InputFocus::POINTER_ROOT) {
            server.set_input_focus(InputFocus::POINTER_ROOT, handle.window as u32, x11rb::CURRENT_TIME)?.check()?;
        }
    }
    Ok(())
}
