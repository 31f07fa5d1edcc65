include "toy13.td"

def ORB : Inst<(outs), (ins mem:$at, simm12:$bits),
               [(truncstorei8 (or (i32 (zextloadi8 addr:$at)), simm12:$bits),
                              addr:$at)]>;
