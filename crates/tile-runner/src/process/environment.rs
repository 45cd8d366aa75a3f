//! The environment that every program starts from.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::Path;

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Windows' own libraries, and compilers that look for its SDK, fail without these. None of them
/// tells of the user.
const KEPT_ON_WINDOWS: [&str; 12] = [
    "ComSpec",
    "NUMBER_OF_PROCESSORS",
    "OS",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "ProgramW6432",
    "SystemDrive",
    "SystemRoot",
    "windir",
];

/// A locale and a user's name, with `folder` as the home and for temporary files.
pub(super) fn clean(folder: &Path) -> BTreeMap<String, OsString> {
    let (folder, user) = (folder.as_os_str(), "student".as_ref());
    let mut variables = vec![
        ("HOME", folder),
        ("TMPDIR", folder),
        ("LANG", LOCALE.as_ref()),
        ("USER", user),
        ("LOGNAME", user),
    ];
    let mut environment = BTreeMap::new();
    if cfg!(windows) {
        variables.extend([
            ("USERPROFILE", folder),
            ("TEMP", folder),
            ("TMP", folder),
            ("USERNAME", user),
        ]);
        let inherited = |name: &str| Some((name.to_owned(), env::var_os(name)?));
        environment.extend(KEPT_ON_WINDOWS.into_iter().filter_map(inherited));
    }
    environment.extend(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
    environment
}
