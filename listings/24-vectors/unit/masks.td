// The vector unit, with mask registers.
include "unit.td"

// ANCHOR: masks
let Namespace = "Toy" in
foreach n = 0...3 in
  def M#n : Register<"m"#n>;

def MR : RegisterClass<"Toy", [v4i1], 32, (sequence "M%u", 0, 3)>;

def VLTW : Inst<(outs MR:$md), (ins VR:$a, VR:$b),
                [(set MR:$md, (setlt (v4i32 VR:$a), VR:$b))]>;

def VMERGEW : Inst<(outs VR:$vd), (ins MR:$m, VR:$yes, VR:$no),
                   [(set VR:$vd, (v4i32 (vselect MR:$m, VR:$yes, VR:$no)))]>;

// Adds in the lanes where $m is set, and leaves the others as they are in $old.
def VADDWM : Inst<(outs VR:$vd), (ins VR:$old, VR:$a, VR:$b, MR:$m)> {
  let Constraints = "$vd = $old";
}
// ANCHOR_END: masks
