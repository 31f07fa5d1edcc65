//! Target triples, as `llvm::Triple` reads them.

use isel_source::Diagnostic;

use crate::code::Code;

/// One member of `Triple::ArchType`.
struct Architecture {
    /// Its name in C++.
    name: &'static str,
    pointer_bits: u32,
    little_endian: bool,
    /// The ways in which a triple may write it, the usual one first. A `*` stands for a version.
    spellings: &'static [&'static str],
}

const fn little(name: &'static str, pointer_bits: u32, spellings: &'static [&str]) -> Architecture {
    Architecture { name, pointer_bits, little_endian: true, spellings }
}

const fn big(name: &'static str, pointer_bits: u32, spellings: &'static [&str]) -> Architecture {
    Architecture { name, pointer_bits, little_endian: false, spellings }
}

const ARCHITECTURES: &[Architecture] = &[
    little("aarch64", 64, &["aarch64", "arm64", "arm64e", "arm64ec"]),
    big("aarch64_be", 64, &["aarch64_be"]),
    little("aarch64_32", 32, &["aarch64_32", "arm64_32"]),
    little("amdgcn", 64, &["amdgcn"]),
    little("arc", 32, &["arc"]),
    big("armeb", 32, &["armeb", "armeb*", "armv*eb", "xscaleeb"]),
    little("arm", 32, &["arm", "armv*", "xscale"]),
    little("avr", 16, &["avr"]),
    big("bpfeb", 64, &["bpfeb", "bpf_be"]),
    little("bpfel", 64, &["bpfel", "bpf", "bpf_le"]),
    little("csky", 32, &["csky"]),
    little("dxil", 32, &["dxil", "dxilv*"]),
    little("hexagon", 32, &["hexagon"]),
    big("lanai", 32, &["lanai"]),
    little("loongarch32", 32, &["loongarch32"]),
    little("loongarch64", 64, &["loongarch64"]),
    big("m68k", 32, &["m68k"]),
    big("mips", 32, &["mips", "mipseb", "mipsisa32r6", "mipsr6", "mipsallegrex"]),
    little("mipsel", 32, &["mipsel", "mipsisa32r6el", "mipsr6el", "mipsallegrexel"]),
    big("mips64", 64, &["mips64", "mips64eb", "mipsisa64r6", "mips64r6", "mipsn32", "mipsn32r6"]),
    little(
        "mips64el",
        64,
        &["mips64el", "mipsisa64r6el", "mips64r6el", "mipsn32el", "mipsn32r6el"],
    ),
    little("msp430", 16, &["msp430"]),
    little("nvptx", 32, &["nvptx"]),
    little("nvptx64", 64, &["nvptx64"]),
    big("ppc", 32, &["ppc", "powerpc", "ppc32", "powerpcspe"]),
    little("ppcle", 32, &["ppcle", "powerpcle", "ppc32le"]),
    big("ppc64", 64, &["ppc64", "powerpc64", "ppu"]),
    little("ppc64le", 64, &["ppc64le", "powerpc64le"]),
    little("r600", 32, &["r600"]),
    little("riscv32", 32, &["riscv32"]),
    little("riscv64", 64, &["riscv64"]),
    big("sparc", 32, &["sparc"]),
    little("sparcel", 32, &["sparcel"]),
    big("sparcv9", 64, &["sparcv9", "sparc64"]),
    little("spirv", 64, &["spirv", "spirv1.*"]),
    little("spirv32", 32, &["spirv32", "spirv32*"]),
    little("spirv64", 64, &["spirv64", "spirv64*"]),
    big("systemz", 64, &["systemz", "s390x"]),
    big("thumbeb", 32, &["thumbeb", "thumbeb*", "thumbv*eb"]),
    little("thumb", 32, &["thumb", "thumbv*"]),
    little("ve", 64, &["ve"]),
    little("wasm32", 32, &["wasm32"]),
    little("wasm64", 64, &["wasm64"]),
    little("x86", 32, &["i386", "i486", "i586", "i686", "i786", "i886", "i986"]),
    little("x86_64", 64, &["x86_64", "amd64", "x86_64h"]),
    little("xcore", 32, &["xcore"]),
    little("xtensa", 32, &["xtensa"]),
];

/// Names in C++. A triple spells each in lower case, perhaps with a version after it.
#[rustfmt::skip]
const SYSTEMS: &[&str] = &[
    "AIX", "AMDHSA", "AMDPAL", "BridgeOS", "CUDA", "Darwin", "DragonFly", "DriverKit", "ELFIAMCU",
    "Emscripten", "FreeBSD", "Fuchsia", "Haiku", "Hurd", "IOS", "KFreeBSD", "Linux", "Lv2",
    "MacOSX", "Mesa3D", "NaCl", "NetBSD", "NVCL", "OpenBSD", "PS4", "PS5", "RTEMS", "Solaris",
    "TvOS", "UEFI", "WASI", "WatchOS", "Win32", "XROS", "ZOS",
];
/// Longer names come before those that they begin with.
#[rustfmt::skip]
const ENVIRONMENTS: &[&str] = &[
    "Android", "CODE16", "CoreCLR", "Cygnus", "EABIHF", "EABI", "GNUABIN32", "GNUABI64",
    "GNUEABIHF", "GNUEABI", "GNUILP32", "GNUX32", "GNU", "Itanium", "MacABI", "MSVC", "MuslEABIHF",
    "MuslEABI", "MuslX32", "Musl", "OpenHOS", "Simulator",
];
const APPLE_SYSTEMS: [&str; 8] =
    ["Darwin", "MacOSX", "IOS", "TvOS", "WatchOS", "XROS", "DriverKit", "BridgeOS"];

#[derive(Clone, Debug)]
pub(crate) struct Triple {
    pub text: String,
    pub arch: &'static str,
    pub bits: u32,
    pub little_endian: bool,
    pub os: &'static str,
    pub environment: &'static str,
}

fn architecture(name: &str) -> Option<&'static Architecture> {
    ARCHITECTURES.iter().find(|arch| arch.name == name)
}

/// How a triple spells the architecture that C++ calls `Triple::NAME`.
pub(crate) fn spelling(name: &str) -> Option<&'static str> {
    architecture(name).map(|arch| arch.spellings[0])
}

/// Refuses a triple that `llc` would, or for which it would not use this backend. `registered` are
/// the architectures that the backend's C++ registers it for, and `target` is its name.
///
/// A backend outside LLVM's tree may bring an architecture of its own, so an unknown one is an
/// error only where it cannot be that.
pub(crate) fn check(text: &str, registered: &[&str], target: &str) -> Option<Diagnostic> {
    let known = registered.iter().map(|name| spelling(name)).collect::<Option<Vec<_>>>();
    let known = known.filter(|known| !known.is_empty());
    let written = text.split('-').next().unwrap_or_default();
    let repaired = [text.replacen('-', "_", 1), text.to_lowercase()];
    let repaired = repaired.into_iter().find(|repaired| Triple::parse(repaired).is_some());
    let named = Triple::named_after(target).filter(|_| registered.is_empty());
    let message = match Triple::parse(text) {
        Some(triple) if known.is_none() || registered.contains(&triple.arch) => return None,
        Some(_) => format!("the backend is not for `{written}`"),
        None if known.is_none() && named.is_none() && repaired.is_none() => return None,
        None => format!("`{text}` does not begin with an architecture that LLVM knows"),
    };
    let help = match (repaired.filter(|_| Triple::parse(text).is_none()), known, named) {
        (Some(repaired), ..) => format!("did you mean `{repaired}`?"),
        (_, Some(known), _) => format!("its triples begin with `{}`", known.join("` or `")),
        (.., named) => format!("try `{}`", named.map(|triple| triple.text).unwrap_or_default()),
    };
    Some(Diagnostic::error(crate::codes::UNKNOWN_SUBTARGET, message).help(help))
}

impl Code {
    /// Whether this code registers a target for the architecture of `triple`.
    pub fn registers(&self, triple: &str) -> bool {
        Triple::parse(triple).is_some_and(|it| self.registered_architectures("").contains(&it.arch))
    }
}

impl Triple {
    /// `None` if LLVM does not know the architecture.
    pub fn parse(text: &str) -> Option<Triple> {
        let mut parts = text.split('-');
        let written = parts.next()?;
        let fits = |spelling: &&str| isel_source::glob_matches(spelling, written);
        let arch = ARCHITECTURES.iter().find(|arch| arch.spellings.iter().any(fits))?;
        let rest: Vec<&str> = parts
            .map(|part| match part {
                "windows" | "mingw32" | "cygwin" => "win32",
                _ if part.starts_with("macos") => "macosx",
                _ => part,
            })
            .collect();
        let find = |names: &[&'static str]| {
            let is_given =
                |name: &&str| rest.iter().any(|part| part.starts_with(&name.to_lowercase()));
            names.iter().copied().find(is_given)
        };
        let implied = [("mingw32", "GNU"), ("cygwin", "Cygnus")]
            .into_iter()
            .find(|(os, _)| text.contains(os));
        Some(Triple {
            text: text.to_owned(),
            arch: arch.name,
            bits: arch.pointer_bits,
            little_endian: arch.little_endian,
            os: find(SYSTEMS).unwrap_or("UnknownOS"),
            environment: find(ENVIRONMENTS)
                .or(implied.map(|(_, name)| name))
                .unwrap_or("UnknownEnvironment"),
        })
    }

    /// The architecture that is named after a backend, in 64 bits if it has the choice.
    pub fn named_after(target: &str) -> Option<Triple> {
        let name = target.to_lowercase();
        let wide = [format!("{name}_64"), format!("{name}64")];
        let wide = wide.iter().find(|wide| architecture(wide).is_some());
        Triple::parse(wide.unwrap_or(&name))
    }

    pub fn pointer_bits(&self) -> u32 {
        let narrow = ["X32", "ILP32", "ABIN32"].iter().any(|abi| self.environment.ends_with(abi));
        if narrow { 32 } else { self.bits }
    }

    pub fn object_format(&self) -> &'static str {
        match self.os {
            _ if self.text.ends_with("-elf") => "ELF",
            _ if self.text.ends_with("-macho") || APPLE_SYSTEMS.contains(&self.os) => "MachO",
            _ if self.arch.starts_with("wasm") => "Wasm",
            "Win32" | "UEFI" => "COFF",
            "AIX" => "XCOFF",
            "ZOS" => "GOFF",
            _ => "ELF",
        }
    }

    /// What a method such as `isOSLinux` returns, given its name without the `is`.
    pub fn is(&self, what: &str) -> Option<bool> {
        let (arch, environment) = (self.arch, self.environment);
        let windows = |wanted: &[&str]| self.os == "Win32" && wanted.contains(&environment);

        let system = what.strip_prefix("OS").unwrap_or(what);
        Some(match what {
            "Arch64Bit" | "Arch32Bit" | "Arch16Bit" => what[4..6] == self.bits.to_string(),
            "LittleEndian" => self.little_endian,
            "OSDarwin" => APPLE_SYSTEMS.contains(&self.os),
            "MacOSX" => matches!(self.os, "Darwin" | "MacOSX"),
            "iOS" => matches!(self.os, "IOS" | "TvOS"),
            "OSWindows" => self.os == "Win32",
            "OSIAMCU" => self.os == "ELFIAMCU",
            "PS" => self.os.starts_with("PS"),
            "OSGlibc" => {
                matches!(self.os, "Linux" | "KFreeBSD" | "Hurd") && environment != "Android"
            }
            "WindowsMSVCEnvironment" => windows(&["MSVC", "UnknownEnvironment"]),
            "KnownWindowsMSVCEnvironment" => windows(&["MSVC"]),
            "WindowsGNUEnvironment" => windows(&["GNU"]),
            "WindowsCygwinEnvironment" => windows(&["Cygnus"]),
            "WindowsItaniumEnvironment" => windows(&["Itanium"]),
            "WindowsCoreCLREnvironment" => windows(&["CoreCLR"]),
            "OSCygMing" => windows(&["GNU", "Cygnus"]),
            "WindowsArm64EC" => self.text.starts_with("arm64ec"),
            "Arm64e" => self.text.starts_with("arm64e-"),
            "WatchABI" => self.text.contains("v7k"),
            "Android" => environment == "Android",
            "Musl" => environment.starts_with("Musl"),
            "GNUEnvironment" => environment.starts_with("GNU"),
            "OHOSFamily" => environment == "OpenHOS",
            "X32" | "ABIN32" => environment.ends_with(what),
            "AMDGPU" => matches!(arch, "amdgcn" | "r600"),
            "PPC32" | "MIPS32" | "SPARC32" | "SPARC64" => {
                arch.starts_with(&what[..what.len() - 2].to_lowercase())
                    && what.ends_with(&self.bits.to_string())
            }
            _ if what.starts_with("OSBinFormat") => {
                self.object_format() == &what["OSBinFormat".len()..]
            }
            _ if SYSTEMS.iter().any(|known| known.eq_ignore_ascii_case(system)) => {
                self.os.eq_ignore_ascii_case(system)
            }
            _ => {
                let family = what.to_lowercase();
                ARCHITECTURES
                    .iter()
                    .any(|known| known.name.starts_with(&family))
                    .then(|| arch.starts_with(&family))?
            }
        })
    }
}
