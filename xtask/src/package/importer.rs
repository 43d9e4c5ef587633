//! How Unity imports each platform's binary.

use super::Platform;

impl Platform {
    /// The importer's part of the binary's `.meta`: on for this platform and its editor, and for nothing else.
    pub fn importer(self) -> String {
        let (player, settings): (_, &[_]) = match self {
            Self::Windows => ("Standalone: Win64", &["CPU: x86_64"]),
            Self::MacOs => ("Standalone: OSXUniversal", &["CPU: AnyCPU"]),
            Self::Linux => ("Standalone: Linux64", &["CPU: x86_64"]),
            Self::Ios => ("iPhone: iOS", &["AddToEmbeddedBinaries: false", "CPU: ARM64"]),
            Self::Web => ("WebGL: WebGL", &["CPU: AnyCPU"]),
            Self::Android => ("Android: Android", &["CPU: ARM64", "Is16KbAligned: true"]),
        };
        let editor_system = match self {
            Self::Windows => Some("OS: Windows"),
            Self::MacOs => Some("OS: OSX"),
            Self::Linux => Some("OS: Linux"),
            Self::Ios | Self::Web | Self::Android => None,
        };
        let initialized = "DefaultValueInitialized: true";
        let editor = match editor_system {
            Some(system) => platform_entry("Editor: Editor", true, &[settings[0], initialized, system]),
            None => platform_entry("Editor: Editor", false, &[initialized]),
        };
        let any = platform_entry("Any: ", false, &[]);
        let player = platform_entry(player, true, settings);
        format!(
            "PluginImporter:\n  externalObjects: {{}}\n  serializedVersion: 2\n  isPreloaded: 0\n  \
             platformData:\n{any}{editor}{player}"
        )
    }
}

fn platform_entry(platform: &str, enabled: bool, settings: &[&str]) -> String {
    let enabled = u8::from(enabled);
    let lines: String = settings.iter().flat_map(|line| ["\n        ", line]).collect();
    let settings = if lines.is_empty() { " {}" } else { &lines };
    format!(
        "  - first:\n      {platform}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n"
    )
}
