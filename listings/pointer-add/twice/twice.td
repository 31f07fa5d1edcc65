include "mini.td"

def ADD3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;

// ANCHOR: twice
class Chain<SDPatternOperator inner, SDPatternOperator outer>
    : PatFrag<(ops node:$x, node:$y, node:$z),
              (outer (inner node:$x, node:$y), node:$z)>;

class ChainPat<SDPatternOperator inner, SDPatternOperator outer, Instruction inst>
    : Pat<(Chain<inner, outer> i32:$a, i32:$b, i32:$c), (inst GPR:$a, GPR:$b, GPR:$c)>;

def MADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;

def : ChainPat<add, add, ADD3>;
def : ChainPat<ptradd, ptradd, ADD3>;
def : ChainPat<mul, add, MADD>;
// ANCHOR_END: twice
