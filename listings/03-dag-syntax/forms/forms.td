def f;
def x;

def Forms {
  dag NoArguments   = (f);
  dag Values        = (f x, 1, "two", [3, 4], (f x));
  dag Named         = (f x:$a, (f x):$b);
  dag OnlyNames     = (f ?:$a, $b);
  dag NamedOperator = (f:$whole x);
}
