include "toy09.td"

def : Pat<(select GPR:$test, GPR:$yes, (fneg FPR:$no)),
          (SELECT $test, X0, 1, $yes, $no)>;
