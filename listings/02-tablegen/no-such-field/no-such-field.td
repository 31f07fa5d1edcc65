class Inst { bit isCommutable = false; }

def ADD : Inst { let isCommutative = true; }
