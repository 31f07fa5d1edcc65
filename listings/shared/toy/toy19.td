// Toy in chapter 19: what GlobalISel needs in order to use its patterns.
include "toy15.td"

// ANCHOR: banks
def GPRBank : RegisterBank<"GPRB", [GPR]>;
def FPRBank : RegisterBank<"FPRB", [FPR]>;
// ANCHOR_END: banks

// ANCHOR: matcher
def gi_addr : GIComplexOperandMatcher<s32, "selectAddr">, GIComplexPatternEquiv<addr>;
// ANCHOR_END: matcher

// ANCHOR: renderers
def : GICustomOperandRenderer<"renderHi20">, GISDNodeXFormEquiv<HI20>;
def : GICustomOperandRenderer<"renderLo12">, GISDNodeXFormEquiv<LO12>;
// ANCHOR_END: renderers
