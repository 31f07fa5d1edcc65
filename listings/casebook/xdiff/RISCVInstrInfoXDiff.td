// ANCHOR: feature
def FeatureVendorXDiff : RISCVExtension<1, 0, "Absolute difference">;
def HasVendorXDiff : Predicate<"Subtarget->hasVendorXDiff()">,
                     AssemblerPredicate<(all_of FeatureVendorXDiff), "'XDiff'">;
// ANCHOR_END: feature

// ANCHOR: instruction
let Predicates = [HasVendorXDiff], DecoderNamespace = "XDiff",
    hasSideEffects = false, mayLoad = false, mayStore = false in
def DIFF_U : RVInstR<0b1010101, 0b011, OPC_CUSTOM_0,
                     (outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                     "diff.u", "$rd, $rs1, $rs2">;
// ANCHOR_END: instruction

// ANCHOR: pattern
let Predicates = [HasVendorXDiff] in
def : PatGprGpr<abdu, DIFF_U>;
// ANCHOR_END: pattern

// ANCHOR: intrinsic
let Predicates = [HasVendorXDiff] in
def : PatGprGpr<int_riscv_diff_u, DIFF_U>;
// ANCHOR_END: intrinsic
