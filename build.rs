//! Names the systems that use X11, rebuilds when a pattern file is added, and gives the Windows program its icon.

use std::path::Path;
use std::{env, fs, io};

const ICON: &str = "docs/pictures/icon.png";

fn main() {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed=patterns");
    println!("cargo::rustc-check-cfg=cfg(x11)");
    match env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("macos") => {}
        // The program works without an icon, so a missing resource compiler must not stop an install.
        Ok("windows") => {
            embed_icon().unwrap_or_else(|error| println!("cargo::warning=no icon in egalife.exe: {error}"))
        }
        _ => println!("cargo::rustc-cfg=x11"),
    }
}

fn embed_icon() -> io::Result<()> {
    let path = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("egalife.ico");
    fs::write(&path, as_ico(&fs::read(ICON)?))?;
    winresource::WindowsResource::new().set_icon(&path.to_string_lossy()).compile_for("egalife")
}

/// An icon file of one picture is a PNG behind a header, which repeats the PNG's size.
fn as_ico(png: &[u8]) -> Vec<u8> {
    let (width, height) = (png[19], png[23]);
    let one_icon = [0, 0, 1, 0, 1, 0];
    let in_32_bits = [width, height, 0, 0, 1, 0, 32, 0];
    let length = png.len() as u32;
    let offset = 22_u32;
    [&one_icon[..], &in_32_bits, &length.to_le_bytes(), &offset.to_le_bytes(), png].concat()
}
