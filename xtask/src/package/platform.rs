//! The platforms of the package, and what their binaries promise.

use anyhow::{Result, bail};

pub const OLDEST_GLIBC: &str = "2.17";
pub const OLDEST_MACOS: &str = "11.0";
pub const OLDEST_IOS: &str = "12.0";
pub const MACOS_INSTALL_NAME: &str = "@rpath/libfoewise.dylib";
pub const ANDROID_PAGE_BYTES: u64 = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Windows,
    MacOs,
    Linux,
    Ios,
    Web,
    Android,
}

impl Platform {
    pub const ALL: [Self; 6] = [
        Self::Windows,
        Self::MacOs,
        Self::Linux,
        Self::Ios,
        Self::Web,
        Self::Android,
    ];

    pub fn host() -> Result<Self> {
        match (std::env::consts::OS, std::env::consts::ARCH) {
            ("windows", "x86_64") => Ok(Self::Windows),
            ("macos", _) => Ok(Self::MacOs),
            ("linux", "x86_64") => Ok(Self::Linux),
            (system, processor) => bail!("the package has no place for {system} on {processor}"),
        }
    }

    /// Where the binary lies in the package.
    pub fn path(self) -> &'static str {
        match self {
            Self::Windows => "Plugins/Windows/foewise.dll",
            Self::MacOs => "Plugins/macOS/libfoewise.dylib",
            Self::Linux => "Plugins/Linux/libfoewise.so",
            Self::Ios => "Plugins/iOS/libfoewise.a",
            Self::Web => "Plugins/WebGL/libfoewise.a",
            Self::Android => "Plugins/Android/libfoewise.so",
        }
    }

    pub fn is_static(self) -> bool {
        matches!(self, Self::Ios | Self::Web)
    }

    pub fn file_name(self) -> &'static str {
        self.path().rsplit('/').next().unwrap_or_default()
    }
}
