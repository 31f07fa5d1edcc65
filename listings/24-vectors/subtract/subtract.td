include "unit.td"

def VSUBX  : Inst<(outs VR:$vd), (ins VR:$v, GPR:$x)>;  // each lane minus $x
def VRSUBX : Inst<(outs VR:$vd), (ins VR:$v, GPR:$x)>;  // $x minus each lane
