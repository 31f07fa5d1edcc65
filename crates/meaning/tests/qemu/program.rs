//! Makes one Linux program of all the cases, and runs it under QEMU.
//!
//! The program goes through a table with a row for each input, fills in what happened, and prints
//! the table. All lies at fixed addresses, so no linker is needed and a meaning can be told them.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::inputs::Case;
use crate::instructions::Operand;

/// Where the file, its code and its table are loaded.
const FILE: usize = 0x1_0000;
const CODE: usize = FILE + 0x1000;
const TABLE: usize = 0x10_0000;

/// The bytes of code for each case, and where in them its instruction and its label are.
const CASE: usize = 128;
const INSTRUCTION: usize = 48;
const LABEL: usize = 96;

/// The bytes of a row, and where its fields are. Its operands come first.
const ROW: usize = 80;
const RESULTS: usize = 40;
const BRANCHED: usize = 56;
const MEMORY: usize = 64;

/// One input, and what came of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub operands: [u64; 5],
    pub results: [u64; 2],
    /// Whether it went to the label.
    pub branched: bool,
    /// The bytes that a load or a store may reach.
    pub memory: u128,
}

impl Row {
    fn to_bytes(self) -> impl Iterator<Item = u8> {
        let words = self.operands.into_iter().chain(self.results).chain([self.branched.into()]);
        words.flat_map(u64::to_le_bytes).chain(self.memory.to_le_bytes())
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let word = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap());
        Self {
            operands: std::array::from_fn(|index| word(8 * index)),
            results: std::array::from_fn(|index| word(RESULTS + 8 * index)),
            branched: word(BRANCHED) != 0,
            memory: u128::from_le_bytes(bytes[MEMORY..].try_into().unwrap()),
        }
    }
}

/// The address of the instruction of a case.
pub fn pc(case: usize) -> i128 {
    (CODE + CASE * (case + 1) + INSTRUCTION) as i128
}

/// The address of its label.
pub fn target(case: usize) -> i128 {
    (CODE + CASE * (case + 1) + LABEL) as i128
}

/// The address of the memory of a row.
pub fn memory(row: usize) -> i128 {
    (TABLE + ROW * row + MEMORY) as i128
}

/// Runs `llvm-mc` in `folder`. It writes `code.o`.
pub fn assemble(tblgen: &Path, folder: &Path, xlen: u32, text: &str) -> Output {
    fs::write(folder.join("code.s"), text).unwrap();
    let mut mc = Command::new(tblgen.with_file_name("llvm-mc"));
    mc.args([&format!("-triple=riscv{xlen}"), "-mattr=+m,+f,+d,+zba,+zbb,+zbs,-relax"]);
    mc.args(["-filetype=obj", "code.s", "-o", "code.o"]).current_dir(folder).output().unwrap()
}

/// The rows of all the cases, as the program leaves them.
pub fn run(tblgen: &Path, xlen: u32, cases: &[Case]) -> Vec<Row> {
    let succeed = |ran: Output| {
        assert!(
            ran.status.success(),
            "{}: {:.2000}",
            ran.status,
            String::from_utf8_lossy(&ran.stderr)
        );
        ran.stdout
    };
    let folder = tempfile::tempdir().unwrap();
    let table: Vec<u8> =
        cases.iter().flat_map(|it| &it.rows).flat_map(|it| it.to_bytes()).collect();
    succeed(assemble(tblgen, folder.path(), xlen, &assembly(xlen, cases, table.len())));
    let mut objcopy = Command::new(tblgen.with_file_name("llvm-objcopy"));
    objcopy.args(["-O", "binary", "-j", ".text", "code.o", "-"]).current_dir(folder.path());
    let code = succeed(objcopy.output().unwrap());

    let mut file = header(xlen, TABLE - FILE + table.len());
    for (address, bytes) in [(CODE, &code), (TABLE, &table)] {
        assert!(file.len() <= address - FILE, "the code runs into the table");
        file.resize(address - FILE, 0);
        file.extend(bytes);
    }
    let program = folder.path().join("program");
    fs::write(&program, file).unwrap();
    #[cfg(unix)]
    fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
    let mut qemu = Command::new(format!("qemu-riscv{xlen}"));
    qemu.args(["-cpu", &format!("rv{xlen},zba=true,zbb=true,zbs=true")]).arg(program);
    let printed = succeed(qemu.current_dir(folder.path()).output().unwrap());
    assert_eq!(printed.len(), table.len());
    printed.chunks(ROW).map(Row::from_bytes).collect()
}

/// `s0` points to the row, and `s1` counts those that the case has left.
fn assembly(xlen: u32, cases: &[Case], size: usize) -> String {
    let access = |direction: char, operand: Operand, number: usize, at: usize| {
        let float = if matches!(operand, Operand::S | Operand::D) { "f" } else { "" };
        let size = if operand.width(xlen) == 32 { 'w' } else { 'd' };
        format!("{float}{direction}{size} {}, {at}(s0)\n", operand.register(number))
    };
    // The gaps are zeros, so a branch to any other place than the label traps.
    let mut text = format!("li s0, {TABLE}; j 9f\n");
    for (number, Case { instruction, constants, rows }) in cases.iter().enumerate() {
        let start = CASE * (number + 1);
        writeln!(text, ".org {start}; 9: li s1, {}; 1:", rows.len()).unwrap();
        for (index, &operand) in instruction.operands.iter().enumerate() {
            text.extend(
                (!operand.is_constant()).then(|| access('l', operand, 2 + index, 8 * index)),
            );
        }
        writeln!(text, "j 4f; .org {}; 4: {}", start + INSTRUCTION, instruction.write(constants))
            .unwrap();
        writeln!(text, "j 5f; .org {}; 2: li t0, 1; sw t0, {BRANCHED}(s0); 5:", start + LABEL)
            .unwrap();
        for (index, &result) in instruction.results.iter().enumerate() {
            text += &access('s', result, index, RESULTS + 8 * index);
        }
        writeln!(text, "addi s0, s0, {ROW}; addi s1, s1, -1; bnez s1, 1b; j 9f").unwrap();
    }
    // write(1, table, size), and exit(0).
    text + &format!("9: li a0, 1; li a1, {TABLE}; li a2, {size}; li a7, 64; ecall\n")
        + "li a0, 0; li a7, 93; ecall\n"
}

/// An ELF header, and that of one segment which holds the whole file and may be written and run.
fn header(xlen: u32, size: usize) -> Vec<u8> {
    let word = xlen as usize / 8;
    let (own_size, segment_size) = if xlen == 32 { (52, 32) } else { (64, 56) };
    let mut bytes = vec![0x7f, b'E', b'L', b'F', xlen as u8 / 32, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut put = |size: usize, values: &[usize]| {
        values.iter().for_each(|&value| bytes.extend(&(value as u64).to_le_bytes()[..size]));
    };
    put(2, &[2, 243]); // ET_EXEC, EM_RISCV
    put(4, &[1]); // e_version
    put(word, &[CODE, own_size, 0]); // e_entry, e_phoff, e_shoff
    put(4, &[0]); // e_flags
    put(2, &[own_size, segment_size, 1, 0, 0, 0]);
    put(4, if xlen == 32 { &[1] } else { &[1, 7] }); // PT_LOAD, and ELF64's p_flags
    put(word, &[0, FILE, FILE, size, size]);
    put(word, if xlen == 32 { &[7, 0x1000] } else { &[0x1000] }); // ELF32's p_flags, and p_align
    bytes
}
