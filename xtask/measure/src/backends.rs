//! LLVM 21's SelectionDAG backends.

/// Each backend's main file, below `llvm/lib/Target`.
#[rustfmt::skip]
const FILES: [&str; 24] = [
    "AArch64/AArch64.td", "AMDGPU/AMDGPU.td", "AMDGPU/R600.td", "ARC/ARC.td", "ARM/ARM.td",
    "AVR/AVR.td", "BPF/BPF.td", "CSKY/CSKY.td", "Hexagon/Hexagon.td", "Lanai/Lanai.td",
    "LoongArch/LoongArch.td", "M68k/M68k.td", "MSP430/MSP430.td", "Mips/Mips.td", "NVPTX/NVPTX.td",
    "PowerPC/PPC.td", "RISCV/RISCV.td", "Sparc/Sparc.td", "SystemZ/SystemZ.td", "VE/VE.td",
    "WebAssembly/WebAssembly.td", "X86/X86.td", "XCore/XCore.td", "Xtensa/Xtensa.td",
];

/// A backend, by the path of its main file.
#[derive(Clone, Copy)]
pub struct Backend<'a>(pub &'a str);

impl<'a> Backend<'a> {
    pub fn all() -> impl Iterator<Item = Backend<'static>> {
        FILES.into_iter().map(Backend)
    }

    /// `PPC`.
    pub fn name(self) -> &'a str {
        self.0.rsplit('/').next().unwrap_or(self.0).trim_end_matches(".td")
    }

    /// `PowerPC`.
    pub fn folder(self) -> &'a str {
        self.0.split('/').next().unwrap_or(self.0)
    }

    /// The file that LLVM's build gives to `-gen-global-isel`.
    pub fn for_gisel(self) -> Backend<'a> {
        match self.name() {
            "AMDGPU" => Backend("AMDGPU/AMDGPUGISel.td"),
            "RISCV" => Backend("RISCV/RISCVGISel.td"),
            _ => self,
        }
    }

    /// Whether `name` means this backend. A folder's name does, unless a file has that name.
    pub fn is_called(self, name: &str) -> bool {
        let is_file = Backend::all().any(|backend| backend.name().eq_ignore_ascii_case(name));
        name.eq_ignore_ascii_case(if is_file { self.name() } else { self.folder() })
    }
}
