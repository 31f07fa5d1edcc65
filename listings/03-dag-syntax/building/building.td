def ins;
def add;
def GPR;
def FPR;

defvar two = (ins GPR:$a, GPR:$b);

def Built {
  dag Joined     = !con(two, (ins GPR:$c));
  dag FromLists  = !dag(ins, [GPR, GPR], ["a", "b"]);
  dag Reheaded   = !setdagop(two, add);
  dag Replaced   = !foreach(part, two, !subst(GPR, FPR, part));
  int Count      = !size(two);
  string Second  = !getdagname(two, 1);
}
