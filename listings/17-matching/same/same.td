include "toy01.td"

def DOUBLE : Inst<(outs GPR:$rd), (ins GPR:$a),
                  [(set GPR:$rd, (add GPR:$a, GPR:$a))]>;
