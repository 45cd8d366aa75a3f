//! Recognises the files that systems, editors and build tools leave behind.

use std::ffi::OsStr;

const NAMES: [&str; 5] = ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "CMakeFiles"];

/// Whether a file or folder of this name is hidden, or is nobody's work.
pub fn is_clutter(name: impl AsRef<OsStr>) -> bool {
    let name = name.as_ref();
    let is_hidden = name.as_encoded_bytes().starts_with(b".") && name != "..";
    is_hidden || NAMES.iter().any(|known| name == *known)
}

/// A folder that holds one of these is a virtual environment or a build tree. Its programs are not
/// the student's, unless the folder is the submission itself.
pub const GENERATED_FOLDER_MARKERS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];
