// Toy, with the few names of the RISC-V backend that the new files use.
include "toy15.td"

class RISCVExtension<int major, int minor, string about>
    : SubtargetFeature<!tolower(!subst("FeatureVendor", "", NAME)),
                       !subst("Feature", "Has", NAME), "true",
                       about # " " # major # "." # minor>;

defvar OPC_CUSTOM_0 = 0b0001011;

class RVInstR<bits<7> funct7, bits<3> funct3, bits<7> major,
              dag outputs, dag inputs, string mnemonic, string operands>
    : Inst<outputs, inputs> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  bits<32> Inst = {funct7, rs2, rs1, funct3, rd, major};
  let AsmString = mnemonic # "\t" # operands;
}

class PatGprGpr<SDPatternOperator op, Instruction inst>
    : Pat<(i32 (op (i32 GPR:$rs1), (i32 GPR:$rs2))), (inst GPR:$rs1, GPR:$rs2)>;

include "IntrinsicsRISCVXDiff.td"
include "RISCVInstrInfoXDiff.td"
