include "toy-base.td"

let WantsParent = true in
def addr : ComplexPattern<i32, 2, "selectAddr">;
