//! The instructions to run: what sort of operands each has, and how it is written in assembly.

use Operand::*;

/// An operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// An integer register.
    X,
    /// A float register with an `f32`.
    S,
    /// A float register with an `f64`.
    D,
    /// A constant in the range that the meaning gives it.
    Immediate,
    /// The same, but less than XLEN.
    Amount,
    /// A rounding mode.
    Mode,
    /// A `RISCVCC::CondCode`.
    Condition,
    /// A register which, with the immediate after it, points to memory.
    Base,
    /// A label.
    Target,
    /// A register which, with the immediate after it, points to that label.
    Jump,
    /// The same, or to the byte after it.
    OddJump,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    /// That of LLVM's record.
    pub name: &'static str,
    pub results: &'static [Operand],
    pub operands: &'static [Operand],
    /// `{op}` is the mnemonic, `{r0}` the first result and `{0}` the first operand.
    pub assembly: &'static str,
}

/// Those that both widths have, then those of RV32 alone and of RV64 alone, and what they share.
type Family = ([&'static str; 3], &'static [Operand], &'static [Operand], &'static str);

const ONE: &str = "{op} {r0}, {0}";
const TWO: &str = "{op} {r0}, {0}, {1}";
const THREE: &str = "{op} {r0}, {0}, {1}, {2}";
const FOUR: &str = "{op} {r0}, {0}, {1}, {2}, {3}";
const LOAD: &str = "{op} {r0}, {1}({0})";
const STORE: &str = "{op} {0}, {2}({1})";
const SELECT_FLOAT: &str = "fmv.d {r0}, {3}; b{2} {0}, {1}, 3f; fmv.d {r0}, {4}; 3:";

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    (["X0", "", ""], &[X], &[], "mv {r0}, x0"),
    (["LUI AUIPC", "", ""], &[X], &[Immediate], ONE),
    (["ADD SUB AND OR XOR SLT SLTU SLL SRL SRA", "", "ADDW SUBW SLLW SRLW SRAW"], &[X], &[X, X], TWO),
    (["ADDI ANDI ORI XORI SLTI SLTIU", "", "ADDIW SLLIW SRLIW SRAIW RORIW"], &[X], &[X, Immediate], TWO),
    (["SLLI SRLI SRAI RORI BCLRI BSETI BINVI BEXTI", "", "SLLI_UW"], &[X], &[X, Amount], TWO),
    (["LB LH LW LBU LHU", "", "LD LWU"], &[X], &[Base, Immediate], LOAD),
    (["SB SH SW", "", "SD"], &[], &[X, Base, Immediate], STORE),
    (["BEQ BNE BLT BGE BLTU BGEU", "", ""], &[], &[X, X, Target], "{op} {0}, {1}, {2}"),
    (["JAL", "", ""], &[X], &[Target], ONE),
    (["JALR", "", ""], &[X], &[OddJump, Immediate], LOAD),

    (["MUL MULH MULHU MULHSU DIV DIVU REM REMU", "", "MULW DIVW DIVUW REMW REMUW"], &[X], &[X, X], TWO),
    (["SH1ADD SH2ADD SH3ADD", "", "ADD_UW SH1ADD_UW SH2ADD_UW SH3ADD_UW"], &[X], &[X, X], TWO),
    (["ANDN ORN XNOR MIN MAX MINU MAXU ROL ROR", "", "ROLW RORW"], &[X], &[X, X], TWO),
    (["CLZ CTZ CPOP SEXT_B SEXT_H ORC_B", "", "CLZW CTZW CPOPW"], &[X], &[X], ONE),
    (["", "ZEXT_H_RV32 REV8_RV32", "ZEXT_H_RV64 REV8_RV64"], &[X], &[X], ONE),
    (["BCLR BSET BINV BEXT", "", ""], &[X], &[X, X], TWO),

    (["FLW", "", ""], &[S], &[Base, Immediate], LOAD),
    (["FSW", "", ""], &[], &[S, Base, Immediate], STORE),
    (["FADD_S FSUB_S FMUL_S FDIV_S", "", ""], &[S], &[S, S, Mode], THREE),
    (["FSQRT_S", "", ""], &[S], &[S, Mode], TWO),
    (["FMADD_S FMSUB_S FNMSUB_S FNMADD_S", "", ""], &[S], &[S, S, S, Mode], FOUR),
    (["FSGNJ_S FSGNJN_S FSGNJX_S FMIN_S FMAX_S", "", ""], &[S], &[S, S], TWO),
    (["FEQ_S FLT_S FLE_S", "", ""], &[X], &[S, S], TWO),
    (["FCLASS_S FMV_X_W", "", ""], &[X], &[S], ONE),
    (["FMV_W_X", "", ""], &[S], &[X], ONE),
    (["FCVT_W_S FCVT_WU_S", "", "FCVT_L_S FCVT_LU_S"], &[X], &[S, Mode], TWO),
    (["FCVT_S_W FCVT_S_WU", "", "FCVT_S_L FCVT_S_LU"], &[S], &[X, Mode], TWO),

    (["FLD", "", ""], &[D], &[Base, Immediate], LOAD),
    (["FSD", "", ""], &[], &[D, Base, Immediate], STORE),
    (["FADD_D FSUB_D FMUL_D FDIV_D", "", ""], &[D], &[D, D, Mode], THREE),
    (["FSQRT_D", "", ""], &[D], &[D, Mode], TWO),
    (["FMADD_D FMSUB_D FNMSUB_D FNMADD_D", "", ""], &[D], &[D, D, D, Mode], FOUR),
    (["FSGNJ_D FSGNJN_D FSGNJX_D FMIN_D FMAX_D", "", ""], &[D], &[D, D], TWO),
    (["FEQ_D FLT_D FLE_D", "", ""], &[X], &[D, D], TWO),
    (["FCLASS_D", "", "FMV_X_D"], &[X], &[D], ONE),
    (["", "", "FMV_D_X"], &[D], &[X], ONE),
    (["FCVT_W_D FCVT_WU_D", "", "FCVT_L_D FCVT_LU_D"], &[X], &[D, Mode], TWO),
    (["FCVT_D_W FCVT_D_WU", "", "FCVT_D_L FCVT_D_LU"], &[D], &[X, Mode], TWO),
    (["FCVT_S_D", "", ""], &[S], &[D, Mode], TWO),
    (["FCVT_D_S", "", ""], &[D], &[S, Mode], TWO),

    // A pseudo-instruction is run as the code that LLVM makes of it.
    (["PseudoLLA", "", ""], &[X], &[Target], "lla {r0}, {0}"),
    (["PseudoMovAddr", "", ""], &[X], &[Immediate, Immediate], "lui {r0}, {0}; addi {r0}, {r0}, {1}"),
    (["PseudoAddTPRel", "", ""], &[X], &[X, X, Target], "add {r0}, {0}, {1}"),
    (["PseudoBR", "", ""], &[], &[Target], "j {0}"),
    (["PseudoBRIND PseudoBRINDX7 PseudoBRINDNonX7", "", ""], &[], &[Jump, Immediate], "jalr x0, {1}({0})"),
    (["Select_GPR_Using_CC_GPR", "", ""], &[X], &[X, X, Condition, X, X],
        "mv {r0}, {3}; b{2} {0}, {1}, 3f; mv {r0}, {4}; 3:"),
    (["Select_FPR32_Using_CC_GPR", "", ""], &[S], &[X, X, Condition, S, S], SELECT_FLOAT),
    (["Select_FPR64_Using_CC_GPR", "", ""], &[D], &[X, X, Condition, D, D], SELECT_FLOAT),
    (["PseudoQuietFLT_S PseudoQuietFLE_S", "", ""], &[X], &[S, S], TWO),
    (["PseudoQuietFLT_D PseudoQuietFLE_D", "", ""], &[X], &[D, D], TWO),
    (["PseudoFROUND_S", "", ""], &[S], &[S, S, Mode],
        "fmv.s {r0}, {0}; fabs.s ft0, {0}; flt.s t0, ft0, {1}; beqz t0, 3f
         fcvt.w.s t0, {0}, {2}; fcvt.s.w ft0, t0, {2}; fsgnj.s {r0}, ft0, {0}; 3:"),
    (["", "", "PseudoFROUND_D"], &[D], &[D, D, Mode],
        "fmv.d {r0}, {0}; fabs.d ft0, {0}; flt.d t0, ft0, {1}; beqz t0, 3f
         fcvt.l.d t0, {0}, {2}; fcvt.d.l ft0, t0, {2}; fsgnj.d {r0}, ft0, {0}; 3:"),
    (["", "BuildPairF64Pseudo", ""], &[D], &[X, X], "sw {0}, -8(sp); sw {1}, -4(sp); fld {r0}, -8(sp)"),
    (["", "SplitF64Pseudo", ""], &[X, X], &[D], "fsd {0}, -8(sp); lw {r0}, -8(sp); lw {r1}, -4(sp)"),
];

/// Those of RV32, or of RV64.
pub fn all(xlen: u32) -> impl Iterator<Item = Instruction> {
    FAMILIES.iter().flat_map(move |&([both, rv32, rv64], results, operands, assembly)| {
        let names =
            both.split_whitespace().chain(if xlen == 32 { rv32 } else { rv64 }.split_whitespace());
        names.map(move |name| Instruction { name, results, operands, assembly })
    })
}

impl Operand {
    /// Whether it is written in the instruction, and not held in a register.
    pub fn is_constant(self) -> bool {
        matches!(self, Immediate | Amount | Mode | Condition | Target)
    }

    pub fn width(self, xlen: u32) -> u32 {
        match self {
            S => 32,
            D => 64,
            _ => xlen,
        }
    }

    /// The register for it, if it is the operand or the result with this number.
    pub fn register(self, number: usize) -> String {
        format!("{}a{number}", if matches!(self, S | D) { "f" } else { "" })
    }
}

impl Instruction {
    /// The operands are in `a2` and up, and the results in `a0` and `a1`. The label is `2f`.
    pub fn write(&self, constants: &[i128]) -> String {
        let stem = self.name.trim_start_matches("PseudoQuiet").split("_RV").next().unwrap();
        let mut text = self.assembly.replace("{op}", &stem.to_lowercase().replace('_', "."));
        for (index, result) in self.results.iter().enumerate() {
            text = text.replace(&format!("{{r{index}}}"), &result.register(index));
        }
        for (index, (operand, &value)) in self.operands.iter().zip(constants).enumerate() {
            let word = match operand {
                Immediate | Amount => value.to_string(),
                Mode => ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"][value as usize].into(),
                Condition => ["eq", "ne", "lt", "ge", "ltu", "geu"][value as usize].into(),
                Target => "2f".into(),
                _ => operand.register(2 + index),
            };
            text = text.replace(&format!("{{{index}}}"), &word);
        }
        text
    }
}
