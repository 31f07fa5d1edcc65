def f;
def g;
defvar d = (f 1:$a, 2:$b);

def Parts {
  int ByName = !getdagarg<int>(d, "b");
  int ByPosition = !getdagarg<int>(d, 0);
  dag NewArgument = !setdagarg(d, "a", 9);
  dag NewName = !setdagname(d, 1, "c");
  dag SameOperator = (!getdagop(d) 3);
  bit Empty = !empty((g));
  dag NoOperator = (? 1);
}
