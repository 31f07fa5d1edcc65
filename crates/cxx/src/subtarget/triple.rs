//! Target triples, as `llvm::Triple` reads them.

use isel_source::Diagnostic;

/// An architecture's name in C++, its pointer width, `b` or `l` for its byte order, and any other
/// spellings, in which a `*` stands for a version. The name is a spelling too, but for `x86`.
const ARCHITECTURES: &str = "
    aarch64 64 l arm64 arm64e arm64ec
    aarch64_be 64 b
    aarch64_32 32 l arm64_32
    amdgcn 64 l
    arc 32 l
    armeb 32 b armeb* armv*eb xscaleeb
    arm 32 l armv* xscale
    avr 16 l
    bpfeb 64 b bpf_be
    bpfel 64 l bpf bpf_le
    csky 32 l
    dxil 32 l dxilv*
    hexagon 32 l
    lanai 32 b
    loongarch32 32 l
    loongarch64 64 l
    m68k 32 b
    mips 32 b mipseb mipsisa32r6 mipsr6 mipsallegrex
    mipsel 32 l mipsisa32r6el mipsr6el mipsallegrexel
    mips64 64 b mips64eb mipsisa64r6 mips64r6 mipsn32 mipsn32r6
    mips64el 64 l mipsisa64r6el mips64r6el mipsn32el mipsn32r6el
    msp430 16 l
    nvptx 32 l
    nvptx64 64 l
    ppc 32 b powerpc ppc32 powerpcspe
    ppcle 32 l powerpcle ppc32le
    ppc64 64 b powerpc64 ppu
    ppc64le 64 l powerpc64le
    r600 32 l
    riscv32 32 l
    riscv64 64 l
    sparc 32 b
    sparcel 32 l
    sparcv9 64 b sparc64
    spirv 64 l spirv1.*
    spirv32 32 l spirv32*
    spirv64 64 l spirv64*
    systemz 64 b s390x
    thumbeb 32 b thumbeb* thumbv*eb
    thumb 32 l thumbv*
    ve 64 l
    wasm32 32 l
    wasm64 64 l
    x86 32 l i386 i486 i586 i686 i786 i886 i986
    x86_64 64 l amd64 x86_64h
    xcore 32 l
    xtensa 32 l";

/// Names in C++. A triple spells each in lower case, perhaps with a version after it.
const SYSTEMS: &str = "AIX AMDHSA AMDPAL BridgeOS CUDA Darwin DragonFly DriverKit ELFIAMCU \
    Emscripten FreeBSD Fuchsia Haiku Hurd IOS KFreeBSD Linux Lv2 MacOSX Mesa3D NaCl NetBSD NVCL \
    OpenBSD PS4 PS5 RTEMS Solaris TvOS UEFI WASI WatchOS Win32 XROS ZOS";
/// Longer names come before those that they begin with.
const ENVIRONMENTS: &str = "Android CODE16 CoreCLR Cygnus EABIHF EABI GNUABIN32 GNUABI64 \
    GNUEABIHF GNUEABI GNUILP32 GNUX32 GNU Itanium MacABI MSVC MuslEABIHF MuslEABI MuslX32 Musl \
    OpenHOS Simulator";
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

fn architectures() -> impl Iterator<Item = Vec<&'static str>> {
    ARCHITECTURES.lines().skip(1).map(|line| line.split_whitespace().collect())
}

/// The ways in which a triple may write an architecture, the usual one first.
fn spellings(row: &[&'static str]) -> Vec<&'static str> {
    row[..1].iter().filter(|&&name| name != "x86").chain(&row[3..]).copied().collect()
}

/// Refuses a triple that `llc` would, or for which it would not use this backend. `registered` are
/// the architectures that the backend's C++ registers it for, and `target` is its name.
///
/// A backend outside LLVM's tree may bring an architecture of its own, so an unknown one is an
/// error only where it cannot be that.
pub(crate) fn check(text: &str, registered: &[&str], target: &str) -> Option<Diagnostic> {
    let usual =
        |name: &&str| architectures().find(|row| row[0] == *name).map(|row| spellings(&row)[0]);
    let known = registered.iter().map(usual).collect::<Option<Vec<_>>>();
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

impl Triple {
    /// `None` if LLVM does not know the architecture.
    pub fn parse(text: &str) -> Option<Triple> {
        let mut parts = text.split('-');
        let written = parts.next()?;
        let fits = |spelling: &&str| isel_source::glob_matches(spelling, written);
        let row = architectures().find(|row| spellings(row).iter().any(fits))?;
        let rest: Vec<&str> = parts
            .map(|part| match part {
                "windows" | "mingw32" | "cygwin" => "win32",
                _ if part.starts_with("macos") => "macosx",
                _ => part,
            })
            .collect();
        let find = |names: &'static str| {
            let is_given =
                |name: &&str| rest.iter().any(|part| part.starts_with(&name.to_lowercase()));
            names.split(' ').find(is_given)
        };
        let implied = [("mingw32", "GNU"), ("cygwin", "Cygnus")]
            .into_iter()
            .find(|(os, _)| text.contains(os));
        Some(Triple {
            text: text.to_owned(),
            arch: row[0],
            bits: row[1].parse().ok()?,
            little_endian: row[2] == "l",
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
        let wide = wide.iter().find(|wide| architectures().any(|row| row[0] == *wide));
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
        let among = |names: &str, name: &str| {
            names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
        };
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
            _ if among(SYSTEMS, system) => self.os.eq_ignore_ascii_case(system),
            _ => {
                let family = what.to_lowercase();
                architectures()
                    .any(|row| row[0].starts_with(&family))
                    .then(|| arch.starts_with(&family))?
            }
        })
    }
}
