//! The folders and files that the program keeps for a user.

use std::path::PathBuf;

use directories::{ProjectDirs, UserDirs};

use crate::format::{user_library, users_rule_folder};

/// Where things are kept. A user without a home folder has none but the current one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    pub(crate) current: PathBuf,
    pub(crate) home: Option<PathBuf>,
    pub(crate) pictures: Option<PathBuf>,
    pub(crate) temporary: PathBuf,
    /// The settings file.
    pub(crate) settings: Option<PathBuf>,
    /// The folder of recovery files.
    pub(crate) recovery: Option<PathBuf>,
    /// The folder of each window's list of tabs.
    pub(crate) tabs: Option<PathBuf>,
    /// The folders of the user's own parts and rule files.
    pub(crate) library: Option<PathBuf>,
    pub(crate) rules: Option<PathBuf>,
    /// Where the first release kept recovery files, if that is elsewhere: on Windows, in the profile that roams over a network.
    pub(crate) former_recovery: Option<PathBuf>,
}

impl Places {
    pub(crate) fn of_this_user() -> Places {
        let user = UserDirs::new();
        let ours = ProjectDirs::from("", "", "egalife");
        let home = user.as_ref().map(|user| user.home_dir().to_owned());
        Places {
            current: std::env::current_dir().ok().or_else(|| home.clone()).unwrap_or_else(|| ".".into()),
            pictures: user.map(|user| user.picture_dir().map_or_else(|| user.home_dir().join("Pictures"), Into::into)),
            settings: ours.as_ref().map(|ours| ours.config_dir().join("settings.json")),
            recovery: ours.as_ref().map(|ours| ours.data_local_dir().join("recovery")),
            tabs: ours.as_ref().map(|ours| ours.data_local_dir().join("tabs")),
            library: user_library::users_folder(),
            rules: users_rule_folder(),
            former_recovery: ours
                .filter(|ours| ours.data_dir() != ours.data_local_dir())
                .map(|ours| ours.data_dir().join("recovery")),
            temporary: std::env::temp_dir(),
            home,
        }
    }
}
