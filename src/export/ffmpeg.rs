//! Finding the user's ffmpeg, and the command with which it makes an MP4.

use std::env::{self, consts::OS};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::paint::Size;

/// The program's path.
#[derive(Clone, Debug)]
pub(crate) struct Ffmpeg(pub(super) PathBuf);

impl Ffmpeg {
    pub(crate) fn find() -> Option<Ffmpeg> {
        let on_the_path = env::var_os("PATH").map(|path| env::split_paths(&path).collect::<Vec<_>>());
        let beside_us = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let installed = installers_folders(OS, |name| env::var_os(name));
        let folders = on_the_path.into_iter().flatten().chain(beside_us).chain(installed);
        // A relative folder could name the one that a downloaded pattern came in.
        let mut folders = folders.filter(|folder| folder.is_absolute());
        folders.find_map(|folder| which::which(folder.join("ffmpeg")).ok()).map(Ffmpeg)
    }

    /// A sentence for the user of this system.
    pub(crate) fn how_to_get() -> &'static str {
        installing_advice(OS)
    }

    /// A command that reads frames of red, green and blue bytes from its standard input.
    pub(super) fn command(&self, size: Size, rate: u32, output: &Path) -> Command {
        let mut command = Command::new(&self.0);
        command.args(arguments(size, rate, output));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        #[cfg(windows)]
        {
            /// Without this flag a console window would flash up.
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command
    }
}

/// Where a system's installers put programs. `PATH` may lack these folders: on macOS in a program that Finder started,
/// and on Windows in one that was started before the installation.
fn installers_folders(system: &str, variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    let under = |(name, folder): (&str, &str)| Some(PathBuf::from(variable(name)?).join(folder));
    let on_windows = [
        ("LOCALAPPDATA", r"Microsoft\WinGet\Links"),
        ("USERPROFILE", r"scoop\shims"),
        ("ProgramData", r"chocolatey\bin"),
    ];
    match system {
        "macos" => ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"].map(PathBuf::from).into(),
        "windows" => on_windows.into_iter().filter_map(under).collect(),
        _ => Vec::new(),
    }
}

fn installing_advice(system: &str) -> &'static str {
    match system {
        "macos" => "Get it with \"brew install ffmpeg\", or from ffmpeg.org.",
        "windows" => "Get it with \"winget install ffmpeg\", or from ffmpeg.org.",
        _ => "Get it with your package manager, like \"sudo apt install ffmpeg\".",
    }
}

fn arguments(size: Size, rate: u32, output: &Path) -> Vec<OsString> {
    let Size { width, height } = size;
    let options = [
        "-loglevel error -xerror",
        &format!("-f rawvideo -pixel_format rgb24 -video_size {width}x{height} -framerate {rate} -i pipe:0"),
        // Players guess the colour matrix from the size unless the file names it. Area scaling adds no halos.
        "-vf scale=flags=area+accurate_rnd+full_chroma_inp:out_color_matrix=bt709:out_range=tv,format=yuv420p",
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv",
        // The name of the format, not of an encoder, lets a build without x264 use the one that it has.
        "-c:v h264 -preset veryfast -crf 14 -movflags +faststart -f mp4",
    ];
    // With this prefix no name is taken for an option or for another protocol.
    let mut file = OsString::from("file:");
    file.push(output);
    options.iter().flat_map(|line| line.split(' ')).map(OsString::from).chain([file]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_folders_and_advice() {
        let variable = |name: &str| (name == "LOCALAPPDATA").then(|| "local".into());
        assert!(installers_folders("macos", variable).contains(&"/opt/homebrew/bin".into()));
        assert_eq!(installers_folders("windows", variable), [Path::new("local").join(r"Microsoft\WinGet\Links")]);
        assert!(installers_folders("linux", variable).is_empty());
        for (system, installer) in [("macos", "brew"), ("windows", "winget"), ("linux", "apt")] {
            assert!(installing_advice(system).contains(installer));
        }
    }

    #[test]
    fn a_name_is_one_argument_and_always_a_file() {
        for name in ["-y a.mp4", "pipe:1"] {
            let arguments = arguments(Size::new(2, 2), 10, Path::new(name));
            assert_eq!(arguments.last().unwrap(), &*format!("file:{name}"));
        }
    }
}
