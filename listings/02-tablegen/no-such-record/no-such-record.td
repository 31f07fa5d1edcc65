class Inst;
multiclass Forms { def rr : Inst; }
defm ADD : Forms;

def Use { Inst Adder = !cast<Inst>("ADD" # "_rr"); }
